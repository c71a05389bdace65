"""Fits each format's settings to an organiser's field, game sets and time, and recommends one."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import count

from tournaments.pure import plans
from tournaments.pure.estimates import Estimate, estimate
from tournaments.pure.formats.swiss import table_sizes
from tournaments.pure.plans import Plan, most_swiss_rounds

#: With no limit on time, a round robin is still recommended only up to this many.
LARGEST_USUAL_ROUND_ROBIN = 10
_GROUP_SIZES, _USUAL_GROUP_SIZE = range(3, 9), 5
#: Spare time buys a Swiss at most this many rounds more than usual.
_EXTRA_ROUNDS = 2


class FormatKind(StrEnum):
    ROUND_ROBIN = "ROUND_ROBIN"
    GROUPS_AND_FINALS = "GROUPS_AND_FINALS"
    SWISS = "SWISS"
    SWISS_AND_FINALS = "SWISS_AND_FINALS"
    KNOCKOUT = "KNOCKOUT"
    TABLES_OF_THREE = "TABLES_OF_THREE"
    TABLES_OF_FOUR = "TABLES_OF_FOUR"


@dataclass(frozen=True, kw_only=True)
class Occasion:
    entrants: int
    #: None for as many, and as long, as it takes.
    sets: int | None = None
    minutes: int | None = None
    #: The game's.
    game_minutes: int
    cycles: int = 1
    seat_counts: Collection[int] = (2,)


@dataclass(frozen=True)
class Option:
    kind: FormatKind
    plan: Plan
    estimate: Estimate
    minutes: int
    fits: bool
    is_recommended: bool = False


def options(occasion: Occasion) -> list[Option]:
    """One for each format that the game and the field allow. Empty if the field is too small."""
    fitted = [_fitted(kind, each, occasion) for kind, each in _settings(occasion).items() if each]
    best = _recommended(fitted, occasion) if fitted else None
    return [replace(option, is_recommended=option is best) for option in fitted]


def _fitted(kind: FormatKind, settings: list[Plan], occasion: Occasion) -> Option:
    """With no limit on time, the usual settings. If none fit, the shortest."""

    def option(plan: Plan) -> Option:
        counts = estimate(plan, occasion.entrants)
        minutes = counts.minutes(occasion.game_minutes, occasion.sets)
        return Option(kind, plan, counts, minutes, minutes <= (occasion.minutes or minutes))

    if occasion.minutes is None:
        return option(settings[0])
    tried = [option(plan) for plan in settings]
    if fitting := [each for each in tried if each.fits]:
        # A game asks for its cycles to even the first move out, so they are the last to go.
        return max(fitting, key=lambda each: (each.plan.cycles, each.estimate.fewest_games))
    return min(tried, key=lambda each: each.minutes)


def _recommended(fitted: list[Option], occasion: Occasion) -> Option:
    """A round robin if it fits. Otherwise the one in which everyone is sure of the most games."""
    fitting = [each for each in fitted if each.fits]
    if not fitting:
        return min(fitted, key=lambda each: each.minutes)
    if fitting[0].kind is FormatKind.ROUND_ROBIN:
        if occasion.minutes or occasion.entrants <= LARGEST_USUAL_ROUND_ROBIN:
            return fitting[0]
        del fitting[0]
    return max(fitting, key=lambda each: (each.estimate.fewest_games, -each.minutes))


def _settings(occasion: Occasion) -> dict[FormatKind, list[Plan]]:
    """Those worth trying for each format, the usual ones first."""
    entrants = occasion.entrants
    usual = Plan(cycles=occasion.cycles, seat_counts=occasion.seat_counts)
    of_two = [replace(usual, cycles=cycles) for cycles in range(occasion.cycles, 0, -1)]
    if 2 not in occasion.seat_counts:
        of_two = []
    round_robins = of_two if entrants <= usual.most_entrants else []
    return {
        FormatKind.ROUND_ROBIN: round_robins,
        FormatKind.GROUPS_AND_FINALS: [
            replace(plan, groups=groups, finalists=finalists)
            for plan in round_robins
            for groups in _group_counts(entrants)
            for finalists in (2, 1)
        ],
        FormatKind.SWISS: list(_swisses(usual, entrants, table_size=2)),
        FormatKind.SWISS_AND_FINALS: [
            replace(swiss, finalists=finalists)
            for plan in of_two
            for swiss in _swisses(plan, entrants, table_size=2)
            for finalists, smallest_field in ((8, 32), (4, 8), (2, 4))
            if entrants >= smallest_field
        ],
        FormatKind.KNOCKOUT: [replace(plan, format=plans.KNOCKOUT) for plan in of_two],
        FormatKind.TABLES_OF_THREE: list(_swisses(usual, entrants, table_size=3)),
        FormatKind.TABLES_OF_FOUR: list(_swisses(usual, entrants, table_size=4)),
    }


def _group_counts(entrants: int) -> list[int]:
    """Powers of two, so that the finals have no byes."""
    counts = [n for n in (2, 4, 8, 16, 32) if entrants // n in _GROUP_SIZES]
    return sorted(counts, key=lambda n: abs(entrants / n - _USUAL_GROUP_SIZE))


def _swisses(usual: Plan, entrants: int, *, table_size: int) -> Iterator[Plan]:
    plan = replace(usual, format=plans.SWISS, table_size=table_size)
    if table_size not in plan.seat_counts or table_size not in table_sizes(entrants, plan):
        return
    # With fewer rounds, more than a table of entrants can end without a loss.
    enough = next(rounds for rounds in count(1) if table_size ** (rounds + 1) >= entrants)
    rounds = plan.rounds_for(entrants)
    fewest = min(rounds, max(3, enough))
    most = min(rounds + _EXTRA_ROUNDS, most_swiss_rounds(entrants))
    for each in dict.fromkeys((rounds, *range(fewest, most + 1))):
        yield replace(plan, swiss_rounds=each)
