"""Who gets a diploma, and what it says of their place."""

from collections import Counter
from dataclasses import dataclass

from django.utils.translation import pgettext

from games.wording import player_name
from tournaments import clubs
from tournaments.snapshots import Snapshot

USUAL_PLACES = 3


@dataclass(frozen=True)
class Diploma:
    #: Without what tells namesakes apart in a table.
    name: str
    club: str
    place: int
    is_shared: bool

    @property
    def ordinal(self) -> str:
        forms = {
            1: pgettext("ordinal", "%(number)dst"),
            2: pgettext("ordinal", "%(number)dnd"),
            3: pgettext("ordinal", "%(number)drd"),
        }
        special = None if self.place % 100 in (11, 12, 13) else forms.get(self.place % 10)
        return (special or pgettext("ordinal", "%(number)dth")) % {"number": self.place}


def diplomas(snapshot: Snapshot, places: int, club: str | None = None) -> list[Diploma]:
    """Everyone who shares one of the top places gets one. With a club, the places are within it."""
    ranked = [
        (row.entrant, rank)
        for row in clubs.standings(snapshot, club)
        if (rank := row.club_rank if club else row.place.rank) and rank <= places
    ]
    sharing = Counter(rank for _entrant, rank in ranked)
    return [
        Diploma(
            player_name(entrant.player) if entrant.player else entrant.written_name,
            entrant.club,
            rank,
            is_shared=sharing[rank] > 1,
        )
        for entrant, rank in ranked
    ]
