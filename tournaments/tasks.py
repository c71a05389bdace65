"""What workers do for tournaments."""

from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone

from foundation.background import Queue, enqueue, periodic, task
from foundation.refusals import Refusal
from tournaments import schedule_rows
from tournaments.models import Pairing, Tournament, TournamentStatus
from tournaments.services import locking, progress, rounds

#: Longer than the largest schedule takes to write.
_WRITING_TIME = timedelta(seconds=30)
#: Longer than the largest Swiss round takes to pair.
_DRAWING_TIME = timedelta(seconds=5)


@task(Queue.REFEREE)
def advance_tournament(tournament_id: str) -> None:
    try:
        progress.advance(tournament_id=tournament_id)
    except Refusal:
        if Tournament.objects.filter(pk=tournament_id).exists():  # or else it has been deleted
            raise


@rounds.DRAW_ROUND.bind
@task(Queue.REFEREE)
def draw_round(tournament_id: str) -> None:
    progress.draw_round(tournament_id=tournament_id)


def _undrawn(by: datetime) -> list[UUID]:
    waiting = Tournament.objects.filter(has_round_to_draw=True, updated_at__lt=by - _DRAWING_TIME)
    return list(waiting.values_list("pk", flat=True))


def _with_work(by: datetime) -> set[UUID]:
    waiting = Tournament.objects.filter(status=TournamentStatus.REGISTRATION)
    starting = waiting.filter(starts_at__lte=by).values_list("pk", flat=True)
    behind = Pairing.objects.awaiting_collection().values_list("tournament", flat=True)
    abandoned = Tournament.objects.filter(has_rows_to_write=True, updated_at__lt=by - _WRITING_TIME)
    return {*starting, *behind, *abandoned.values_list("pk", flat=True)}


@periodic(Queue.REFEREE, seconds=2, has_work=lambda by: bool(_with_work(by) or _undrawn(by)))
def sweep_tournaments() -> None:
    """Finds starts that are due, work whose task was lost, and half-written schedules."""
    for tournament_id in _with_work(timezone.now()):
        enqueue(advance_tournament, str(tournament_id))
    for tournament_id in _undrawn(timezone.now()):
        enqueue(draw_round, str(tournament_id))


# Not in the backlog, whose low priority would make it hold SQLite's lock for long.
@locking.CLEAR_CANCELLED.bind
@periodic(Queue.REFEREE, seconds=3600)
def clear_cancelled() -> None:
    schedule_rows.clear_cancelled()
