"""A move, as it is sent and as it was played. Games can add fields to both."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, get_type_hints

import strawberry
from strawberry import UNSET, Private

from api.types import declared
from api.types.describe import docstring, field, in_rest, output, resolver
from api.types.plugins import API_TYPES
from games import models
from games.records.names import camel
from games.registry import GAMES
from stolik import View

_SPELLINGS = {
    name: spell for types in API_TYPES.values() for name, spell in types.move_inputs.items()
}


def _input_field(game: str, name: str, spell: Callable[[Any], str]) -> declared.Addition:
    kind = declared.adopt(GAMES[game], next(iter(get_type_hints(spell).values())), is_input=True)
    return GAMES[game], name, kind | None, field(docstring(spell), name=camel(name), default=UNSET)


@strawberry.input(one_of=True, description="A move: exactly one of these fields.")
@declared.with_fields(
    [
        _input_field(game, name, spell)
        for game, types in API_TYPES.items()
        for name, spell in types.move_inputs.items()
    ]
)
class MoveInput:
    notation: str | None = field("Any move of any game, as `legalMoves` lists them.", default=UNSET)

    def spell(self) -> str:
        for name, spell in _SPELLINGS.items():
            if (given := getattr(self, name)) not in (UNSET, None):
                return spell(given)
        return self.notation or ""


def _move_field(game: str, name: str, find: Callable[[Any, Any], Any]) -> declared.Addition:
    def value(move: "Move") -> Any:
        return find(move.view(), move.row.played) if move.match.game == game else None

    kind = declared.adopt(GAMES[game], declared.returned(find)) | None
    return (
        GAMES[game],
        name,
        None,
        declared.as_resolver(value, kind, docstring(find), name=camel(name)),
    )


_FIELDS = [
    _move_field(game, name, find)
    for game, types in API_TYPES.items()
    for name, find in types.move_fields.items()
]


@in_rest("number seat notation", *(camel(added[1]) for added in _FIELDS), "playedAt answer")
@output
@declared.with_fields(_FIELDS)
class Move:
    """A move that was played."""

    number: int = field("Counts from 1 within the match.")
    seat: int = field("Who played it.")
    notation: str = field(
        "Canonical. A secret move reads as `?`, or as a mere word, until it is shown."
    )
    played_at: datetime = field("When it was played.")
    row: Private[models.Move]
    match: Private[models.Match]
    view: Private[Callable[[], View | None]]

    @resolver
    def answer(self) -> str | None:
        """What the referee said to it, in a game that has answers."""
        return self.match.position.answer(self.row.played) if self.match.position else None
