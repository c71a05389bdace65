"""Friends, recent opponents, and the score between two players."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Self
from uuid import UUID

from strawberry import Private

from api import limits
from api.types.batch import Batch
from api.types.describe import argument, enum, field, in_rest, output, resolver
from api.types.players import Player
from api.types.rows import loading, row_output
from games.friends import models, opponents, reading
from games.friends.models import FriendshipStatus
from players.models import Player as StoredPlayer

enum(
    FriendshipStatus,
    "How the viewer stands with another player.",
    NONE="They are not friends, and neither has asked.",
    SENT="The viewer has asked to be friends.",
    RECEIVED="The other player has asked to be friends.",
    FRIENDS="One has asked, and the other has accepted.",
)

OnlyOnline = Annotated[bool | None, argument("Only those online, or if false only the others.")]


@in_rest("wins draws losses")
@output
class HeadToHead:
    """The viewer's score against another player, in the matches that they finished together.
    Whoever had the better result has won. Equal results count only as a draw at a table of two."""

    wins: int = field("Matches in which the viewer did better.")
    draws: int = field("Matches of two that were drawn.")
    losses: int = field("Matches in which the other player did better.")

    @classmethod
    def by_player(
        cls,
        players: Sequence[StoredPlayer],
        *,
        viewer: StoredPlayer | None,
        game: str | None = None,
    ) -> dict[UUID, Self | None]:
        scores = opponents.scores(players, viewer=viewer, game=game)
        return {id: cls(**vars(score)) if score else None for id, score in scores.items()}


@in_rest("player status isOnline since")
@row_output(models.Friendship)
class Friend:
    """A friend of the viewer's, or a player with whom they have a request."""

    status: FriendshipStatus = field("Never NONE.")
    since: datetime = field("When the request was accepted, or else when it was sent.")
    row: Private[models.Friendship]
    batch: Private[Batch[models.Friendship]]

    @classmethod
    def listed(
        cls, page: Sequence[models.Friendship], _viewer: StoredPlayer | None
    ) -> dict[models.Friendship, Self]:
        batch = Batch(page)
        return {
            row: cls(status=FriendshipStatus(row.status), since=row.since, row=row, batch=batch)
            for row in page
        }

    @loading(select_related="other")
    def player(self) -> Player:
        """The other player."""
        return Player.of(self.row.other)

    @resolver
    def is_online(self) -> bool | None:
        """They have a stream open, and do not hide it. Null until they are a friend."""
        if self.status != FriendshipStatus.FRIENDS:
            return None
        return self.row.other_id in self.batch.load(reading.seen_online)


@in_rest("player lastPlayedAt")
@output
class RecentOpponent:
    """Someone with whom the viewer has finished a match."""

    player: Player = field("Who it is.")
    last_played_at: datetime = field("When their latest match together ended.")

    @classmethod
    def latest(cls, player: StoredPlayer, first: int | None) -> list[Self]:
        found = opponents.recent_opponents(
            player=player, count=limits.page_size(first, field="first")
        )
        return [cls(player=Player.of(other), last_played_at=at) for other, at in found.items()]
