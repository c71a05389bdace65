"""Creating a match and filling its seats."""

from collections.abc import Sequence
from datetime import timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation.rates import Quota, Rate
from foundation.refusals import ErrorCode, Id, Refusal, invalid, read_id, wrong_state
from games import invites, seeds, signals
from games.changes import Change, changing
from games.models import Match, MatchStatus, Seat
from games.models.with_terms import Terms
from games.reading import get_match, no_such_match
from games.refusing import refusing
from games.services import checks
from games.terms import TermsRequest
from players import keys, spaces
from players.builtin_bots import builtin_bot
from players.models import Player

OPEN_MATCH_LIFETIME = timedelta(hours=24)

OPEN_MATCHES = Quota("OPEN_MATCHES", gettext_lazy("open matches for one player"), 50)
BOT_MATCHES = Quota("BOT_MATCHES", gettext_lazy("unfinished matches with bots for one player"), 100)
NEW_MATCHES = Rate("NEW_MATCHES", gettext_lazy("new matches for one player"), 1_000, 3600)
WRONG_CODES = Rate("WRONG_INVITE_CODES", gettext_lazy("wrong invite codes"), 60, 600)


@transaction.atomic
def create_match(
    *,
    player: Player,
    terms: TermsRequest,
    seats: int = 2,
    bots: Sequence[str] = (),
    first_seat: int | None = None,
    is_private: bool = False,
    may_be_rated: bool = True,
    seed: int | None = None,
    key: str | None = None,
) -> Match:
    """The creator has seat 0 and the bots, by level, the next ones. The rest are left open."""
    match_id = uuid4()
    options = (*unrated(may_be_rated), *seeds.for_digest(seed))
    request = ("create_match", terms, seats, bots, first_seat, is_private, *options)
    if earlier := keys.claim(player=player, key=key, request=request, result=match_id):
        return get_match(viewer=player, match_id=earlier)

    checked = terms.checked()
    with refusing(field="seats"):
        checked.game.check_seats(seats)
    with refusing(field="firstSeat"):
        checked.game.check_first_seat(seats, first_seat or 0)
    if len(bots) >= seats:
        message = _("You have one seat, so at most %(count)d can go to bots.")
        raise invalid("bots", message % {"count": seats - 1})
    free = seats - 1 - len(bots)
    seeds.check(seed, space=player.space, people=1 + free)
    check_quotas(player, is_open=free > 0, has_bots=bool(bots))

    match = Match(
        pk=match_id,
        space=player.space,
        is_private=is_private,
        may_be_rated=may_be_rated,
        given_seed=seed,
        invite_code=_unused_code(),
        **checked.columns(),
    )
    seated = [player, *numbered_bots(bots), *[None] * free]
    return _save_with_seats(match, seated, first_seat, by=player)


def numbered_bots(levels: Sequence[str]) -> list[Player]:
    return [
        builtin_bot(level, list(levels[: n + 1]).count(level)) for n, level in enumerate(levels)
    ]


def unrated(may_be_rated: bool) -> tuple[str, ...]:
    """For a request's digest. The default adds nothing, so that stored keys still match."""
    return () if may_be_rated else ("unrated",)


@transaction.atomic
def start_match(
    *,
    terms: Terms,
    players: Sequence[Player],
    first_seat: int | None = None,
    is_private: bool = False,
    in_tournament: bool = False,
    may_be_rated: bool = True,
    space: int | None = None,
    seed: int | None = None,
    match_id: UUID | None = None,
    by: Player | None = None,
    is_arranged: bool = False,
) -> Match:
    """Start a match between players who have agreed to it, seated in this order. It is in their
    space, which only the server's bots need to be told. For the last two, see `Change`."""
    match = Match(
        pk=match_id or uuid4(),
        space=spaces.shared_by(players) if space is None else space,
        is_private=is_private,
        in_tournament=in_tournament,
        may_be_rated=may_be_rated,
        given_seed=seed,
        **terms.columns(),
    )
    seeds.check(seed, space=match.space, people=sum(not player.bot_level for player in players))
    return _save_with_seats(match, players, first_seat, by=by, is_arranged=is_arranged)


