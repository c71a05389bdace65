"""What is stored of a tournament. `tournaments.services` writes it."""

from tournaments.models.audit import Action, AuditEntry
from tournaments.models.entrant import Entrant, Withdrawal
from tournaments.models.pairing import COUNTED, OPEN, Pairing, PairingStatus
from tournaments.models.round import Playoff, Round
from tournaments.models.tournament import Tournament, TournamentQuerySet, TournamentStatus

__all__ = [
    "COUNTED",
    "OPEN",
    "Action",
    "AuditEntry",
    "Entrant",
    "Pairing",
    "PairingStatus",
    "Playoff",
    "Round",
    "Tournament",
    "TournamentQuerySet",
    "TournamentStatus",
    "Withdrawal",
]
