"""Writes a game as JSON data, and reads it back."""

import dataclasses
from collections.abc import Mapping
from functools import cache
from typing import Any, get_type_hints

import msgspec

from stolik.endings import Exit, Outcome
from stolik.turns import Turns

STATE_FORMAT = 1


def dump_turns(game: Turns, *, seed: str) -> dict[str, Any]:
    data = {
        "format": STATE_FORMAT,
        "first_seat": game.first_seat,
        "turn": game.turn,
        "moves_made": list(game.moves_made),
        "exits": [[exit.seat, str(exit.reason), exit.after_move] for exit in game.exits],
        "outcome": game.outcome and _dump_outcome(game.outcome),
    }
    where_needed = {"seed": seed, "joint_moves": game.joint_moves}
    return data | {name: value for name, value in where_needed.items() if value}


def load_turns(game: type[Turns], data: Mapping[str, Any]) -> dict[str, Any]:
    if data["format"] != STATE_FORMAT:
        raise ValueError(f"State format {data['format']} needs a newer version of Stolik.")
    return {
        "first_seat": data["first_seat"],
        "turn": data["turn"],
        "moves_made": tuple(data["moves_made"]),
        "exits": tuple(Exit(seat, game.ending(why), after) for seat, why, after in data["exits"]),
        "outcome": data["outcome"]
        and Outcome(game.ending(data["outcome"][0]), *data["outcome"][1:]),
        "seed": data.get("seed", ""),
        "joint_moves": data.get("joint_moves", 0),
    }


def dump_fields(game: Turns, *, base: type[Turns]) -> dict[str, Any]:
    values = {name: getattr(game, name) for name in own_fields(type(game), base)}
    data: dict[str, Any] = msgspec.to_builtins(values, str_keys=True)
    return data


def load_fields(game: type[Turns], data: Mapping[str, Any], *, base: type[Turns]) -> dict[str, Any]:
    """A field that was added since the game was stored keeps its default."""
    return {
        name: msgspec.convert(data[name], kind, str_keys=True)
        for name, kind in own_fields(game, base).items()
        if name in data
    }


@cache
def own_fields(game: type[Turns], base: type[Turns]) -> dict[str, Any]:
    """The type of each field that a game has added."""
    inherited, types = {field.name for field in dataclasses.fields(base)}, get_type_hints(game)
    return {f.name: types[f.name] for f in dataclasses.fields(game) if f.name not in inherited}


def _dump_outcome(outcome: Outcome) -> list[Any]:
    is_plain = len(outcome.winners) < 2 and not outcome.all_lose
    more = [] if is_plain else [list(outcome.winners), outcome.all_lose]
    return [str(outcome.reason), outcome.winner, *more]
