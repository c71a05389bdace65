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
    "|zawodnika?|zawodniczka|zawodnicy|uczestnika?|uczestnicy|gracz[ae]?|uczen|ucznia|osoba|dziecka"
)
_LAST_RESORT = {"nick", "nickname", "pseudonim", "nazwa", "who", "kto"}
#: These may as well head or fill another column, so they count only where nothing else does.
_VAGUE = {
    *("member", "members", "student", "students", "pupil", "pupils", "czlonek", "dziecko"),
    *("yourname", "yourfullname", "twojeimie", "twojeimieinazwisko", "podajimieinazwisko"),
}
#: Heading words that people are called, too.
_ALSO_FIRST_NAMES = {"nick"}
_ALSO_SURNAMES = {"gracz", "player", "last", "osoba"}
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
        if _headings_in(row) and not (could_be_a_name(row) and _is_like_its_neighbours(rows, at))
    ]
    return max(possible, key=_headings_in, default=None)


def could_be_a_name(heading: Row) -> bool:
    """Its one heading word is also somebody's name."""
    names = _ALSO_FIRST_NAMES | (_ALSO_SURNAMES if len(heading.filled) > 1 else set())
    named = [_key(heading.cells[column]) for column in name_columns(heading)]
    return len(named) == 1 and named[0] in names and not other_columns(heading)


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
    leading = next((at for at, key in enumerate(keys) if key and key not in _OTHER_HEADINGS), None)
    return [leading] if leading is not None and keys[leading] in _VAGUE else []


def other_columns(heading: Row) -> set[int]:
    """Those that the heading says hold something else."""
    return {at for at, cell in enumerate(heading.cells) if _key(cell) in _OTHER_HEADINGS}


def is_title(row: Row) -> bool:
    return len(row.filled) == 1 and bool(_TITLE.search(_plain(row.filled[0])))


def is_total(row: Row) -> bool:
    first, *rest = row.filled
    is_a_person = bool(rest) and rest[0].isalpha() and rest[0].istitle()  # such as Suma;Jan
    return bool(_TOTAL.fullmatch(_plain(first))) and not is_a_person


def _is_like_its_neighbours(rows: list[Row], at: int) -> bool:
    """It comes straight after a row, and has the same numbers of words as that and the next."""
    if at == 0 or rows[at - 1].line != rows[at].line - 1 or is_title(rows[at - 1]):
        return False
    shapes = {
        tuple(len(cell.split()) * cell[0].isalpha() for cell in row.filled)
        for row in rows[at - 1 : at + 2]
    }
    return len(shapes) == 1


def _headings_in(row: Row) -> int:
    others = len(other_columns(row))
    if columns := name_columns(row):
        return 2 * len(columns) + others - (_key(row.cells[columns[0]]) in _VAGUE)
    return others if others > 1 else 0


def _key(cell: str) -> str:
    """A heading without its case, accents, punctuation or a remark in brackets."""
    return re.sub(r"(?<=.)\(.*\)|[\W_]", "", _plain(cell))


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
