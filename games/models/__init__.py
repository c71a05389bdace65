"""What is stored about matches."""

from games.models.deck import Deck
from games.models.heartbeat import Heartbeat
from games.models.match import Match, MatchQuerySet, MatchStatus
from games.models.move import Move
from games.models.review import Review
from games.models.seat import Seat
from games.models.with_terms import WithTerms, game_choices

__all__ = [
    "Deck",
    "Heartbeat",
    "Match",
    "MatchQuerySet",
    "MatchStatus",
    "Move",
    "Review",
    "Seat",
    "WithTerms",
    "game_choices",
]
