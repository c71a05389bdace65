"""Writes schedules down as rounds and pairings."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby

from django.utils.translation import gettext_lazy as _

from foundation import statements, steps
from foundation.rates import Quota, Rate
from tournaments import schedule_rows
from tournaments.changes import Change
from tournaments.models import Entrant, Pairing, PairingStatus, Playoff, Round
from tournaments.pure.schedule import ScheduledRound, round_robin
from tournaments.pure.standings import Tie
from tournaments.services import matches

# A game takes half a kilobyte, and the largest tournament has 32,512.
DRAWN_GAMES = Rate("DRAWN_GAMES", _("games drawn for one organiser"), 100_000, 24 * 3600)
UNPLAYED_GAMES = Quota("UNPLAYED_GAMES", _("unplayed games for one organiser"), 100_000)
_UNPLAYED = (PairingStatus.PENDING, PairingStatus.VOID)


def schedule_regular_rounds(change: Change, field: Sequence[Entrant]) -> None:
    tournament = change.tournament
    games = len(field) * (len(field) - 1) // 2 * tournament.cycles
    theirs = Pairing.objects.filter(tournament__organiser=tournament.organiser_id)
    UNPLAYED_GAMES.check(theirs.filter(status__in=_UNPLAYED, version=0).count, more=games)
    DRAWN_GAMES.use(tournament.organiser_id, games)
    _schedule(change, {None: [entrant.seed for entrant in field]}, stage=0)


def schedule_playoffs(change: Change, ties: Sequence[Tie]) -> None:
    tournament = change.tournament
    games = sum(len(t.seeds) * (len(t.seeds) - 1) // 2 * tournament.cycles for t in ties)
    if change.actor and games > steps.ROWS:  # corrections could draw them again and again
        DRAWN_GAMES.use(tournament.organiser_id, games)
    for stage in sorted({tie.stage for tie in ties}):
        playoffs = Playoff.objects.bulk_create(
            Playoff(tournament=tournament, stage=stage, seeds=list(tie.seeds))
            for tie in ties
            if tie.stage == stage
        )
        _schedule(change, {playoff.pk: playoff.seeds for playoff in playoffs}, stage=stage)


def void_playoff(playoff: Playoff) -> None:
    """Make a playoff void. Others that share its rounds go on."""
    playoff.is_void = True
    playoff.save(update_fields=["is_void"])
    matches.make_void(playoff.pairings.all())
    rounds = list(Round.objects.filter(pk__in=playoff.pairings.values("round")))
    for round in rounds:
        round.resting_seeds = [seed for seed in round.resting_seeds if seed not in playoff.seeds]
    Round.objects.bulk_update(rounds, ["resting_seeds"])


def _schedule(change: Change, fields: Mapping[int | None, Sequence[int]], *, stage: int) -> None:
    """A round robin for each playoff's seeds, side by side, so that no group waits for another."""
    tournament = change.tournament
    slots: dict[tuple[int, int], dict[int | None, ScheduledRound[int]]] = defaultdict(dict)
    for playoff, seeds in fields.items():
        schedule = round_robin(seeds, tournament.cycles)
        for cycle, in_cycle in groupby(schedule, lambda round: round.cycle):
            for index, round in enumerate(in_cycle):
                slots[cycle, index][playoff] = round
    rounds = [
        Round(
            tournament=tournament,
            number=number,
            cycle=slot[0],
            playoff_stage=stage,
            resting_seeds=[round.resting for round in slots[slot].values() if round.resting],
            unwritten=[(id, *pair) for id, round in slots[slot].items() for pair in round.pairs],
        )
        for number, slot in enumerate(sorted(slots), start=tournament.rounds.count() + 1)
    ]
    statements.insert_many(rounds)
    if len(schedule_rows.first_rounds(rounds)) == len(rounds):
        while schedule_rows.write_some(tournament):
            pass
    else:
        change.set(has_rows_to_write=True)
