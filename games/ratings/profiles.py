"""What a viewer may know of a player's record. A match that they may not see counts for nothing."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, Sum

from games.models import MatchQuerySet, MatchStatus, Seat
from games.ratings.models import Rating
from games.reading import my_matches
from games.rules import GAMES
from players.models import Player


@dataclass(frozen=True, kw_only=True)
class Statistics:
    """One player's finished matches of one game."""

    game: str
    rating: Rating | None
    played: int = 0
    won: int = 0
    drawn: int = 0
    scored: int = 0

    @property
    def lost(self) -> int:
        return self.played - self.won - self.drawn


def history(
    *,
    player: Player,
    viewer: Player | None,
    status: MatchStatus | None = None,
    game: str | None = None,
) -> MatchQuerySet:
    """The server's own bots have none, as they sit at any number of tables."""
    matches = my_matches(player=player, status=status, game=game).visible_to(viewer)
    return matches.none() if player.bot_level else matches


def statistics(*, player: Player, viewer: Player | None) -> list[Statistics]:
    """One for each game."""
    if player.bot_level:
        return []
    seen = Q(match__is_private=False)
    if viewer:
        seen |= Q(Exists(Seat.objects.filter(match=OuterRef("match"), player=viewer)))
    finished = Seat.objects.filter(seen, player=player, points__isnull=False)
    totals = finished.values(game=F("match__game")).annotate(
        played=Count("pk"),
        won=Count("pk", filter=Q(match__winner=F("index"))),
        drawn=Count("pk", filter=Q(match__winner=None, points__gt=0)),
        scored=Sum("points"),
    )
    by_game: dict[str, Any] = {row["game"]: row for row in totals}
    ratings = {rating.game: rating for rating in Rating.objects.filter(player=player)}
    return [
        Statistics(rating=ratings.get(game), **by_game.get(game, {"game": game})) for game in GAMES
    ]
