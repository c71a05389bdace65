"""Writes schedules down as rounds and pairings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from tournaments.models import Entrant, Pairing, Playoff, Round, Tournament
from tournaments.pure.schedule import Draw, round_robin
from tournaments.pure.standings import Tie
from tournaments.services import matches


def draw_regular_rounds(tournament: Tournament, field: Sequence[Entrant]) -> None:
    _draw(tournament, {None: field}, stage=0)


def draw_playoffs(
    tournament: Tournament, ties: Sequence[Tie], by_seed: Mapping[int, Entrant]
) -> None:
    for stage in sorted({tie.stage for tie in ties}):
        playoffs = Playoff.objects.bulk_create(
            Playoff(tournament=tournament, stage=stage, seeds=list(tie.seeds))
            for tie in ties
            if tie.stage == stage
        )
        _draw(tournament, {p: [by_seed[seed] for seed in p.seeds] for p in playoffs}, stage=stage)


def strike_out(playoff: Playoff) -> None:
    """Make a playoff void. Others that share its rounds go on."""
    playoff.is_void = True
    playoff.save(update_fields=["is_void"])
    matches.make_void(playoff.pairings.all())
    rounds = list(Round.objects.filter(pk__in=playoff.pairings.values("round")))
    for round in rounds:
        round.resting_seeds = [seed for seed in round.resting_seeds if seed not in playoff.seeds]
    Round.objects.bulk_update(rounds, ["resting_seeds"])


def _draw(
    tournament: Tournament, fields: Mapping[Playoff | None, Sequence[Entrant]], *, stage: int
) -> None:
    """A round robin for each field, side by side, so that one group need not wait for another."""
    slots: dict[tuple[int, int], dict[Playoff | None, Draw[Entrant]]] = defaultdict(dict)
    for playoff, field in fields.items():
        for cycle, draws in groupby(round_robin(field, tournament.cycles), lambda draw: draw.cycle):
            for index, draw in enumerate(draws):
                slots[cycle, index][playoff] = draw
    rounds, pairings = [], []
    for number, slot in enumerate(sorted(slots), start=tournament.rounds.count() + 1):
        round = Round(tournament=tournament, number=number, cycle=slot[0], playoff_stage=stage)
        round.resting_seeds = [draw.resting.seed for draw in slots[slot].values() if draw.resting]
        rounds.append(round)
        games = [(playoff, *pair) for playoff, draw in slots[slot].items() for pair in draw.pairs]
        pairings += [
            Pairing(
                tournament_id=tournament.pk,
                round=round,
                table=table,
                playoff=playoff,
                first_id=first.pk,
                second_id=second.pk,
            )
            for table, (playoff, first, second) in enumerate(games, start=1)
        ]
    Round.objects.bulk_create(rounds)
    Pairing.objects.bulk_create(pairings, batch_size=500)
