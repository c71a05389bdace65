"""Rounds, standings and playoffs, in the shape that pages and printouts show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import itemgetter
from typing import Any
from uuid import UUID

from tournaments import clubs
from tournaments.explanations import explain
from tournaments.models import Entrant, Pairing, Round
from tournaments.pure.standings import FINAL, THIRD_PLACE
from tournaments.snapshots import Snapshot, Standing
from tournaments.wording import group_name, listed, round_title, tie_name

Row = tuple[Standing, str | None]


@dataclass(frozen=True)
class ShownRound:
    number: int
    title: str
    pairings: Sequence[Pairing]
    resting: Sequence[Entrant]
    excused: Sequence[Entrant] = ()
    #: What a rest scores, which is nothing outside a Swiss.
    rest_points: int = 0
    #: By pairing: its group, or whether it is the final or for third place.
    headings: Mapping[UUID, str] = field(default_factory=dict)

    @property
    def sections(self) -> list[tuple[str | None, list[Pairing]]]:
        runs = groupby(self.pairings, lambda pairing: self.headings.get(pairing.pk))
        return [(heading, list(pairings)) for heading, pairings in runs]

    @property
    def has_large_tables(self) -> bool:
        return any(len(pairing.seating) > 2 for pairing in self.pairings)

    @property
    def excused_names(self) -> str:
        return listed(self.excused)

    @property
    def resting_names(self) -> str:
        return listed(self.resting)

    @property
    def is_void(self) -> bool:
        return all(pairing.is_void for pairing in self.pairings)

    @property
    def open_pairings(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.is_open]


def shown_rounds(snapshot: Snapshot, rounds: Sequence[Round]) -> list[ShownRound]:
    by_round: dict[int, list[Pairing]] = {round.pk: [] for round in rounds}
    for pairing in snapshot.with_entrants(Pairing.objects.filter(round__in=rounds).in_order()):
        by_round[pairing.round_id].append(pairing)
    tournament = snapshot.tournament
    return [
        ShownRound(
            round.number,
            round_title(round, tournament),
            by_round[round.pk],
            snapshot.resting_in(round),
            _excused(snapshot, round),
            tournament.plan.max_points if tournament.is_swiss and round.is_regular else 0,
            _headings(snapshot, round, by_round[round.pk]),
        )
        for round in rounds
    ]


def _excused(snapshot: Snapshot, round: Round) -> list[Entrant]:
    if not (snapshot.tournament.is_swiss and round.is_regular):
        return []
    return [each for each in snapshot.entrants if round.number in each.excused_rounds]


def _headings(snapshot: Snapshot, round: Round, pairings: Sequence[Pairing]) -> dict[UUID, str]:
    if not round.is_knockout:
        return {game.pk: group_name(game.first.group) for game in pairings if game.first.group}
    last = (each for each in snapshot.playoffs if each.slot in (FINAL, THIRD_PLACE))
    names: dict[int | None, str] = {each.pk: tie_name(each.slot) for each in last}
    return {game.pk: names[game.playoff_id] for game in pairings if game.playoff_id in names}


@dataclass(frozen=True)
class ShownTable:
    #: None for the whole field.
    title: str | None
    rows: Sequence[Row]
    #: The last who goes on to the finals, as it stands.
    cut: Entrant | None = None


def shown_standings(snapshot: Snapshot, club: str | None = None) -> list[Row]:
    return [(standing, explain(standing)) for standing in clubs.standings(snapshot, club)]


def shown_tables(snapshot: Snapshot, club: str | None = None) -> list[ShownTable]:
    """The whole field's, or each group's. Once there are finals, the groups' follow the field's."""
    tournament = snapshot.tournament
    if club or not tournament.finalists:
        return [ShownTable(None, shown_standings(snapshot, club))]
    groups = [_group(snapshot, number + 1) for number in range(tournament.groups or 0)]
    if tournament.is_in_knockout:
        return [ShownTable(None, shown_standings(snapshot)), *groups]
    return groups or [_with_cut(None, shown_standings(snapshot), tournament.finalists)]


def _group(snapshot: Snapshot, number: int) -> ShownTable:
    def in_the_group(row: Standing) -> Standing:
        place = replace(row.place, rank=row.place.table_rank, table_rank=None, last_tie=None)
        return replace(row, place=place)

    own = [in_the_group(row) for row in snapshot.standings if row.entrant.group == number]
    own.sort(key=lambda row: (not row.place.rank, row.place.rank or 0))
    rows = [(row, explain(row)) for row in own]
    return _with_cut(group_name(number), rows, snapshot.tournament.finalists or 0)


def _with_cut(title: str | None, rows: Sequence[Row], finalists: int) -> ShownTable:
    able = [row.entrant for row, _why in rows if not row.entrant.entry.has_left][:finalists]
    return ShownTable(title, rows, able[-1] if able else None)


def shown_playoffs(snapshot: Snapshot) -> list[dict[str, Any]]:
    """Those for places in a table, as a bracket shows its own. Those that count come first."""
    playoffs = [playoff for playoff in snapshot.playoffs if not playoff.slot]
    ranks = {place.seed: place.table_rank or place.rank or 0 for place in snapshot.ranking.places}
    games = snapshot.tournament.pairings.filter(playoff__in=playoffs).select_related("round")
    pairings = snapshot.with_entrants(games.in_order())
    shown = [
        {
            "stage": playoff.stage,
            "is_void": playoff.is_void,
            "group": snapshot.by_seed[playoff.seeds[0]].group or 0,
            "rank": min(ranks[seed] for seed in playoff.seeds),
            "is_over": snapshot.is_over(playoff),
            "scores": sorted(snapshot.points_in(playoff), key=lambda score: -score[1]),
            "pairings": [pairing for pairing in pairings if pairing.playoff_id == playoff.pk],
        }
        for playoff in playoffs
    ]
    return sorted(shown, key=itemgetter("is_void", "group", "rank"))
