"""Draws regular rounds when they are due, and takes back a Swiss round that has not begun."""

from django.db.models import Max

from foundation.background import TaskHandle
from tournaments.changes import Change
from tournaments.models import Action, PairingStatus, Round, Tournament, Withdrawal
from tournaments.pure.formats import FORMATS
from tournaments.pure.schedule import ScheduledRound
from tournaments.services import matches, scheduling
from tournaments.snapshots import Snapshot

#: A larger Swiss is paired by a worker, as that takes too long to do under a lock.
LARGEST_FIELD_DRAWN_AT_ONCE = 128
#: A round with more matches in play counts as begun, as they are too many to call off at once.
MOST_MATCHES_CALLED_OFF = 64

_OUTDATING = (
    *(Action.CORRECTED, Action.CORRECTION_UNDONE),
    *(Action.ENTERED, Action.WITHDREW, Action.REINSTATED),
)

DRAW_ROUND: TaskHandle[[str]] = TaskHandle()


def next_rounds(tournament: Tournament) -> list[ScheduledRound[int]]:
    return FORMATS[tournament.format].next_rounds(Snapshot(tournament).state)


def draw_due(change: Change) -> bool:
    """Draw a round if the one before is complete. False if the regular games are over."""
    tournament = change.tournament
    while not (tournament.has_rows_to_write or tournament.pairings.open().regular().exists()):
        if not tournament.planned_rounds or drawn(tournament) == tournament.planned_rounds:
            return False
        _leave_to_a_worker(change, is_large := _is_for_a_worker(tournament))
        if is_large:
            return True
        if not (schedule := next_rounds(tournament)):
            return False
        write(change, schedule)
    _leave_to_a_worker(change, False)
    return True


def write(change: Change, schedule: list[ScheduledRound[int]]) -> None:
    scheduling.schedule_regular_rounds(change, schedule)
    change.set(has_round_to_draw=False)
    if change.tournament.is_swiss:
        change.note(Action.ROUND_DRAWN, after={"round": drawn(change.tournament)})


def drawn(tournament: Tournament) -> int:
    """How many regular rounds. They come first, so it is also the number of the last."""
    regular = tournament.rounds.filter(playoff_stage=0, round_of=0)
    count: int = regular.aggregate(last=Max("number", default=0))["last"]
    return count


def unbegun(tournament: Tournament) -> Round | None:
    """The round of a Swiss that can be changed by hand. It locks nothing, so it is only to show."""
    if not tournament.is_swiss or not tournament.started_at or tournament.is_over:
        return None
    last = tournament.rounds.last()
    return last if last and last.is_regular and not has_begun(last, locks=False) else None


def is_outdated(round: Round) -> bool:
    """The table or the field has changed since the last round of a Swiss was drawn."""
    news = round.tournament.audit.filter(action__in=(Action.ROUND_DRAWN, *_OUTDATING))
    latest = news.exclude(pairing__round=round).last()
    return latest is not None and latest.action != Action.ROUND_DRAWN


def has_begun(round: Round, *, locks: bool = True) -> bool:
    """Or a later round has been drawn from it."""
    games = round.pairings.all()
    return (
        round.tournament.rounds.filter(number__gt=round.number).exists()
        or games.filter(status=PairingStatus.PLAYING)[MOST_MATCHES_CALLED_OFF:].exists()
        or scheduling.have_begun(games, locks=locks)
    )


def take_back(change: Change, round: Round) -> None:
    """Remove a Swiss round that has not begun. It is drawn anew when it is due."""
    scheduling.reserve(change.tournament, round.pairings.count())
    matches.make_void(round.pairings.all())
    leavers = change.tournament.entrants.filter(rounds_at_leaving=round.number)
    with_a_round_left = leavers.filter(withdrawal=Withdrawal.AFTER_LAST_GAME)
    with_a_round_left.update(withdrawal=Withdrawal.BEFORE_LAST_GAME)
    leavers.update(rounds_at_leaving=round.number - 1)
    change.note(Action.ROUND_TAKEN_BACK, before={"round": round.number})
    round.delete()


def take_back_since(change: Change, number: int) -> int:
    """Take back the rounds after this one that have not begun. Say which is now the last."""
    later = change.tournament.rounds.filter(playoff_stage=0, round_of=0, number__gt=number)
    for round in later.reverse():
        if has_begun(round):
            break
        take_back(change, round)
    return drawn(change.tournament)


def _leave_to_a_worker(change: Change, is_due: bool) -> None:
    if is_due != change.tournament.has_round_to_draw:
        change.set(has_round_to_draw=is_due)
        if is_due:
            DRAW_ROUND.enqueue(str(change.tournament.pk))


def _is_for_a_worker(tournament: Tournament) -> bool:
    return tournament.entrants.filter(withdrawal="").count() > LARGEST_FIELD_DRAWN_AT_ONCE
