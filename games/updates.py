"""A committed change to a match, as it travels to the streams."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, TypeVar

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model

from foundation import pubsub
from games.models import Match, Move, Seat
from players.models import Player

M = TypeVar("M", bound=Model)


class Update:
    """A match, and the moves that led up to it from some earlier version. Nobody changes either."""

    def __init__(self, match: Match, moves: Sequence[Move] = ()) -> None:
        self.match = match
        self.moves = moves
        if moves and moves[-1].number == match.move_count:
            match.move_just_played = moves[-1]

    def notice(self, leavers: Iterable[Player] = ()) -> pubsub.Notice:
        match = self.match
        people = (pubsub.topic("player", player.pk) for player in (*match.people, *leavers))
        topics = (pubsub.topic("match", match.pk), *people)
        return pubsub.Notice(topics, str(match.pk), match.version, self)

    def dump(self) -> dict[str, Any]:
        return {
            "match": _dump(self.match),
            "seats": [_dump(seat) for seat in self.match.seating],
            "players": [_dump(player, Player.SEATED_FIELDS) for player in self.match.players],
            "moves": [_dump(move) for move in self.moves],
        }

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        match = _load(Match, data["match"])
        players = {player.pk: player for player in (_load(Player, row) for row in data["players"])}
        match.seating = [_load(Seat, row) for row in data["seats"]]
        for seat in match.seating:
            seat.player = players[seat.player_id] if seat.player_id else None
        return cls(match, [_load(Move, row) for row in data["moves"]])


def _dump(row: Model, names: Iterable[str] = ()) -> dict[str, Any]:
    names = names or (field.attname for field in row._meta.concrete_fields)
    return {name: getattr(row, name) for name in names}


def _load(model: type[M], data: Mapping[str, Any]) -> M:
    """A column that the sender did not have, in the middle of an upgrade, is read when needed."""
    fields = [field for field in model._meta.concrete_fields if field.attname in data]
    values = [field.to_python(data[field.attname]) for field in fields]
    return model.from_db(DEFAULT_DB_ALIAS, [field.attname for field in fields], values)
