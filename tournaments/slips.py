"""The code on a game's score slip, which lets whoever holds it report that one game's result.

It is the pairing's id and a signature of who plays it, so nothing is stored, and it stops working
when the entrants change.
"""

import base64
from dataclasses import dataclass
from hmac import compare_digest
from uuid import UUID

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Refusal
from tournaments.models import Pairing, ReportStatus, ResultReport, Tournament
from tournaments.models.report import seating_of

_SIGNATURE_BYTES = 14


@dataclass(frozen=True)
class Slip:
    """One game, and what has been reported for it."""

    pairing: Pairing
    reports: list[ResultReport]

    @property
    def waiting(self) -> list[ResultReport]:
        return [each for each in self.reports if each.status is ReportStatus.WAITING]


def code_of(pairing: Pairing) -> str:
    signed = salted_hmac(__name__, f"{pairing.pk} {seating_of(pairing)}", algorithm="sha256")
    return base64.urlsafe_b64encode(pairing.pk.bytes + signed.digest()[:_SIGNATURE_BYTES]).decode()


def path_of(pairing: Pairing) -> str:
    """The code is in the query string, which is never logged."""
    return f"/report/?code={code_of(pairing)}"


def find_slip(code: str) -> Slip | None:
    try:
        id = UUID(bytes=base64.urlsafe_b64decode(code)[:16])
    except ValueError:
        return None
    on_boards = Tournament.objects.filter(over_the_board=True)
    found = Pairing.objects.filter(pk=id, tournament__in=on_boards)
    pairing = found.select_related("tournament", "round").first()
    if pairing is None or not compare_digest(code_of(pairing), code):
        return None
    return Slip(pairing, list(pairing.reports.filter(seating=seating_of(pairing))))


def get_slip(code: str) -> Slip:
    if slip := find_slip(code):
        return slip
    raise no_such_slip()


def no_such_slip() -> Refusal:
    message = _(
        "This score slip does not match any game. The pairings may have changed, so ask the "
        "organiser for a new one."
    )
    return Refusal(ErrorCode.NOT_FOUND, message, field="reportCode")
