"""What the streams of matches send."""

from collections.abc import Hashable
from datetime import datetime

from django.utils.functional import cached_property
from strawberry import Private

from api.types.describe import field, in_rest, output, resolver
from api.types.matches import Match
from api.types.moves import Move
from games.updates import Update
from players.models import Player


@in_rest("match moves")
@output
class MatchUpdate:
    """A match after one change or several."""

    update: Private[Update]
    viewer: Private[Player | None]

    @cached_property
    def _match(self) -> Match:
        return Match.of(self.update.match, self.viewer)

    @resolver
    def match(self) -> Match:
        """The match as it is now."""
        return self._match

    @resolver
    def moves(self) -> list[Move]:
        """The moves since the previous message."""
        return self._match.show(self.update.moves)

    @property
    def audience(self) -> Hashable | None:
        """Spectators all see the same, so one rendering serves them."""
        return self.update if self.update.match.seat_of(self.viewer) is None else None


@in_rest("match caughtUp at")
@output
class MyMatchUpdate:
    """A change to one of the viewer's matches."""

    match: Match | None = field("The match as it is now. Null in the `caughtUp` message.")
    caught_up: bool = field("True in the one message that follows the opening matches.")
    at: datetime = field("The `since` to resume from.")
