"""What a viewer may know of a game, and what a review says of a move."""

from collections.abc import Callable
from typing import Any

from strawberry import Private
from strawberry.scalars import JSON

import stolik
from api.types import declared
from api.types.describe import field, in_rest, output, resolver
from api.types.plugins import API_TYPES
from games.registry import GAMES


@in_rest("__typename text caption grid rowNames columnNames data")
@output
class BasicView:
    """The view of a game that brings no API types of its own."""

    view: Private[stolik.BasicView]

    @resolver
    def text(self) -> str:
        """All that the viewer may know, as text."""
        return str(self.view)

    @resolver
    def caption(self) -> str:
        """The part of `text` that is not in `grid`."""
        return self.view.text if self.view.grid else str(self.view)

    @resolver
    def grid(self) -> list[list[str]] | None:
        """The board, if there is one: rows of cells from the top. An empty cell is `""`."""
        return [["" if cell == "." else cell for cell in row] for row in self.view.grid] or None

    @resolver
    def row_names(self) -> list[str]:
        """One for each row of `grid`."""
        return list(self.view.row_names)

    @resolver
    def column_names(self) -> list[str]:
        """One for each column of `grid`."""
        return list(self.view.column_names)

    @resolver
    def data(self) -> JSON | None:
        """What the game tells programs, in a shape of its own."""
        data = self.view.json()
        return None if data is None else JSON(data)


@in_rest("__typename data")
@output
class BasicReview:
    """What a game that brings no API type for it says of a move."""

    data: JSON = field("In a shape of the game's own.")


def _members(part: str) -> list[type]:
    shows: dict[str, Callable[[Any], Any] | None] = {
        game: getattr(types, part) for game, types in API_TYPES.items()
    }
    return [
        declared.as_member(GAMES[game], declared.returned(show))
        for game, show in shows.items()
        if show
    ]


MatchView: Any = declared.union(
    "MatchView", "What the viewer may know of a game.", *_members("view"), BasicView
)
MoveReview: Any = declared.union(
    "MoveReview", "What a review says of one move.", *_members("review"), BasicReview
)


def show_view(game: str, view: stolik.View) -> MatchView:
    show = API_TYPES[game].view
    return show(view) if show else BasicView(view=view.basic())


def show_review(game: str, entry: dict[str, Any]) -> MoveReview:
    show = API_TYPES[game].review
    return show(entry) if show else BasicReview(data=JSON(entry))
