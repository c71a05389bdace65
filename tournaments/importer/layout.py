"""Guesses which rows of a list are entrants and which columns hold their names."""

import re
from collections.abc import Callable
from itertools import takewhile

from django.utils.translation import gettext as _

from tournaments.importer import cells, headings
from tournaments.importer.choices import EACH_CELL, Choices, Columns
from tournaments.importer.rows import Remark, Row, mostly, width_of

_COMMENT = re.compile(r"(#|//)(?!\d|[A-Z/0]+[!?]|N/A)")
_ONLY_A_NUMBER = re.compile(r"\d{1,3}[.)]?")


class Layout:
    """It follows the choices that were made, guesses the others, and notes each doubt."""

    def __init__(self, rows: list[Row], choices: Choices, notes: list[Remark]) -> None:
        self._notes, self._separator = notes, choices.separator
        self._maybe_a_title: Row | None = None
        first, last = choices.first_row, choices.last_row
        self.heading = headings.find_heading([r for r in rows if not first or r.line < first])
        start = first or (self.heading.line + 1 if self.heading else 1)
        #: The rows that should each hold an entrant.
        self.body = [
            row
            for row in rows
            if start <= row.line <= (last or row.line)
            and (row.line in (first, last) or not self._is_aside(row))
        ]
        named = self._named_columns()
        self.name_columns: Columns = choices.name_columns or named or self._guess_columns()
        if not first and not self.heading:
            self._drop_titles()
            self._drop_unknown_heading()
        if not last:
            self._drop_footer()
        self._drop_subtitles(but=(first, last))
        if not choices.name_columns:
            self._doubt_columns(are_named=bool(named))
        if self._maybe_a_title and self._maybe_a_title in self.body:
            message = _("“%(text)s” was read as a name. If it is a title, drop it.")
            self._note(self._maybe_a_title, message)
        if not first and self.heading and headings.could_be_a_name(self.heading):
            message = _("“%(text)s” was taken as a heading. If it is a name, start from this row.")
            self._note(self.heading, message)

    def parts(self, row: Row) -> list[str]:
        """The cells of a row that make up its name."""
        if self.name_columns == EACH_CELL:
            return row.filled[:1]
        return [row.cell(column) for column in self.name_columns]

    def _is_aside(self, row: Row) -> bool:
        """A comment, a rule of dashes, a total, or the heading again."""
        is_heading = self.heading and row.cells == self.heading.cells
        is_comment = _COMMENT.match(row.filled[0]) or not "".join(row.cells).strip("-–—_")
        return bool(is_heading or is_comment or headings.is_total(row))

    def _is_like_an_entrant(self, row: Row) -> bool:
        is_labelled = row.filled[0].endswith(":")
        return cells.is_like_a_name(" ".join(self.parts(row)).strip()) and not is_labelled

    def _mostly(self, column: int, test: Callable[[str], object]) -> bool:
        table = [row for row in self.body if len(row.filled) > 1]
        is_a_table = len(table) > 1 or 2 * len(table) >= len(self.body)
        return mostly(test(row.cell(column)) for row in (table if is_a_table else self.body))

    def _with_surname(self, column: int) -> tuple[int, ...]:
        is_parted = all(self._mostly(at, cells.is_one_word) for at in (column, column + 1))
        return (column, column + 1) if is_parted else (column,)

    def _named_columns(self) -> tuple[int, ...]:
        if not self.heading:
            return ()
        columns = headings.name_columns(self.heading)
        # A merged heading, as in "Lp.;Zawodnik;;Klasa", spans the surname too.
        is_merged = len(columns) == 1 and self.heading.cells[columns[0] + 1 :][:1] == [""]
        return self._with_surname(columns[0]) if is_merged else columns

    def _guess_columns(self) -> Columns:
        """The first column of words, and the next too if both look like parts of names."""
        table = [row for row in self.body if not headings.is_title(row)]
        if len(table) == 1 and not self.heading and _lists_names(table[0], self._separator):
            return EACH_CELL
        others = headings.other_columns(self.heading) if self.heading else set()
        columns = [at for at in range(width_of(self.body)) if at not in others]
        worded = [at for at in columns if self._mostly(at, cells.is_words)]
        likely = [at for at in worded if not self._mostly(at, cells.is_code)]
        filled = [at for at in columns if self._mostly(at, bool)]
        if others and not worded:
            return ()
        found = self._with_surname(next(iter(likely or worded or filled), 0))
        return tuple(at for at in found if at not in others)

    def _drop_titles(self) -> None:
        top, rest = _split_at_gap(self.body)
        if (
            len(top) <= len(rest) + 2
            and mostly(map(self._is_like_an_entrant, rest))
            and all(self._is_unlike(row, rest) or headings.is_title(row) for row in top)
        ):
            self.body = rest
        elif len(top) == 1 and len(_split_at_gap(rest)[0]) > 1:
            self._maybe_a_title = top[0]
        # A lone cell above a table is a title, unless it can be a name that has no club.
        is_wide = width_of(self.body) > 2 or len(self.name_columns) == 2
        table = next((at for at, row in enumerate(self.body) if len(row.filled) > 1), 0)
        rest = self.body[table:]
        if mostly(len(row.filled) > 1 for row in rest) and all(
            is_wide or not self._is_like_an_entrant(row) for row in self.body[:table]
        ):
            self.body = rest
        titles = len(list(takewhile(headings.is_title, self.body)))
        if titles < len(self.body) and titles <= max(3, len(self.body) // 2):
            self.body = self.body[titles:]

    def _is_unlike(self, row: Row, others: list[Row]) -> bool:
        """It is no name, or it is one word where all the others have more."""
        lengths = [len(" ".join(self.parts(each)).split()) for each in (row, *others)]
        return not self._is_like_an_entrant(row) or lengths[0] == 1 < min(lengths[1:])

    def _drop_unknown_heading(self) -> None:
        """In any language, a heading has words above numbers, and is unlike the names below it."""
        if len(self.body) < 3:
            return
        top, *rest = self.body
        above_numbers = [
            at
            for at, cell in enumerate(top.cells[: width_of(rest)])
            if cell
            and not re.search(r"[\d@]", cell)
            and all(re.search(r"[\d@]", row.cell(at)) for row in rest if len(row.filled) > 1)
            and any(row.cell(at) for row in rest if len(row.filled) > 1)
        ]
        is_odd = self._is_unlike(top, rest) and all(map(self._is_like_an_entrant, rest[:3]))
        signs = len(above_numbers) + (0 in above_numbers) + is_odd
        if signs + len(headings.other_columns(top)) + headings.mentions_names(top) > 1:
            self.body = rest
        elif signs and self._is_like_an_entrant(top):
            self._maybe_a_title = top

    def _drop_footer(self) -> None:
        """It starts at a gap or a remark, and has no names, or only lone cells below a table."""
        is_numbered = self._mostly(0, _ONLY_A_NUMBER.fullmatch)
        is_named = [
            self._is_like_an_entrant(row) and not (is_numbered and cells.is_words(row.cell(0)))
            for row in self.body
        ]
        is_wide = [len(row.filled) > 1 for row in self.body]
        for at, row in enumerate(self.body):
            if is_named[at] or (is_numbered and _ONLY_A_NUMBER.fullmatch(row.cell(0))):
                continue
            is_remark = len(row.cells) == 1 and " " in row.cell(0) and not all(self.parts(row))
            starts = row.follows_a_gap or (is_remark and not cells.is_like_a_name(row.cell(0)))
            is_below_a_table = row.follows_a_gap and all(is_wide[:at]) and not any(is_wide[at:])
            if starts and mostly(is_named[:at]) and (is_below_a_table or not any(is_named[at:])):
                self.body = self.body[:at]
                return

    def _drop_subtitles(self, *, but: tuple[int | None, ...]) -> None:
        """Such as "Class 4a" between the names, and rows that have only been given a number."""
        has_names = mostly(
            self._is_like_an_entrant(row) for row in self.body if not headings.is_title(row)
        )
        is_a_table = mostly(len(row.filled) > 1 for row in self.body)

        def is_subtitle(row: Row) -> bool:
            text, *others = row.filled
            if others or self._is_like_an_entrant(row):
                return False
            if _ONLY_A_NUMBER.fullmatch(text):
                return has_names or not any(self.parts(row))
            words = cells.bare(text).split()
            start = " ".join(words[:2])
            if cells.is_like_a_name(start) and not headings.is_title(Row(row.line, [start])):
                return False  # as in "Jan Lis, class 4a"
            return has_names and (headings.is_title(row) or (is_a_table and len(words) > 2))

        self.body = [row for row in self.body if row.line in but or not is_subtitle(row)]

    def _doubt_columns(self, *, are_named: bool) -> None:
        if self.name_columns == EACH_CELL:
            message = _("Each cell was read as a name. If this is one entrant, choose the columns.")
            self._notes += [Remark(row.line, message) for row in self.body]
        elif self.heading and are_named:
            title = self.heading.cell(self.name_columns[0])
            if self.heading.cells.count(title) > 1:
                message = _("Only the first column headed “%(text)s” was read.")
                self._notes.append(Remark(self.heading.line, message % {"text": title}))
        elif self.name_columns and any(len(row.filled) > 1 for row in self.body):
            message = _("No heading says where the names are. Columns read: %(columns)s.")
            numbers = ", ".join(str(column + 1) for column in self.name_columns)
            self._notes.append(Remark(None, message % {"columns": numbers}))

    def _note(self, row: Row, message: str) -> None:
        self._notes.append(Remark(row.line, message % {"text": row.excerpt}))


def _split_at_gap(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    at = next((at for at, row in enumerate(rows) if at and row.follows_a_gap), len(rows))
    return rows[:at], rows[at:]


def _lists_names(row: Row, separator: str | None) -> bool:
    """Such as "Ala, Ola, Jan" or "Ala Lis, Jan Bąk", but not "Ala, Lis"."""
    names = row.filled
    if len(names) < 2 or not all(map(cells.is_words, names)) or any(map(cells.is_code, names[:3])):
        return False
    # A row of a spreadsheet is more often one entrant than a row of first names.
    is_typed = separator not in (None, "tab")
    return (is_typed and len(names) > 2) or not any(map(cells.is_one_word, names))
