"""Reviews of finished matches, which a worker computes once, when first asked."""

from collections.abc import Collection
from datetime import timedelta
from uuid import UUID

from celery import current_app
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation.background import enqueue
from foundation.rates import Rate
from foundation.refusals import Id, read_id, wrong_state
from games import bots
from games.models import Match, Review
from games.reading import load_match, moves_of

PATIENCE = timedelta(seconds=20)
NEW_REVIEWS = Rate("NEW_REVIEWS", gettext_lazy("new reviews from one address"), 600, 3600)


def stored_reviews(matches: Collection[Match]) -> dict[UUID, Review]:
    return Review.objects.in_bulk([match.pk for match in matches])


def ask_for_review(*, match: Match, address: str) -> Review:
    """The review, whose `entries` are None until a worker has been."""
    if not match.is_over:
        raise wrong_state(_("A match can be reviewed once it is over."))
    if review := stored_reviews([match]).get(match.pk):
        return review
    NEW_REVIEWS.use(address)
    due_at = timezone.now() + PATIENCE
    review, is_new = Review.objects.get_or_create(match_id=match.pk, defaults={"due_at": due_at})
    if is_new:
        _send(match.pk)
    return review


def write_review(*, match_id: Id) -> None:
    unwritten = Review.objects.filter(match=read_id(match_id), due_at__isnull=False)
    match = load_match(match_id) if unwritten.exists() else None
    if match is None:
        return
    entries = []
    if end := match.position:
        secrets = [end.secret(seat) for seat in end.seats]
        start = end.redeal(end.rules, first_seat=end.first_seat, secrets=secrets)
        moves = [(move.seat, move.notation) for move in moves_of([match])[match.pk]]
        entries = bots.review(match.game, start, moves, end.exits)
    unwritten.update(entries=entries, due_at=None)


def resend_lost_reviews() -> None:
    now = timezone.now()
    for match_id in Review.objects.filter(due_at__lte=now).values_list("pk", flat=True)[:100]:
        Review.objects.filter(pk=match_id, due_at__lte=now).update(due_at=now + PATIENCE)
        _send(match_id)


def _send(match_id: UUID) -> None:
    enqueue(current_app.tasks["games.tasks.write_review"], str(match_id))
