"""What time brings: a turn that its player has left, a clock running low, an offer that lapses."""

from collections import defaultdict
from collections.abc import Callable
from datetime import datetime, timedelta
from uuid import UUID

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from foundation import presence
from games.clocks import DAY, LONGEST_LIVE
from games.models import Match, MatchQuerySet, MatchStatus, Seat
from notifications import signals
from notifications.models import Kind, Notification
from notifications.services import inbox, matches

#: For a clock that starts with more than so many seconds: how little is low. The longest is first.
LOW_TIME = (
    (2 * DAY, timedelta(hours=12)),
    (DAY // 2, timedelta(hours=3)),
    (LONGEST_LIVE, timedelta(minutes=30)),
)
#: Whoever has brought about their own turn has this long to open the match, or to move.
GRACE = timedelta(seconds=20)
#: Keeps one sweep short. The next one takes the rest.
BATCH = 200


def sweep() -> None:
    now = timezone.now()
    for match_id in _deserted(changed_before=now - GRACE)[:BATCH]:
        tell_of_missed_turns(match_id)
    for match_id in _running_low(now).order_by("due_at").values_list("pk", flat=True)[:BATCH]:
        _with_lock(match_id, _warn)
    if lapsed := list(_lapsing(now).values_list("pk", flat=True)[:BATCH]):
        inbox.mark(Notification.objects.filter(pk__in=lapsed))


def has_work(by: datetime) -> bool:
    return _running_low(by).exists() or _lapsing(by).exists() or bool(_deserted(changed_before=by))


def tell_of_missed_turns(match_id: UUID) -> None:
    """Tell those on turn who have not been told, unless they are still watching."""
    if Match.objects.filter(pk=match_id, untold_bits__gt=0).exists():
        _with_lock(match_id, _tell_the_absent)


@transaction.atomic
def _with_lock(match_id: UUID, remind: Callable[[Match], None]) -> None:
    """The match gets no new version, as nothing changes that its readers can see."""
    running = Match.objects.in_service().filter(pk=match_id, status=MatchStatus.ACTIVE)
    for match in running.select_for_update(no_key=True):
        before = (match.untold_bits, match.warned_bits)
        remind(match)
        if (match.untold_bits, match.warned_bits) != before:
            match.save(update_fields=["untold_bits", "warned_bits"])


def _tell_the_absent(match: Match) -> None:
    untold = matches.people_at(match, (s for s in match.to_move if match.untold_bits >> s & 1))
    watchers = presence.watching(match.pk, [player.pk for player in untold])
    if gone := [player for player in untold if player.pk not in watchers]:
        match.untold_bits &= ~matches.bits(match, gone)
        matches.tell(match, gone, Kind.YOUR_TURN)
        signals.turn_missed.send(Match, match=match, players=gone)


def _warn(match: Match) -> None:
    now, clock = timezone.now(), match.terms.clock
    low = next(left for least, left in LOW_TIME if clock.at_start > least).total_seconds()
    unwarned = [seat for seat in match.to_move if not match.warned_bits >> seat & 1]
    late = [seat for seat in unwarned if match.remaining_seconds(seat, now) <= low]
    match.warned_bits |= sum(1 << seat for seat in late)
    if players := matches.people_at(match, late):
        matches.tell(match, players, Kind.TIME_LOW)
        signals.time_ran_low.send(Match, match=match, players=players)


def _deserted(*, changed_before: datetime) -> list[UUID]:
    """The matches in which someone on turn has not been told, and is not watching."""
    waiting = Match.objects.in_service().filter(untold_bits__gt=0, updated_at__lte=changed_before)
    seats = Seat.objects.filter(match__in=waiting).order_by()
    untold = defaultdict(set)
    for match_id, bits, index, player_id in seats.values_list(
        "match", "match__untold_bits", "index", "player"
    ):
        if bits >> index & 1:
            untold[match_id].add(player_id)
    return [id for id, there in presence.who_is_in(untold).items() if there != untold[id]]


def _running_low(by: datetime) -> MatchQuerySet:
    is_low = Q()
    for least, left in LOW_TIME:
        is_low |= Q(at_start__gt=least, due_at__lte=by + left)
    soon = Match.objects.in_service().filter(due_at__lte=by + LOW_TIME[0][1], to_move_bits__gt=0)
    timed = soon.alias(at_start=Coalesce("per_move_seconds", "initial_seconds"))
    return timed.filter(is_low).exclude(warned_bits=F("to_move_bits"))


def _lapsing(by: datetime) -> QuerySet[Notification]:
    return Notification.objects.filter(expires_at__lte=by, is_read=False)
