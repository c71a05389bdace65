"""What workers do for tournaments."""

from django.utils import timezone

from foundation.background import Queue, enqueue, periodic, task
from tournaments.models import Pairing, Tournament, TournamentStatus
from tournaments.services import progress


@task(Queue.REFEREE)
def advance_tournament(tournament_id: str) -> None:
    progress.advance(tournament_id=tournament_id)


@periodic(Queue.REFEREE, seconds=2)
def sweep_tournaments() -> None:
    """Finds starts that are due, and ended matches whose task was lost."""
    waiting = Tournament.objects.filter(status=TournamentStatus.REGISTRATION)
    starting = waiting.filter(starts_at__lte=timezone.now()).values_list("pk", flat=True)
    behind = Pairing.objects.awaiting_collection().values_list("tournament", flat=True)
    for tournament_id in {*starting, *behind}:
        enqueue(advance_tournament, str(tournament_id))