def join_match(
    *, player: Player, match_id: Id | None = None, invite_code: str | None = None
) -> Match:
    if invite_code is not None:
        match_id = _invited_to(player, invite_code, match_id)
    elif match_id is None:
        raise invalid("matchId", _("Give a match's id or its invite code."))
    with changing(match_id, by=player) as change:
        match = change.match
        if match.seat_of(player) is not None:
            return match
        if invite_code is None and not match.is_visible_to(player):
            raise no_such_match()
        free = _free_seat(match)
        checks.all_players_active(match)
        checks.still_in_sandbox(match.given_seed, match.space)
        if invite_code is None:
            for other in match.people:
                signals.players_meeting.send(Match, players=[player, other])
        change.seat(free, player)
    return match


def add_bot(*, player: Player, match_id: Id, level: str, key: str | None = None) -> Match:
    """The creator of an open match gives its next free seat to one of the server's bots."""
    with changing(match_id, by=player) as change:
        match = change.match
        seat = checks.seated(match, player)
        if keys.claim(player=player, key=key, request=("add_bot", match.pk, level), result=seat):
            return match
        if seat != 0:
            raise Refusal(ErrorCode.FORBIDDEN, _("Only the match's creator can add a bot."))
        free = _free_seat(match)
        if match.people == match.players:
            _check_bot_quota(player)
        number = 1 + sum(other.bot_level == level for other in match.players)
        change.seat(free, builtin_bot(level, number))
    return match


def _free_seat(match: Match) -> Seat:
    checks.not_over(match)
    for seat in match.seating:
        if seat.player is None:
            return seat
    raise Refusal(ErrorCode.MATCH_FULL, _("Every seat is taken. Join another match."))


def leave_match(*, player: Player, match_id: Id) -> Match:
    """Give up a seat before the match starts. If its creator leaves, the match is aborted."""
    with changing(match_id, by=player) as change:
        match = change.match
        seat = checks.seated(match, player)
        checks.not_over(match)
        if match.status != MatchStatus.OPEN:
            raise wrong_state(_("The match has started. Abort it or resign instead."))
        if seat == 0:
            change.abort(by=seat)
        else:
            change.seat(match.seating[seat], None)
    return match


def _save_with_seats(
    match: Match,
    players: Sequence[Player | None],
    first_seat: int | None,
    *,
    by: Player | None,
    is_arranged: bool = False,
) -> Match:
    if first_seat is None:
        first_seat = seeds.chance(match, "first seat").randrange(len(players))
    match.first_seat = first_seat
    match.seconds_left = [match.terms.clock.at_start] * len(players)
    match.due_at = timezone.now() + OPEN_MATCH_LIFETIME
    match.save(force_insert=True)
    match.seating = Seat.objects.bulk_create(
        Seat(match=match, index=index, player=player) for index, player in enumerate(players)
    )
    change = Change(match)
    change.actor, change.is_arranged = by, is_arranged
    change.set()
    change.start_if_full()
    change.save()
    return match


def check_quotas(player: Player, *, is_open: bool, has_bots: bool) -> None:
    NEW_MATCHES.use(player.pk)
    if is_open:
        OPEN_MATCHES.check(Match.objects.played_by(player).narrowed_to(MatchStatus.OPEN).count)
    if has_bots:
        _check_bot_quota(player)


def _check_bot_quota(player: Player) -> None:
    mine = Match.objects.played_by(player).unfinished()
    BOT_MATCHES.check(mine.filter(seats__player__bot_level__gt="").values("pk").distinct().count)


def _unused_code() -> str:
    while Match.objects.filter(invite_code=(code := invites.new_code())).exists():
        pass
    return code


def _invited_to(player: Player, code: str, match_id: Id | None) -> Id:
    WRONG_CODES.use(player.pk)
    invited = Match.objects.filter(spaces.in_space_of(player), invite_code=invites.read_code(code))
    found = invited.values_list("pk").first()
    if found is None or (match_id is not None and read_id(match_id) != found[0]):
        message = _("No match has this invite code. Check it and try again.")
        raise Refusal(ErrorCode.NOT_FOUND, message, field="inviteCode")
    WRONG_CODES.give_back(player.pk)
    return found[0]
