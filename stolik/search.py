"""Monte Carlo tree search, for any game that has no secrets or can guess at them.

Each playout starts from a new guess with new dice, and the tree holds moves, not positions. So
the search learns nothing of the real secrets or of the dice to come.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import log, sqrt
from random import Random
from typing import Any

from stolik.chance import new_seed
from stolik.endings import Result
from stolik.game import AnyGame
from stolik.levels import Level

#: The work for one move. Making a move in thought costs 1, and so does listing `_LISTED` moves.
WORK = {Level.EASY: 150, Level.MEDIUM: 1_000, Level.HARD: 10_000}
_LISTED = 16
#: A playout that gets this long counts as a draw.
_LONGEST_PLAYOUT = 250
_EXPLORATION = 0.7
_REWARDS = {Result.WON: 1.0, Result.DRAWN: 0.5, Result.LOST: 0.0}


class _Node:
    """A move by a seat, and what came of it for that seat."""

    __slots__ = ("children", "offers", "reward", "seat", "visits")

    def __init__(self, seat: int) -> None:
        self.seat, self.reward, self.visits = seat, 0.0, 0
        #: How often it was legal, which under chance or secrets is not every time.
        self.offers = 1
        self.children: dict[tuple[int, Any], _Node] = {}

    def promise(self) -> float:
        return self.reward / self.visits + _EXPLORATION * sqrt(log(self.offers) / self.visits)


def search(
    game: AnyGame, seat: int, level: Level, rng: Random, has_time: Callable[[], bool]
) -> Any:
    """The best move found for a seat that is to move."""
    legal = game.legal_moves(seat)
    thinking = _Search(seat, rng, WORK[level], has_time)
    while len(legal) > 1 and thinking.may_go_on() and (guess := game.guess(seat, rng)):
        thinking.play_out(replace(guess, seed=new_seed(rng)))
    tried = {move: node for move in legal if (node := thinking.root.children.get((seat, move)))}
    if not tried:
        return rng.choice(legal)
    return max(tried, key=lambda move: (tried[move].visits, tried[move].reward))


class _Search:
    def __init__(self, seat: int, rng: Random, work: float, has_time: Callable[[], bool]) -> None:
        self.root, self._rng, self._work, self._has_time = _Node(seat), rng, work, has_time

    def may_go_on(self) -> bool:
        return self._work > 0 and self._has_time()

    def play_out(self, game: AnyGame) -> None:
        path, seat = [self.root], self.root.seat
        while True:
            move, node = self._descend(path[-1], seat, self._listed(game, seat))
            game = game.advance(seat, move)
            path.append(node)
            if game.outcome or not node.visits:
                break
            seat = game.to_move[0]
        for step in range(_LONGEST_PLAYOUT):
            if game.outcome or (step % 8 == 7 and not self._has_time()):
                break
            seat = game.to_move[0]
            game = game.advance(seat, self._rng.choice(self._listed(game, seat)))
        results = game.results
        for node in path:
            node.visits += 1
            node.reward += _REWARDS[results[node.seat] if results else Result.DRAWN]

    def _listed(self, game: AnyGame, seat: int) -> Sequence[Any]:
        moves = game.legal_moves(seat)
        self._work -= 1 + len(moves) / _LISTED
        return moves

    def _descend(self, parent: _Node, seat: int, moves: Sequence[Any]) -> tuple[Any, _Node]:
        known = {move: node for move in moves if (node := parent.children.get((seat, move)))}
        for node in known.values():
            node.offers += 1
        if untried := [move for move in moves if move not in known]:
            move = self._rng.choice(untried)
            return move, parent.children.setdefault((seat, move), _Node(seat))
        return max(known.items(), key=lambda tried: tried[1].promise())
