"""A tournament's clubs or classes, and its standings within each. "5a" and "5A" are one club."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from foundation.text import fold, searchable
from tournaments.models import Entrant
from tournaments.models.entrant import CLUB_LENGTH
from tournaments.snapshots import Snapshot, Standing


def clubs_of(field: Iterable[Entrant]) -> list[str]:
    """Each as it was first entered, in alphabetical order, but with 5a before 10a."""
    spellings: dict[str, str] = {}
    listed = sorted(field, key=lambda entrant: entrant.list_position)
    for club in dict.fromkeys(entrant.club for entrant in listed if entrant.club):
        spellings.setdefault(fold(club), club)
    return sorted(spellings.values(), key=_order)


def find_club(field: Iterable[Entrant], asked: str) -> str | None:
    key = _key(asked)
    return next((club for club in clubs_of(field) if fold(club) == key), None)


def standings(snapshot: Snapshot, club: str | None = None) -> list[Standing]:
    """With each entrant's rank within their club. With a club, only the rows of that one."""
    keys = {each: fold(each) for each in {entrant.club for entrant in snapshot.entrants}}
    ranks = defaultdict(list)
    for row in snapshot.standings:
        if row.place.rank:
            ranks[keys[row.entrant.club]].append(row.place.rank)
    for each in ranks.values():
        each.sort()

    def rows(wanted: str) -> Iterator[Standing]:
        for row in snapshot.standings:
            key, rank = keys[row.entrant.club], row.place.rank
            if wanted in ("", key):
                yield (
                    replace(row, club_rank=bisect_left(ranks[key], rank) + 1)
                    if key and rank
                    else row
                )

    return list(rows(_key(club or "")))


def _key(asked: str) -> str:
    """What is far longer than any club is not worth folding whole."""
    return fold(asked[: 8 * CLUB_LENGTH])


def _order(club: str) -> str:
    return re.sub("[0-9]+", lambda number: number[0].zfill(9), searchable(club))
