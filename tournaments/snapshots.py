"""One tournament as it stands. Standings are worked out from the results, and never stored."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self
from uuid import UUID

from django.utils.functional import cached_property

from players.models import Player
from tournaments import reading
from tournaments.loading import BareGame, Loader, Meter, grouped
from tournaments.models import COUNTED, OPEN, Entrant, Pairing, Playoff, Round, Tournament
from tournaments.pure import standings as pure
from tournaments.pure.formats import FORMATS
from tournaments.pure.standings import Place, Ranking
from tournaments.pure.state import State
from tournaments.pure.tally import Score, Tally


@dataclass(frozen=True)
class Standing:
    entrant: Entrant
    place: Place
    points: int
    played: int
    wins: int
    sonneborn_berger: float
    #: None outside a Swiss.
    buchholz: int | None
    #: Filled in by `clubs.standings`.
    club_rank: int | None = None


class Snapshot:
    """One tournament's entrants, rounds and standings."""

    def __init__(self, tournament: Tournament, loader: Loader | None = None) -> None:
        self.tournament = tournament
        self._loader = loader or Loader([tournament], lambda _rows: None)
        #: Many viewers read it, so it pays to load what is personal for all of them at once.
        self.is_shared = False

    @classmethod
    def shared(cls, tournament: Tournament, meter: Meter) -> Self:
        snapshot = cls(tournament, Loader([tournament], meter))
        snapshot.is_shared = True
        return snapshot

    @classmethod
    def many(cls, tournaments: Sequence[Tournament], meter: Meter) -> list[Self]:
        """Snapshots that share their queries."""
        loader = Loader(tournaments, meter)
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
        """Void ones too, and the ties of a knock-out."""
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
        latest_first = sorted(games, key=reading.urgency, reverse=True)
        return {each.pk: game for game in latest_first for each in game.entrants}

    @property
    def has_room_for_latecomer(self) -> bool:
        return self.has_place_for_latecomer and len(self.entrants) < self.tournament.max_entrants

    @property
    def has_place_for_latecomer(self) -> bool:
        """It has started, and its format has a place for one, whatever the cap."""
        tournament = self.tournament
        if not tournament.started_at or tournament.is_over or tournament.regular_games_are_over:
            return False
        if tournament.is_swiss:
            return len(self.rounds) < (tournament.planned_rounds or 0)
        return bool(odd_groups(self.entrants))

    def resting_in(self, round: Round) -> list[Entrant]:
        return [self.by_seed[seed] for seed in round.resting_seeds if seed in self.by_seed]

    def rounds_of(self, playoff: Playoff) -> list[Round]:
        ids = {game.round_id for game in self._games[playoff.pk]}
        return [round for round in self.rounds if round.pk in ids]

    def pairings_in(self, round: Round) -> list[Pairing]:
        """Reads those of every round. For a few rounds of many, use `with_entrants`."""
        return self._loader.pairings[round.pk]

    def spend(self, rows: int) -> None:
        """Before work as large as reading this many rows."""
        self._loader.meter(rows)

    def with_entrants(self, pairings: Iterable[Pairing]) -> list[Pairing]:
        return self._loader.with_entrants(pairings)

    @cached_property
    def state(self) -> State:
        """What the format is asked about."""
        tournament = self.tournament
        return State(
            plan=tournament.plan,
            entries=[entrant.entry for entrant in self.entrants],
            scores=self._scores(None),
            rests=[round.resting_seeds for round in self.rounds if round.is_regular],
            # Nothing is played off after a cancellation, but a bracket still shows who got how far.
            regular_games_are_over=tournament.regular_games_are_over
            and (tournament.is_in_knockout or not tournament.is_cancelled),
            playoffs=[self._drawn[each.pk] for each in self.playoffs if not each.is_void],
            line_up=tournament.line_up,
        )

    @cached_property
    def ranking(self) -> Ranking:
        return FORMATS[self.tournament.format].rank(self.state)

    def standing_playoffs(self, *, may_restore: bool) -> tuple[Ranking, list[Playoff]]:
        """The ranking and its playoffs. With `may_restore`, void ones whose ties are back too."""
        latest_first = reversed(self.playoffs) if may_restore else ()
        void = [self._drawn[each.pk] for each in latest_first if each.is_void]
        state = replace(self.state, playoffs=[*self.state.playoffs, *void])
        ranking = FORMATS[self.tournament.format].rank(state)
        valid = set(ranking.valid_playoffs)
        return ranking, [each for each in self.playoffs if self._drawn[each.pk] in valid]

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
                buchholz=tally.buchholz[place.seed] if self.tournament.is_swiss else None,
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
    def _drawn(self) -> dict[int, pure.Playoff]:
        """By id. A void one is as it would be if it stood."""
        unwritten = {game[1] for round in self.rounds for game in round.unwritten or ()}
        drawn = {}
        for playoff in self.playoffs:
            games = self._games[playoff.pk]
            scores = [game.score for game in games if game.score]
            is_over = len(scores) == len(games) and playoff.pk not in unwritten
            drawn[playoff.pk] = pure.Playoff(
                playoff.tie, scores, is_over, playoff.leavers, playoff.pk, playoff.is_void
            )
        return drawn

    @cached_property
    def _games(self) -> dict[int | None, list[BareGame]]:
        """By playoff, and the regular ones under None."""
        games = (game for round in self.rounds for game in self._loader.games[round.pk])
        return grouped((game.playoff_id, game) for game in games)

    def _scores(self, playoff: Playoff | None) -> list[Score]:
        games = self._games[playoff.pk if playoff else None]
        return [game.score for game in games if game.score and game.status in COUNTED]


def odd_groups(field: Iterable[Entrant]) -> list[int | None]:
    """Those in which someone rests. A round robin with no groups is the group None."""
    sizes = Counter(entrant.group for entrant in field)
    return [group for group, size in sizes.items() if size % 2]
