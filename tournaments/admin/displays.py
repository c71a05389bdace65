"""Rounds, standings and playoffs, in the shape that pages and printouts show."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from tournaments import clubs
from tournaments.explanations import explain
from tournaments.models import Entrant, Pairing, Round
from tournaments.snapshots import Snapshot, Standing
from tournaments.wording import listed, round_title


@dataclass(frozen=True)
class ShownRound:
    number: int
    title: str
    pairings: Sequence[Pairing]
    resting: Sequence[Entrant]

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
    return [
        ShownRound(
            round.number,
            round_title(round, snapshot.tournament),
            by_round[round.pk],
            snapshot.resting_in(round),
        )
        for round in rounds
    ]


def shown_standings(
    snapshot: Snapshot, club: str | None = None
) -> list[tuple[Standing, str | None]]:
    return [(standing, explain(standing)) for standing in clubs.standings(snapshot, club)]


def shown_playoffs(snapshot: Snapshot) -> list[dict[str, Any]]:
    """Those that count come first."""
    ranks = {place.seed: place.rank or 0 for place in snapshot.ranking.places}
    games = snapshot.tournament.pairings.filter(playoff__in=snapshot.playoffs).select_related(
        "round"
    )
    pairings = snapshot.with_entrants(games.in_order())
    shown = [
        {
            "stage": playoff.stage,
            "is_void": playoff.is_void,
            "rank": min(ranks[seed] for seed in playoff.seeds),
            "is_over": snapshot.is_over(playoff),
            "scores": sorted(snapshot.points_in(playoff), key=lambda score: -score[1]),
            "pairings": [pairing for pairing in pairings if pairing.playoff_id == playoff.pk],
        }
        for playoff in snapshot.playoffs
    ]
    return sorted(shown, key=itemgetter("is_void", "rank"))
