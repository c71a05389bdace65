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
    "players?|entrants?|participants?|competitors?"
    "|zawodnika?|zawodniczka|zawodnicy|uczestnika?|uczestnicy|gracz[ae]?|uczen|ucznia|osoba"
)
_LAST_RESORT = {"nick", "nickname", "pseudonim", "nazwa", "who", "kto"}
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
    heading = max(rows[:_HEADING_DEPTH], key=_headings_in, default=None)
    return heading if heading and _headings_in(heading) else None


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
    return bool(_TOTAL.fullmatch(_plain(row.filled[0])))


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
