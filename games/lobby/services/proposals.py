"""What challenges and seeks have in common: a deadline, and being settled in bulk."""

from datetime import datetime, timedelta
from typing import TypeVar

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from foundation.refusals import invalid
from games.lobby.models import PENDING, Proposal

P = TypeVar("P", bound=Proposal)


def timing(wait_seconds: int, *, longest: int) -> dict[str, datetime]:
    """The columns of time, for a proposal that is made now."""
    if not 1 <= wait_seconds <= longest:
        message = _("The wait must be from 1 to %(longest)d seconds.") % {"longest": longest}
        raise invalid("waitSeconds", message)
    now = timezone.now()
    expires_at = now + timedelta(seconds=wait_seconds)
    return {"created_at": now, "updated_at": now, "expires_at": expires_at}


def locked(proposals: QuerySet[P]) -> QuerySet[P]:
    """Oldest first. All lock in this one order, so no two wait for each other."""
    return proposals.select_for_update(of=["self"]).order_by("created_at", "id")


@transaction.atomic
def settle_all(proposals: QuerySet[P], status: str) -> None:
    for proposal in locked(proposals.filter(status=PENDING)):
        proposal.settle(status)
