"""How many shots a shooter needs to sink a fleet."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any

import numpy as np

from stolik import Level
from stolik.arena import Stopwatch, dice, figures
from stolik.grid import Cell
from stolik_flotylla.arena.placings import Placing, draw_fleet
from stolik_flotylla.bot import choose_move
from stolik_flotylla.bot.berths import SIDES
from stolik_flotylla.bot.evidence import Evidence
from stolik_flotylla.bot.explanations import explain
from stolik_flotylla.bot.odds import Habit, odds
from stolik_flotylla.bot.placing import SIDE_BIAS
from stolik_flotylla.bot.shooting import best_cell, plan_shot
from stolik_flotylla.rules import Fire, Fleet, Flotylla, FlotyllaRules, FlotyllaView, PlaceFleet

#: The yardstick for placing. It is no level: it only plays here.
COUNTING = "COUNTING"


@dataclass(frozen=True)
class Sinking:
    shots: list[str]
    stopwatch: Stopwatch

    def as_json(self) -> dict[str, Any]:
        return {"shots": self.shots}


@dataclass(frozen=True, kw_only=True)
class Shootout:
    rules: FlotyllaRules
    #: A level, or `COUNTING`.
    shooter: str
    #: Whether the shooter knows how HARD places its fleets.
    informed: bool = False
    #: A way to draw each game's fleet, or the fleets themselves.
    fleets: Placing | Sequence[PlaceFleet] = Placing.RANDOM
    games: int
    seed: int = 0
    cold: bool = False

    def play(self, number: int) -> Sinking:
        fleet, rng = self._fleet(number), dice(self.seed, number, "shots")
        # The shooter's own fleet would show the target if it were the same one.
        own = PlaceFleet().settled(self.rules, dice(self.seed, number, "own fleet"))
        game = Flotylla.deal(self.rules, first_seat=0).play(0, own).play(1, PlaceFleet(fleet))
        history, stopwatch = [(0, str(own)), (1, "fleet")], Stopwatch()
        while not game.outcome:
            view = game.view(0)
            with stopwatch.timing(explain.cache_clear if self.cold else None):
                shot = self._shot(view, history, rng)
            game = replace(game.play(0, shot), turn=0)  # the other side never fires
            history.append((0, shot))
        return Sinking([shot for _seat, shot in history[2:]], stopwatch)

    def summary(self, results: Sequence[Sinking]) -> dict[str, str]:
        shots = [len(result.shots) for result in results]
        return {
            "Fleets": str(len(results)),
            "Shots to sink one": figures.mean(shots),
            "Fewest and most": f"{min(shots)} and {max(shots)}",
            "CPU time a move": figures.cost([result.stopwatch for result in results]),
        }

    def _fleet(self, number: int) -> Fleet | None:
        rng = dice(self.seed, number, "fleet")
        if isinstance(self.fleets, Placing):
            return draw_fleet(self.fleets, self.rules, rng)
        return self.fleets[number].settled(self.rules, rng).fleet

    def _shot(self, view: FlotyllaView, history: list[tuple[int, str]], rng: Random) -> str:
        habit = Habit(share=1, side_bias=SIDE_BIAS if self.informed else 1)
        if self.shooter == COUNTING:
            return str(Fire(_count_placements(Evidence.seen_in(view), habit, rng)))
        if self.informed:
            return str(Fire(plan_shot(Evidence.seen_in(view), rng, (habit,))))
        return str(choose_move(Level(self.shooter), view, history, rng))


def _count_placements(evidence: Evidence, habit: Habit, rng: Random) -> Cell:
    """Finish a wounded ship, or else fire where the most berths of the other ships cross."""
    chances = odds(evidence, (habit,))
    if chances.wounded > 0.5:
        return best_cell(chances.hit, rng, toss_up=1e-6)
    liking = np.power(habit.side_bias, SIDES)[evidence.untouched]
    counts = (chances.unhit @ chances.of_size * liking) @ chances.covers
    return best_cell(counts, rng, toss_up=1e-3)
