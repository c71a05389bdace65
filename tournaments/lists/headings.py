"""Knows the English and Polish words with which people head, title and sum up a list."""

import re
import unicodedata

from tournaments.lists.rows import Row

_FIRST_NAME = {"firstname", "first", "givenname", "forename", "imie", "imiona"}
_SURNAME = {"surname", "lastname", "last", "familyname", "nazwisko", "nazwiska"}
_WHOLE_NAME = {
    *("fullname", "nameandsurname", "namesurname", "firstandlastname", "firstnameandsurname"),
    *("imieinazwisko", "imienazwisko", "nazwiskoiimie", "nazwiskoimie", "imionainazwiska"),
}
_NAME = {"name", "names"}
#: Whose name it is. These head a column alone, or with one of the words above.
_WHO = re.compile(
    "players?|entrants?|participants?|competitors?|members?|students?|pupils?|childs?|^your"
    "|zawodnika?|zawodniczka|zawodnicy|uczestnika?|uczestnicy|gracz[ae]?|uczen|ucznia|osoba"
    "|czlonek|dzieck[oa]|^twoje|^podaj"
)
_LAST_RESORT = {"nick", "nickname", "pseudonim", "nazwa", "who", "kto"}
#: Heading words that people are called, too.
_ALSO_NAMES = {"nick", "gracz", "player", "last", "child", "childs", "osoba"}
_OTHER_HEADINGS = {
    *("lp", "nr", "no", "id", "number", "seed", "club", "klub", "team", "druzyna", "email"),
    *("rating", "ranking", "phone", "telefon", "city", "miasto", "age", "wiek", "class", "klasa"),
}
_TITLE = re.compile(
    r"^#|:$|\b(19|20)\d\d\b|\b(list|lista|entrants|players|participants|tournament|championship"
    r"|cup|club|evening|league|report|export|uczestnicy|zawodnicy|zapisy|zgloszenia|turniej\w*"
    r"|mistrzostwa|puchar|wieczor|liga|klub\w*)\b"
)
_TOTAL = re.compile(r"(total|sum|count|razem|suma|lacznie|ogolem)\b\W*(\d.*)?")
_HEADING_DEPTH = 10


def find_heading(rows: list[Row]) -> Row | None:
    """Of the rows near the top that could be the heading, the one that says most."""
    possible = [
        row
        for at, row in enumerate(rows[:_HEADING_DEPTH])
        if _headings_in(row) and (not could_be_a_name(row) or _heads(row, rows[:at]))
    ]
    return max(possible, key=_headings_in, default=None)


def could_be_a_name(heading: Row) -> bool:
    """Its one heading word is also somebody's name."""
    named = [_key(heading.cells[column]) for column in name_columns(heading)]
    return len(named) == 1 and named[0] in _ALSO_NAMES and not other_columns(heading)


def _heads(row: Row, above: list[Row]) -> bool:
    """Nothing above it looks like an entrant: each row there is a title, narrower or set apart."""
    if above and above[-1].line < row.line - 1:
        return True
    return all(is_title(each) or len(each.filled) < len(row.filled) for each in above)


def name_columns(heading: Row) -> list[int]:
    """Where the heading puts the name: one column, or the first name's and then the surname's."""
    keys = [_key(cell) for cell in heading.cells]

    def find(words: set[str]) -> int | None:
        return next((at for at, key in enumerate(keys) if _WHO.sub("", key) in words), None)

    first, surname, name = find(_FIRST_NAME), find(_SURNAME), find(_NAME)
    who = next((at for at, key in enumerate(keys) if _WHO.fullmatch(key)), None)
    for columns in (
        *((first, surname), (find(_WHOLE_NAME),), (name, surname), (first, name)),
        *((name,), (who,), (surname,), (first,), (find(_LAST_RESORT),)),
    ):
        if None not in columns:
            return [column for column in columns if column is not None]
    return []


def other_columns(heading: Row) -> set[int]:
    """Those that the heading says hold something else."""
    return {at for at, cell in enumerate(heading.cells) if _key(cell) in _OTHER_HEADINGS}


def is_title(row: Row) -> bool:
    return len(row.filled) == 1 and bool(_TITLE.search(_plain(row.filled[0])))


def is_total(row: Row) -> bool:
    return bool(_TOTAL.fullmatch(_plain(" ".join(row.filled))))


def _headings_in(row: Row) -> int:
    others = len(other_columns(row))
    if names := len(name_columns(row)):
        return 2 * names + others
    return others if others > 1 else 0


def _key(cell: str) -> str:
    """A heading without its case, accents, punctuation or a remark in brackets."""
    return re.sub(r"(?<=.)\(.*\)|[\W_]", "", _plain(cell))


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
