"""Moves what every layer is waiting for, when the system clock is set back."""

from typing import Any

from django.dispatch import receiver

from api.webhooks.models import Delivery, Webhook
from games.lobby.models import PENDING, Challenge, Seek
from games.models import Review
from games.outages import StepBack, clock_stepped_back
from players.models import ResetRequest


@receiver(clock_stepped_back)
def _move_due_times(step: StepBack, **_signal: Any) -> None:
    for proposal in (Challenge, Seek):
        earlier = proposal.objects.filter(step.preceded_by("created_at"), status=PENDING)
        earlier.update(**step.moved("created_at", "expires_at"))
    # Work that is tried too early comes to no harm.
    for work in (Delivery, Review, ResetRequest):
        work.objects.filter(due_at__gt=step.now).update(**step.moved("due_at"))
    Webhook.objects.filter(busy_until__gt=step.now).update(**step.moved("busy_until"))
