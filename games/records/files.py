"""A record as JSON, and reading a file in either form however an editor has saved it."""

import json
from collections.abc import Mapping
from typing import Any

import msgspec

from games.records import parsing
from games.records.record import BadRecord, Problem, Record, check_format

#: The longest match, in the widest encoding, takes under half of this.
LARGEST = 2 * 1024 * 1024


def as_data(record: Record) -> dict[str, Any]:
    data: dict[str, Any] = msgspec.to_builtins(record)
    return data


def as_json(record: Record) -> str:
    return json.dumps(as_data(record), ensure_ascii=False, indent=2) + "\n"


def read(content: bytes) -> tuple[Record, Mapping[str, int]]:
    """The record, and for the text form the line of each of its parts. Or `BadRecord`."""
    if len(content) > LARGEST:
        raise BadRecord(Problem("The file is too large to be a record."))
    text = _decode(content)
    data, lines = (_parse_json(text), {}) if text.lstrip().startswith("{") else parsing.parse(text)
    try:
        return msgspec.convert(data, Record), lines
    except msgspec.ValidationError as error:
        message, _at, path = str(error).partition(" - at `$.")
        raise BadRecord(Problem(f"{message}.", path.rstrip("`")).located(lines)) from None


def _decode(content: bytes) -> str:
    try:
        return content.decode(json.detect_encoding(content)).lstrip("\ufeff")
    except UnicodeError:
        # Only names can be outside ASCII, and nothing that is checked depends on them.
        return content.decode("cp1250", errors="replace")


def _parse_json(text: str) -> dict[str, Any]:
    try:
        data: dict[str, Any] = json.loads(text, object_pairs_hook=_without_repeats)
        json.dumps(data, ensure_ascii=False).encode()  # refuses half of a surrogate pair
    except json.JSONDecodeError as error:
        problem = Problem(f"This is not valid JSON: {error.msg}.", line=error.lineno)
        raise BadRecord(problem) from None
    except (ValueError, RecursionError) as error:
        raise BadRecord(Problem(f"This is not valid JSON: {error}.")) from None
    if "format" not in data:
        raise BadRecord(Problem("This is not a Stolik record, which has a “format”."))
    check_format(data["format"])
    return data


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A reader might believe the first of two values, where the check saw the second."""
    data = {}
    for name, value in pairs:
        if name in data:
            raise ValueError(f"“{name}” is given twice")
        data[name] = value
    return data
