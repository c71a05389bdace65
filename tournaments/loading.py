"""Reads what is in tournaments: one query for each kind of thing, however much there is of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, groupby
from operator import itemgetter
from threading import Lock
from typing import Any, NamedTuple, TypeVar
from uuid import UUID

from django.db.models import Min, Q, QuerySet
from django.utils.functional import cached_property

from tournaments.models import COUNTED, Entrant, Pairing, Playoff, Round, Seat, Tournament
from tournaments.pure.tally import Score

T = TypeVar("T")

#: Told how many rows are about to be read. It may refuse by raising.
Meter = Callable[[int], None]


class BareGame(NamedTuple):
    """A pairing as bare numbers, as there may be tens of thousands."""

    round_id: int
    playoff_id: int | None
    status: str
    #: None until it has a result.
    score: Score | None


class Loader:
    """The rows of several tournaments, each kind read when the first snapshot needs it."""

    def __init__(self, tournaments: Sequence[Tournament], meter: Meter) -> None:
        self._ids = [tournament.pk for tournament in tournaments]
        # One that has started since it was read is shown as it was, with no games.
        self._started = [tournament for tournament in tournaments if tournament.started_at]
        self.meter = meter
        self._reading = Lock()

    @cached_property
    def entrants(self) -> dict[UUID, list[Entrant]]:
        rows = Entrant.objects.filter(tournament__in=self._ids).select_related("player")
        return grouped((row.tournament_id, row) for row in rows)

    @cached_property
    def playoffs(self) -> dict[UUID, list[Playoff]]:
        rows = Playoff.objects.filter(tournament__in=self._started)
        return grouped((row.tournament_id, row) for row in rows)

    @cached_property
    def rounds(self) -> dict[UUID, list[Round]]:
        rows = Round.objects.filter(tournament__in=self._started)
        return grouped((row.tournament_id, row) for row in rows)

    @cached_property
    def current_rounds(self) -> dict[UUID, int]:
        rows = Pairing.objects.filter(tournament__in=self._started).open()
        return dict(rows.values_list("tournament").annotate(Min("round_id")))

    @cached_property
    def games(self) -> dict[int, list[BareGame]]:
        """By round. Regular games with no result say nothing about the standings."""
        self.meter(self._games_at_most)
        telling = Q(pairing__status__in=COUNTED) | Q(pairing__playoff__isnull=False)
        seats = Seat.objects.filter(telling, pairing__tournament__in=self._started).order_by()
        rows = seats.values_list(
            *("round_id", "pairing__table", "index", "pairing__playoff_id", "pairing__status"),
            *("entrant__seed", "points", "is_absent"),
        )
        return grouped((game.round_id, game) for game in _bare_games(sorted(rows)))

    @property
    def pairings(self) -> dict[int, list[Pairing]]:
        """By round. They may take 40 MB, so threads that share a snapshot read them only once."""
        with self._reading:
            return self._pairings

    @cached_property
    def _pairings(self) -> dict[int, list[Pairing]]:
        self.meter(3 * self._games_at_most)
        rows = Pairing.objects.filter(tournament__in=self._started).in_order()
        return grouped((row.round_id, row) for row in self.with_entrants(rows))

    def with_entrants(self, pairings: Iterable[Pairing]) -> list[Pairing]:
        """It leaves out a game that was taken back, or whose latecomer came, between the reads."""
        entrants = {entrant.pk: entrant for field in self.entrants.values() for entrant in field}
        rows = list(pairings)
        is_query = isinstance(pairings, QuerySet) and len(rows) > 100
        seats = Seat.objects.filter(pairing__in=pairings if is_query else rows)
        seating = grouped((seat.pairing_id, seat) for seat in seats)
        filled = []
        for pairing in rows:
            own = pairing.seating = seating[pairing.pk]
            if own and all(seat.entrant_id in entrants for seat in own):
                for seat in own:
                    seat.entrant = entrants[seat.entrant_id]
                filled.append(pairing)
        return filled

    @property
    def _games_at_most(self) -> int:
        return sum(each.plan.games_for(len(self.entrants[each.pk])) for each in self._started)


def _bare_games(seats: Iterable[tuple[Any, ...]]) -> Iterator[BareGame]:
    for (round_id, _table), own in groupby(seats, itemgetter(0, 1)):
        _rounds, _tables, _indexes, playoffs, statuses, seeds, points, absent = zip(
            *own, strict=True
        )
        away = tuple(compress(seeds, absent))
        score = None if points[0] is None else Score(seeds, points, away)
        yield BareGame(round_id, playoffs[0], statuses[0], score)


def grouped(pairs: Iterable[tuple[Any, T]]) -> dict[Any, list[T]]:
    groups = defaultdict(list)
    for key, item in pairs:
        groups[key].append(item)
    return groups
