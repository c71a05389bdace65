"""Writes a record as text for people. `parsing` reads it back."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from games.records.names import label
from games.records.record import Record

_HEADER = ("match", "game", "started", "ended", "rated", "firstSeat")


def as_text(record: Record) -> str:
    data = msgspec.to_builtins(record)
    blocks = [
        [f"Stolik record, format {record.format}", *_fields({key: data[key] for key in _HEADER})],
        ["[Clock]", *_fields(record.clock)],
        ["[House rules]", *_fields(record.house_rules)],
        *([f"[Seat {index}]", *_fields(seat)] for index, seat in enumerate(data["seats"])),
        ["[Moves]", *_moves(record)],
        ["[Outcome]", *_fields(data["outcome"])],
    ]
    return "\n\n".join("\n".join(block) for block in blocks) + "\n"


def read_value(text: str) -> Any:
    """A number, `true`, `false` or quoted text reads as in JSON. Anything else is plain text."""
    try:
        return msgspec.json.decode(text, type=int | bool | str)
    except msgspec.DecodeError:
        return text


def _fields(values: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
    """A value of several lines, such as a deck's cards, repeats its label on each."""
    for name, value in values.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{label(name)} / ")
        elif value is not None:
            for part in value.split("\n") if isinstance(value, str) else [value]:
                yield f"{prefix}{label(name)}: {_write_value(part)}"


def _write_value(value: object) -> str:
    """Text goes in quotes only if it would otherwise read as something else, like the name 42."""
    if isinstance(value, str) and value.isprintable() and read_value(value.strip()) == value:
        return value
    return json.dumps(value, ensure_ascii=False)


def _moves(record: Record) -> Iterator[str]:
    def exits(after_move: int) -> Iterator[str]:
        for exit in record.exits:
            if exit.after_move == after_move:
                yield f"seat {exit.seat} is out: {exit.reason}"

    yield from exits(0)
    for move in record.moves:
        answer = f" ({move.answer})" if move.answer else ""
        yield f"{move.number}. seat {move.seat}: {move.notation}{answer}"
        yield from exits(move.number)
