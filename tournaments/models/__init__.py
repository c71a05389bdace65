"""What is stored of a tournament. `tournaments.services` writes it."""

from tournaments.models.audit import Action, AuditEntry
from tournaments.models.entrant import Entrant, Withdrawal
from tournaments.models.helper import Helper
from tournaments.models.pairing import COUNTED, OPEN, Pairing, PairingStatus
from tournaments.models.report import ReportStatus, ResultReport
from tournaments.models.round import Playoff, Round
from tournaments.models.tournament import Tournament, TournamentQuerySet, TournamentStatus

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
    "Tournament",
    "TournamentQuerySet",
    "TournamentStatus",
    "Withdrawal",
]
