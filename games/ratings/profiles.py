"""What a viewer may know of a player's record. A match that they may not see counts for nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Count, F, Q, Sum

from games.models import MatchQuerySet, MatchStatus, Seat
from games.models.match import in_statistics, visible_to
from games.ratings.models import Rating
from games.reading import my_matches
from games.registry import GAMES
from players.models import Player
from stolik import Result

RATING_POINTS = 200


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


def has_record(player: Player) -> bool:
    """The server's own bots sit at any number of tables, and a player who is gone shows nothing."""
    return player.is_active and not player.bot_level


def history(
    *,
    player: Player,
    viewer: Player | None,
    status: MatchStatus | None = None,
    game: str | None = None,
) -> MatchQuerySet:
    matches = my_matches(player=player, status=status, game=game).visible_to(viewer)
    return matches if has_record(player) else matches.none()


def statistics(players: Sequence[Player], *, viewer: Player | None) -> dict[UUID, list[Statistics]]:
    """One for each game, by player, in two queries however many they are."""
    recorded = [player.pk for player in players if has_record(player)]
    counted = visible_to(viewer, "match__") & in_statistics("match__")
    finished = Seat.objects.filter(counted, player__in=recorded, points__isnull=False)
    rows: Any = finished.values("player", game=F("match__game")).annotate(
        played=Count("pk"),
        won=Count("pk", filter=Q(result=Result.WON)),
        drawn=Count("pk", filter=Q(result=Result.DRAWN)),
        scored=Sum("points"),
    )
    totals = {(row.pop("player"), row.pop("game")): row for row in rows}
    ratings = {(r.player_id, r.game): r for r in Rating.objects.filter(player__in=recorded)}
    return {player.pk: [] for player in players} | {
        id: [
            Statistics(game=game, rating=ratings.get((id, game)), **totals.get((id, game), {}))
            for game in GAMES
        ]
        for id in recorded
    }


def rating_history(*, player: Player, viewer: Player | None, game: str) -> list[dict[str, Any]]:
    """The latest changes of a rating, oldest first."""
    if not has_record(player):
        return []
    rated = Seat.objects.filter(
        visible_to(viewer, "match__"), player=player, match__game=game, rating_after__isnull=False
    )
    latest = rated.order_by("-match__ended_at", "-id").values(
        "match_id",
        at=F("match__ended_at"),
        rating=F("rating_after"),
        change=F("rating_after") - F("rating_before"),
    )
    return [dict(point) for point in latest[:RATING_POINTS]][::-1]


def creation_times(players: Sequence[Player]) -> dict[UUID, datetime]:
    """Lists and matches load their players without this column."""
    found = Player.objects.filter(pk__in=[player.pk for player in players])
    return dict(found.values_list("pk", "created_at"))
