"""Reads the text form of a record into the data of its JSON form, noting each part's line."""

import re
from typing import Any

from games.records.names import camel
from games.records.record import BadRecord, Problem, check_format
from games.records.text import PLAIN_ANSWER, PLAIN_MOVE, read_rule, read_value

_NUMBER = "([0-9]{1,6})"
_TITLE = re.compile(rf"Stolik record, format {_NUMBER}", re.IGNORECASE)
_SECTION = re.compile(r"\[(.*)\]")
_QUOTED = r'"(?:[^"\\]|\\.)*"'
_NOTATION = rf"({_QUOTED}|{PLAIN_MOVE})(?: ?\(({_QUOTED}|{PLAIN_ANSWER})\))?"
_MOVE = re.compile(rf"{_NUMBER}\. ?seat {_NUMBER} ?: ?{_NOTATION}", re.IGNORECASE)
_EXIT = re.compile(rf"seat {_NUMBER} is out ?: ?(\w+)", re.IGNORECASE)
#: The sections that hold labelled values, besides the seats.
_SECTIONS = ("clock", "houseRules", "outcome")


def parse(text: str) -> tuple[dict[str, Any], dict[str, int]]:
    """The data, and the line of each path in it. Every line that cannot be read is reported."""
    numbered = enumerate(re.split(r"\r*\n|\r", text), 1)
    lines = [(number, " ".join(line.split())) for number, line in numbered if line.strip()]
    title = _TITLE.fullmatch(lines[0][1]) if lines else None
    if title is None:
        message = "This is not a Stolik record, which begins with “Stolik record” or with “{”."
        raise BadRecord(Problem(message, line=lines[0][0] if lines else 1))
    check_format(int(title[1]))

    reader, problems = _Reader(int(title[1])), []
    for reader.number, line in lines[1:]:
        try:
            reader.read(line)
        except _Unreadable as error:
            problems.append(Problem(str(error), line=reader.number))
    if not problems and "outcome" not in reader.data:
        problems.append(Problem("The record ends before its [Outcome].", line=lines[-1][0]))
    if problems:
        raise BadRecord(*problems)
    return reader.data, reader.lines


def _unquoted(text: str) -> Any:
    return read_value(text) if text.startswith('"') else text


class _Unreadable(Exception):
    pass


class _Reader:
    def __init__(self, format: int) -> None:
        self.data: dict[str, Any] = {"format": format, "seats": [], "moves": [], "exits": []}
        self.lines: dict[str, int] = {}
        self.number = 0
        #: The section that is being read, and its path.
        self.section, self.path = self.data, ""

    def read(self, line: str) -> None:
        if heading := _SECTION.fullmatch(line):
            self._open(heading[1].strip())
        elif self.path == "moves":
            self._read_move(line)
        else:
            self._read_field(line)

    def _open(self, heading: str) -> None:
        name, seat = camel(heading), f"seat{len(self.data['seats'])}"
        self.section, self.path = {}, name
        if name == seat:
            self.path = self._append("seats", self.section)
        elif name in self.lines or name not in (*_SECTIONS, "moves"):
            raise _Unreadable(f"The section [{heading}] is unknown, repeated or out of order.")
        else:
            self.lines[name] = self.number
            if name != "moves":
                self.data[name] = self.section

    def _read_move(self, line: str) -> None:
        if move := _MOVE.fullmatch(line):
            number, seat, notation, answer = move.groups()
            played = {"number": int(number), "seat": int(seat), "notation": _unquoted(notation)}
            self._append("moves", {**played, "answer": answer and _unquoted(answer)})
        elif exit := _EXIT.fullmatch(line):
            after_move = len(self.data["moves"])
            self._append(
                "exits", {"seat": int(exit[1]), "reason": exit[2], "afterMove": after_move}
            )
        else:
            raise _Unreadable("Write a move as “3. seat 0: B7”, or “seat 1 is out: TIMEOUT”.")

    def _read_field(self, line: str) -> None:
        labels, colon, written = line.partition(":")
        if not colon or labels.count("/") > 1:
            raise _Unreadable("Write a label and its value, as in “Rated: true”.")
        *groups, name = (camel(label.strip()) for label in labels.split("/"))
        values = self.section.setdefault(groups[0], {}) if groups else self.section
        value = (read_rule if self.path == "houseRules" and not groups else read_value)(
            written.strip()
        )
        if isinstance(values, dict) and name not in values:
            values[name] = value
            path = ".".join(filter(None, [self.path, groups[0] if groups else name]))
            self.lines.setdefault(path, self.number)
        elif groups and isinstance(values, dict):
            values[name] = f"{values[name]}\n{value}"
        else:
            raise _Unreadable(f"“{labels}” is given twice.")

    def _append(self, name: str, item: dict[str, Any]) -> str:
        path = f"{name}[{len(self.data[name])}]"
        self.data[name].append(item)
        self.lines[path] = self.number
        return path
