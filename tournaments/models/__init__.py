"""What is stored of a tournament. `tournaments.services` writes it."""

from tournaments.models.audit import Action, AuditEntry
from tournaments.models.entrant import Entrant, Withdrawal
from tournaments.models.helper import Helper
from tournaments.models.pairing import COUNTED, OPEN, Pairing, PairingStatus, Seat
from tournaments.models.report import ReportStatus, ResultReport
from tournaments.models.round import Playoff, Round
from tournaments.models.tournament import (
    Tournament,
    TournamentFormat,
    TournamentQuerySet,
    TournamentStatus,
)

__all__ = [
    "COUNTED",
    "OPEN",
    "Action",
    "AuditEntry",
    "Entrant",
    "Helper",
    "Pairing",
    "PairingStatus",
    "Playoff",
    "ReportStatus",
    "ResultReport",
    "Round",
    "Seat",
    "Tournament",
    "TournamentFormat",
    "TournamentQuerySet",
    "TournamentStatus",
    "Withdrawal",
]
