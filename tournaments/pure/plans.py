"""The settings that decide which games a tournament has, and what a field has room for."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from math import ceil, log2
from typing import Self

from tournaments.pure.schedule import FIELD_SIZES

ROUND_ROBIN, SWISS, KNOCKOUT = "ROUND_ROBIN", "SWISS", "KNOCKOUT"

MOST_ENTRANTS = 1_024
#: With the largest field, that is as many games as the largest round robin has.
MOST_SWISS_ROUNDS = 64
TABLE_SIZES = range(2, 5)


@dataclass(frozen=True, kw_only=True)
class Plan:
    format: str = ROUND_ROBIN
    cycles: int = 1
    #: None for as many as suit the field.
    swiss_rounds: int | None = None
    table_size: int = 2
    groups: int | None = None
    #: Of the table, or of each group.
    finalists: int | None = None
    playoff_places: int | None = None
    #: The game's.
    max_points: int = 2
    seat_counts: Collection[int] = (2,)

    @property
    def most_entrants(self) -> int:
        return FIELD_SIZES[-1] if self.format == ROUND_ROBIN else MOST_ENTRANTS

    @property
    def fewest_entrants(self) -> int:
        return min(size for size in TABLE_SIZES if size in self.seat_counts)

    def rounds_for(self, entrants: int) -> int:
        """How many rounds a Swiss has."""
        return self.swiss_rounds or min(
            ceil(log2(max(2, entrants))) + 1, most_swiss_rounds(entrants)
        )

    def games_for(self, entrants: int) -> int:
        """At most, and without playoffs or finals."""
        if self.format == SWISS:
            return self.rounds_for(entrants) * ceil(entrants / self.table_size)
        if self.format == KNOCKOUT:
            return entrants * self.cycles
        size, larger = divmod(entrants, groups := self.groups or 1)
        return (groups * size * (size - 1) // 2 + larger * size) * self.cycles

    def fitted(self, entrants: int) -> Self:
        """The nearest plan that a field of this size can play."""
        groups = min(self.groups or 1, entrants // 2)
        fewest_finalists = 1 if groups > 1 else 2
        return replace(
            self,
            swiss_rounds=self.swiss_rounds and min(self.swiss_rounds, most_swiss_rounds(entrants)),
            groups=groups if groups > 1 else None,
            finalists=self.finalists
            and max(fewest_finalists, min(self.finalists, entrants // groups)),
        )


def most_swiss_rounds(entrants: int) -> int:
    """Up to half the field, a round can always be paired without a repeat."""
    return min(ceil(entrants / 2), MOST_SWISS_ROUNDS)
