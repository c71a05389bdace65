"""Enums that several types name. Each must be described before the first of those is defined."""

from api.types.describe import enum
from tournaments.models import TournamentFormat as TournamentFormat
from tournaments.pure.standings import TieBreak as TieBreak

enum(
    TournamentFormat,
    "How a tournament's games are chosen.",
    ROUND_ROBIN="Everyone plays everyone, in one table or within groups.",
    SWISS="A set number of rounds, each pairing those who stand near each other.",
    KNOCKOUT="A seeded bracket.",
)
enum(
    TieBreak,
    "What parted entrants who are level on points.",
    PLAYOFF="Their points in the last of their playoffs.",
    WITHDRAWAL="A leaver is last among those they are level with.",
    WINS="Regular wins, after three playoff stages.",
    SONNEBORN_BERGER="The Sonneborn-Berger score, where wins are level too.",
    LOTS="The drawing of lots, where all else is level.",
    BUCHHOLZ="In a Swiss, the opponents' totals.",
    KNOCKOUT="How far they came in the bracket.",
)
