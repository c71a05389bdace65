"""How one level of Kod bot fares at a table of another."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

from games.arena import figures
from games.arena.running import Stopwatch, dice
from games.bots import Level, choose_move
from games.rules.kod import Kod, KodRules


@dataclass(frozen=True)
class Played:
    #: Where the bot under test sat. Seat 0 moves first.
    seat: int
    winner: int | None
    cards: list[str]
    moves: list[str]
    stopwatch: Stopwatch

    def as_json(self) -> dict[str, Any]:
        return {"seat": self.seat, "winner": self.winner, "cards": self.cards, "moves": self.moves}


@dataclass(frozen=True, kw_only=True)
class Table:
    """The bot under test takes each seat in turn, and every game has a new deal."""

    rules: KodRules
    level: Level
    against: Level
    seats: int = 2
    games: int
    seed: int = 0
    cold: bool = False

    def play(self, number: int) -> Played:
        deal, rng = dice(self.seed, number, "deal"), dice(self.seed, number, "moves")
        game = Kod.deal(self.rules, seats=self.seats, first_seat=0, rng=deal)
        seat, stopwatch = number % self.seats, Stopwatch(self.cold)
        history: list[tuple[int, str]] = []
        while not game.outcome:
            mover, view = game.turn, game.view(game.turn)
            if mover == seat:
                with stopwatch.timing():
                    move = choose_move(Kod.name, self.level, view, history, rng)
            else:
                move = choose_move(Kod.name, self.against, view, history, rng)
            history.append((mover, str(move)))
            game = game.play(*history[-1])
        moves = [notation for _seat, notation in history]
        return Played(seat, game.outcome.winner, list(map(str, game.cards)), moves, stopwatch)

    def summary(self, results: Sequence[Played]) -> dict[str, str]:
        games = len(results)
        won = sum(result.winner == result.seat for result in results)
        drawn = sum(result.winner is None for result in results)
        scores = [100] * won + [50] * drawn + [0] * (games - won - drawn)
        return {
            "Games": str(games),
            "Won": figures.share(won, games),
            "Drawn": figures.share(drawn, games),
            "Lost": figures.share(games - won - drawn, games),
            "Score": figures.mean(scores, unit="%"),
            "Median moves": f"{median(len(result.moves) for result in results):g}",
            "CPU time a move": figures.cost([result.stopwatch for result in results]),
        }
