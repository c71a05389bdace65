"""What workers do for matches."""

from foundation.background import Queue, periodic, task
from games import outages
from games.services import bots, reviews
from games.services.sweep import sweep


@task(Queue.BOTS)
def move_bot(match_id: str, version: int) -> None:
    bots.move_bot(match_id=match_id, version=version)


@task(Queue.BACKLOG)
def write_review(match_id: str) -> None:
    reviews.write_review(match_id=match_id)


@periodic(Queue.REFEREE, seconds=outages.BEAT_SECONDS)
def sweep_matches() -> None:
    sweep()


@periodic(Queue.REFEREE, seconds=5)
def sweep_reviews() -> None:
    reviews.resend_lost_reviews()
