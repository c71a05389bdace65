"""What workers do for matches."""

from foundation.background import Queue, periodic, task
from games import bot_turns, outages
from games.services import bots, reviews, sweep


@bot_turns.MOVE_NEXT_BOT.bind
@task(Queue.BOTS)
def move_next_bot() -> None:
    bots.move_next_bot()


@bot_turns.MOVE_BOT.bind
@task(Queue.BACKLOG)
def move_bot(match_id: str, version: int) -> None:
    bots.move_bot(match_id=match_id, version=version)


@reviews.WRITE_REVIEW.bind
@task(Queue.BACKLOG)
def write_review(match_id: str) -> None:
    reviews.write_review(match_id=match_id)


@periodic(
    Queue.CLOCKS, seconds=outages.BEAT_SECONDS, has_work=sweep.has_work, stand_in=outages.rest
)
def sweep_matches() -> None:
    sweep.sweep()


@periodic(Queue.REFEREE, seconds=5, has_work=reviews.any_due)
def sweep_reviews() -> None:
    reviews.resend_lost_reviews()
