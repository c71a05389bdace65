"""Ratings, leaderboards and profiles."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Self
from uuid import UUID

from strawberry import ID, Private

from api.types.batch import Batch
from api.types.describe import argument, field, in_rest, output, resolver
from api.types.games import Game
from api.types.players import Player
from api.types.rows import loading, row_output
from games.lobby.reading import without_blocked
from games.models import MatchQuerySet, MatchStatus
from games.ratings import models, profiles, reading
from players.models import Player as StoredPlayer

_RATING = "A newcomer starts at 1500, and a lead of 400 means odds of about ten to one."
_PROVISIONAL = "The rating rests on few matches, and still moves fast."

Span = Annotated[
    int | None,
    argument(
        f"How many places on each side: {reading.USUAL_SPAN} if left out, "
        f"{reading.WIDEST_SPAN} at most."
    ),
]


@in_rest("rank player rating isProvisional")
@row_output(models.Rating)
class LeaderboardEntry:
    """A player's place among all who have a rating in a game."""

    rank: int = field("Counts from 1. Equal ratings share a rank.")
    rating: int = field(_RATING)
    is_provisional: bool = field(_PROVISIONAL)
    row: Private[models.Rating]

    @classmethod
    def listed(
        cls, page: Sequence[models.Rating], _viewer: StoredPlayer | None
    ) -> dict[models.Rating, Self]:
        return {
            row: cls(rank=rank, rating=row.value, is_provisional=row.skill.is_provisional, row=row)
            for row, rank in reading.ranks(page).items()
        }

    @classmethod
    def around(cls, player: StoredPlayer, game: str, span: int | None) -> list[Self]:
        span = reading.USUAL_SPAN if span is None else span
        return list(
            cls.listed(reading.around(player=player, game=game, span=span), player).values()
        )

    @loading(select_related="player")
    def player(self) -> Player:
        """Whose place it is."""
        return Player.of(self.row.player)


@in_rest("game rating isProvisional played won drawn lost points rank")
@output
class GameStatistics:
    """A player's record in one game. It counts the finished matches that the viewer may see."""

    game: Game = field("Which game.")
    rating: int | None = field(f"Null until a rated match has finished. {_RATING}")
    is_provisional: bool = field(_PROVISIONAL)
    played: int = field("Matches finished, rated or not.")
    won: int = field("Matches won.")
    drawn: int = field("Matches drawn.")
    lost: int = field("Matches neither won nor drawn.")
    points: int = field("The points of them all.")
    row: Private[models.Rating | None]
    batch: Private[Batch[models.Rating]]

    @classmethod
    def by_player(
        cls, players: Sequence[StoredPlayer], *, viewer: StoredPlayer | None
    ) -> dict[UUID, list[Self]]:
        found = profiles.statistics(players, viewer=viewer)
        batch = Batch([each.rating for games in found.values() for each in games if each.rating])
        return {id: [cls._of(each, batch) for each in games] for id, games in found.items()}

    @classmethod
    def _of(cls, statistics: profiles.Statistics, batch: Batch[models.Rating]) -> Self:
        rating = statistics.rating
        return cls(
            game=Game(statistics.game),
            rating=rating.value if rating else None,
            is_provisional=rating.skill.is_provisional if rating else True,
            played=statistics.played,
            won=statistics.won,
            drawn=statistics.drawn,
            lost=statistics.lost,
            points=statistics.scored,
            row=rating,
            batch=batch,
        )

    @resolver
    def rank(self) -> int | None:
        """The place on the leaderboard, however far down. Null without a rating."""
        return self.batch.load(reading.ranks)[self.row] if self.row else None


@in_rest("rating change at matchId")
@output
class RatingPoint:
    """What one match did to a rating."""

    rating: int = field("The rating after the match.")
    change: int = field("How far the match moved it.")
    at: datetime = field("When the match ended.")
    match_id: ID = field("The match's id.")

    @classmethod
    def history(cls, player: StoredPlayer, viewer: StoredPlayer | None, game: str) -> list[Self]:
        points = profiles.rating_history(player=player, viewer=viewer, game=game)
        return [cls(match_id=ID(str(point.pop("match_id"))), **point) for point in points]


def matches_of(
    player: StoredPlayer, viewer: StoredPlayer | None, status: MatchStatus | None, game: str | None
) -> MatchQuerySet:
    seen = profiles.history(player=player, viewer=viewer, status=status, game=game)
    return without_blocked(seen, viewer)


@output
class BasicProfile:
    """A player and their record. GraphQL and REST each add their own way to their matches."""

    id: ID = field("The player's id.")
    name: str = field("Their name.")
    is_guest: bool = field("Has no way to sign in but their token, and is not rated.")
    is_bot: bool = field("One of the server's bots, or an account that an engine plays.")
    created_at: datetime = field("When they first came.")
    row: Private[StoredPlayer]
    viewer: Private[StoredPlayer | None]

    @classmethod
    def of(cls, player: StoredPlayer, viewer: StoredPlayer | None) -> Self:
        return cls(
            id=ID(str(player.pk)),
            name=player.name,
            is_guest=player.is_guest,
            is_bot=player.is_bot,
            created_at=player.created_at,
            row=player,
            viewer=viewer,
        )

    @resolver
    def statistics(self) -> list[GameStatistics]:
        """One for each game. The server's own bots keep none."""
        return GameStatistics.by_player([self.row], viewer=self.viewer)[self.row.pk]
