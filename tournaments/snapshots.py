"""Reads what is in tournaments: one query for each kind of thing, however much there is of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from threading import Lock
from typing import Any, NamedTuple, Self, TypeVar
from uuid import UUID

from django.db.models import Min, Q
from django.utils.functional import cached_property

from players.models import Player
from tournaments import reading
from tournaments.models import (
    COUNTED,
    OPEN,
    Entrant,
    Pairing,
    Playoff,
    Round,
    Tournament,
    TournamentStatus,
)
from tournaments.pure import standings
from tournaments.pure.standings import Place, Ranking
from tournaments.pure.tally import Score, Tally

T = TypeVar("T")

#: Told how many rows are about to be read. It may refuse by raising.
Meter = Callable[[int], None]


@dataclass(frozen=True)
class Standing:
    entrant: Entrant
    place: Place
    points: int
    played: int
    wins: int
    sonneborn_berger: float
    #: Filled in by `clubs.standings`.
    club_rank: int | None = None


class _Game(NamedTuple):
    """A pairing as bare numbers, as there may be tens of thousands."""

    round_id: int
    playoff_id: int | None
    status: str
    first: int
    second: int
    first_points: int
    second_points: int


class _Loader:
    """The rows of several tournaments, each kind read when the first snapshot needs it."""

    def __init__(self, tournaments: Sequence[Tournament], meter: Meter) -> None:
        self._ids = [tournament.pk for tournament in tournaments]
        # One that has started since it was read is shown as it was, with no games.
        self._started = [tournament for tournament in tournaments if tournament.started_at]
        self._meter = meter
        self._reading = Lock()

    @cached_property
    def entrants(self) -> dict[UUID, list[Entrant]]:
        rows = Entrant.objects.filter(tournament__in=self._ids).select_related("player")
        return _grouped((row.tournament_id, row) for row in rows)

    @cached_property
    def playoffs(self) -> dict[UUID, list[Playoff]]:
        rows = Playoff.objects.filter(tournament__in=self._started)
        return _grouped((row.tournament_id, row) for row in rows)

    @cached_property
    def rounds(self) -> dict[UUID, list[Round]]:
        rows = Round.objects.filter(tournament__in=self._started)
        return _grouped((row.tournament_id, row) for row in rows)

    @cached_property
    def current_rounds(self) -> dict[UUID, int]:
        rows = Pairing.objects.filter(tournament__in=self._started).open()
        return dict(rows.values_list("tournament").annotate(Min("round_id")))

    @cached_property
    def games(self) -> dict[int, list[_Game]]:
        """By round. Regular games with no result say nothing about the standings."""
        self._meter(self._regular_games)
        telling = Q(status__in=COUNTED) | Q(playoff__isnull=False)
        rows = Pairing.objects.filter(telling, tournament__in=self._started).values_list(
            *("round_id", "playoff_id", "status"),
            *("first__seed", "second__seed", "first_points", "second_points"),
        )
        return _grouped((row[0], _Game._make(row)) for row in rows)

    @property
    def pairings(self) -> dict[int, list[Pairing]]:
        """By round. They may take 20 MB, so threads that share a snapshot read them only once."""
        with self._reading:
            return self._pairings

    @cached_property
    def _pairings(self) -> dict[int, list[Pairing]]:
        self._meter(3 * self._regular_games)
        rows = Pairing.objects.filter(tournament__in=self._started).in_order()
        return _grouped((row.round_id, row) for row in self.with_entrants(rows))

    def with_entrants(self, pairings: Iterable[Pairing]) -> list[Pairing]:
        entrants = {entrant.pk: entrant for field in self.entrants.values() for entrant in field}
        filled = list(pairings)
        for pairing in filled:
            pairing.first, pairing.second = entrants[pairing.first_id], entrants[pairing.second_id]
        return filled

    @property
    def _regular_games(self) -> int:
        sizes = ((len(self.entrants[each.pk]), each.cycles) for each in self._started)
        return sum(size * (size - 1) // 2 * cycles for size, cycles in sizes)


class Snapshot:
    """One tournament's entrants, rounds and standings. Standings are worked out, never stored."""

    def __init__(self, tournament: Tournament, loader: _Loader | None = None) -> None:
        self.tournament = tournament
        self._loader = loader or _Loader([tournament], lambda _rows: None)
        #: Many viewers read it, so it pays to load what is personal for all of them at once.
        self.is_shared = False

    @classmethod
    def shared(cls, tournament: Tournament, meter: Meter) -> Self:
        snapshot = cls(tournament, _Loader([tournament], meter))
        snapshot.is_shared = True
        return snapshot

    @classmethod
    def many(cls, tournaments: Sequence[Tournament], meter: Meter) -> list[Self]:
        """Snapshots that share their queries."""
        loader = _Loader(tournaments, meter)
        return [cls(tournament, loader) for tournament in tournaments]

    @property
    def entrants(self) -> list[Entrant]:
        return self._loader.entrants[self.tournament.pk]

    @cached_property
    def by_seed(self) -> dict[int, Entrant]:
        return {entrant.seed: entrant for entrant in self.entrants}

    def entrant_of(self, player: Player | None) -> Entrant | None:
        return self._by_player.get(player.pk) if player else None

    @cached_property
    def _by_player(self) -> dict[UUID | None, Entrant]:
        return {entrant.player_id: entrant for entrant in self.entrants}

    @property
    def playoffs(self) -> list[Playoff]:
        """Void ones too."""
        return self._loader.playoffs[self.tournament.pk]

    @property
    def rounds(self) -> list[Round]:
        return self._loader.rounds[self.tournament.pk]

    @property
    def current_round(self) -> Round | None:
        """The first that has a game without a result."""
        round_id = self._loader.current_rounds.get(self.tournament.pk)
        return next((round for round in self.rounds if round.pk == round_id), None)

    @cached_property
    def next_games(self) -> dict[UUID, Pairing]:
        """By entrant. For a few entrants of many tournaments, use `reading.next_games`."""
        games = self.with_entrants(reading.next_games_in(self.tournament))
        latest_first = sorted(games, key=lambda game: -game.round_id)
        return {id: game for game in latest_first for id in (game.first_id, game.second_id)}

    def resting_in(self, round: Round) -> list[Entrant]:
        return [self.by_seed[seed] for seed in round.resting_seeds]

    def rounds_of(self, playoff: Playoff) -> list[Round]:
        ids = {game.round_id for game in self._games[playoff.pk]}
        return [round for round in self.rounds if round.pk in ids]

    def pairings_in(self, round: Round) -> list[Pairing]:
        """Reads those of every round. For a few rounds of many, use `with_entrants`."""
        return self._loader.pairings[round.pk]

    def with_entrants(self, pairings: Iterable[Pairing]) -> list[Pairing]:
        return self._loader.with_entrants(pairings)

    @cached_property
    def ranking(self) -> Ranking:
        status = self.tournament.status
        playoffs = [
            standings.Playoff(
                playoff.tie, self._scores(playoff), self.is_over(playoff), playoff.leavers
            )
            for playoff in self.playoffs
            if not playoff.is_void
        ]
        return Ranking(
            [entrant.entry for entrant in self.entrants],
            self._scores(None),
            regular_games_are_over=status in (TournamentStatus.PLAYOFFS, TournamentStatus.FINISHED),
            playoffs=playoffs,
            playoff_places=self.tournament.playoff_places,
        )

    @cached_property
    def standings(self) -> list[Standing]:
        tally = self.ranking.tally
        return [
            Standing(
                entrant=self.by_seed[place.seed],
                place=place,
                points=tally.points[place.seed],
                played=tally.played[place.seed],
                wins=tally.wins[place.seed],
                sonneborn_berger=tally.sonneborn_berger.get(place.seed, 0),
            )
            for place in self.ranking.places
        ]

    def is_over(self, playoff: Playoff) -> bool:
        return not any(game.status in OPEN for game in self._games[playoff.pk])

    def points_in(self, playoff: Playoff) -> list[tuple[Entrant, int]]:
        """Its entrants in seed order, with what they have scored in it so far."""
        points = Tally(self._scores(playoff)).points
        return [(self.by_seed[seed], points[seed]) for seed in playoff.seeds]

    @cached_property
    def _games(self) -> dict[int | None, list[_Game]]:
        """By playoff, and the regular ones under None."""
        games = (game for round in self.rounds for game in self._loader.games[round.pk])
        return _grouped((game.playoff_id, game) for game in games)

    def _scores(self, playoff: Playoff | None) -> list[Score]:
        games = self._games[playoff.pk if playoff else None]
        return [
            Score(g.first, g.second, g.first_points, g.second_points, g.status == "FORFEITED")
            for g in games
            if g.status in COUNTED
        ]


def _grouped(pairs: Iterable[tuple[Any, T]]) -> dict[Any, list[T]]:
    groups = defaultdict(list)
    for key, item in pairs:
        groups[key].append(item)
    return groups
