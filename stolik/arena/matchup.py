"""How one level of bot fares at a table of another, in any game."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import median
from time import process_time
from typing import Any

from stolik.arena import figures
from stolik.arena.contests import DEFAULT_GAMES, Stopwatch, dice, one_of
from stolik.bots import choose_move
from stolik.endings import Result
from stolik.game import AnyGame
from stolik.house_rules import HouseRules
from stolik.levels import Level
from stolik.moves import History

#: The yardstick: any legal move. It is no level, and plays only here.
RANDOM = "RANDOM"

_SCORES = {Result.WON: 100, Result.DRAWN: 50, Result.LOST: 0}


@dataclass(frozen=True)
class Finished:
    #: Where the bot under test sat. Seat 0 moves first.
    seat: int
    result: Result
    details: dict[str, Any]
    moves: list[str]
    stopwatch: Stopwatch

    def as_json(self) -> dict[str, Any]:
        return {"seat": self.seat, "result": self.result, **self.details, "moves": self.moves}


@dataclass(frozen=True, kw_only=True)
class Matchup:
    """The bot under test takes each seat in turn, and every game has a new deal."""

    game: type[AnyGame]
    rules: HouseRules
    #: Each is a level, or `RANDOM`.
    level: str
    against: str
    seats: int = 2
    games: int
    seed: int = 0
    forget: Callable[[], None] | None = None

    def play(self, number: int) -> Finished:
        deal, rng = dice(self.seed, number, "deal"), dice(self.seed, number, "moves")
        game = self.game.deal(self.rules, seats=self.seats, first_seat=0, rng=deal)
        seat, stopwatch = number % self.seats, Stopwatch()
        history: list[tuple[int, str]] = []
        while not (results := game.results):
            mover = game.to_move[0]
            if mover == seat:
                with stopwatch.timing(self.forget):
                    move = _move(game, mover, self.level, history, rng)
            else:
                move = _move(game, mover, self.against, history, rng)
            history.append((mover, str(game.read(mover, str(move), rng))))
            game = game.play(*history[-1])
        moves = [notation for _seat, notation in history]
        return Finished(seat, results[seat], self.details(game), moves, stopwatch)

    def details(self, end: AnyGame) -> dict[str, Any]:
        """What `--json` says of a game, beside its moves."""
        return {"winner": end.outcome and end.outcome.winner}

    def summary(self, games: Sequence[Finished]) -> dict[str, str]:
        results = [game.result for game in games]
        return {
            "Games": str(len(games)),
            **{each.title(): figures.share(results.count(each), len(games)) for each in Result},
            "Score": figures.mean([_SCORES[result] for result in results], unit="%"),
            "Median moves": f"{median(len(game.moves) for game in games):g}",
            "CPU time a move": figures.cost([game.stopwatch for game in games]),
        }


def add_matchup_options(parser: ArgumentParser, game: type[AnyGame]) -> None:
    add, fewest = parser.add_argument, game.seat_counts[0]
    add("--level", **one_of([*Level, RANDOM], Level.HARD, "the bot under test"))
    add("--against", **one_of([*Level, RANDOM], Level.MEDIUM, "all the other seats"))
    add("--seats", type=int, choices=game.seat_counts, default=fewest, help=f"default: {fewest}")


def matchup_options(options: Namespace) -> dict[str, Any]:
    """Arguments for `Matchup`."""
    given = {name: getattr(options, name) for name in ("level", "against", "seats", "seed")}
    return {**given, "games": options.games or DEFAULT_GAMES}


def _move(game: AnyGame, seat: int, level: str, history: History, rng: Random) -> Any:
    if level == RANDOM:
        return rng.choice(game.legal_moves(seat))
    return choose_move(game, seat, Level(level), history, rng, process_time)
