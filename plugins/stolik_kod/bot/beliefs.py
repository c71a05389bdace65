"""Which cards the opponents probably hold, going by how they have played."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple, Self

import numpy as np

from stolik import History
from stolik_kod.bot.bitboards import Floats
from stolik_kod.bot.goals import Goals
from stolik_kod.bot.positions import Positions
from stolik_kod.bot.turn import Turn
from stolik_kod.rules import Board, Card, Kod, KodRules, KodView, make_move
from stolik_kod.rules.turns import Ban

#: How many of an opponent's latest moves are read, unless one card is all but certain sooner.
MEMORY = 12
CERTAIN = 0.999
#: The share of belief spread over all unseen cards, because a person may bluff.
DOUBT = 0.03
#: How often a player who could win plays something else.
OVERSIGHT = 0.05
#: Work shrinks in proportion when a deck has more goals than this, a little over the standard's.
USUAL_GOALS = 6000


@dataclass(frozen=True)
class Beliefs:
    #: The goals of the bot's own card, which is card 0, and of every unseen card.
    goals: Goals
    #: For each opponent still in, the next to move first: the chance that they hold each card.
    opponents: list[Floats]

    @classmethod
    def formed(cls, view: KodView, history: History, own: Card, unseen: list[Card]) -> Self:
        goals = Goals.of([own, *unseen], view.rules)
        at = view.still_in.index(view.to_move[0])
        steps = list(_steps(history, view.rules))
        opponents = []
        for seat in view.still_in[at + 1 :] + view.still_in[:at]:
            # A move repeated in the same position says nothing new.
            latest = dict.fromkeys(step for mover, step in reversed(steps) if mover == seat)
            read = islice(latest, _affordable(MEMORY, goals))
            opponents.append(np.append(0, _chances(read, unseen, view.rules)))
        return cls(goals, opponents)

    @property
    def own(self) -> Goals:
        return self.goals.of_card(0)

    def affordable(self, work: int) -> int:
        return _affordable(work, self.goals)


def forget() -> None:
    """Drop what was worked out for earlier moves. That changes the cost of a move, nothing else."""
    _play.cache_clear()
    _likelihoods.cache_clear()


class _Step(NamedTuple):
    before: tuple[Board, Ban]
    after: tuple[Board, Ban]


def _affordable(work: int, goals: Goals) -> int:
    return max(1, min(work, work * USUAL_GOALS // len(goals)))


def _steps(history: History, rules: KodRules) -> Iterator[tuple[int, _Step]]:
    before: tuple[Board, Ban] = Board(), frozenset()
    for seat, notation in history:
        after = _play(*before, notation, rules.swap_bans_both)
        yield seat, _Step(before, after)
        before = after


@lru_cache(maxsize=4096)
def _play(board: Board, banned: Ban, notation: str, swap_bans_both: bool) -> tuple[Board, Ban]:
    return make_move(board, banned, Kod.parse(notation), KodRules(swap_bans_both=swap_bans_both))


def _chances(steps: Iterator[_Step], cards: list[Card], rules: KodRules) -> Floats:
    chances: Floats = np.full(len(cards), 1 / len(cards))
    for step in steps:
        if chances.max() > CERTAIN:
            break
        likelihoods = _likelihoods(step, rules)
        chances *= [likelihoods[card] for card in cards]
        chances /= chances.sum()
    return (1 - DOUBT) * chances + DOUBT / len(cards)


@lru_cache(maxsize=4096)
def _likelihoods(step: _Step, rules: KodRules) -> dict[Card, float]:
    """For each card, the chance that its holder would have made this move."""
    cards = list(rules.deck.cards)
    goals, turn = Goals.of(cards, rules), Turn.on(*step.before, rules)
    costs = np.array([turn.greedy_costs(goals.of_card(card)) for card in range(len(cards))])
    leaves_win = turn.leaves_win(goals)
    risks = leaves_win.sum(axis=0) - leaves_win
    safest = risks == risks.min(axis=1, keepdims=True)
    sharp, rough = np.exp(-12 * costs), np.exp(-3 * np.ceil(costs))
    # Nobody is assumed to play in one way: each style has its share, and its liking for each move.
    styles = (0.5, sharp * safest), (0.3, rough * safest), (0.1, rough), (0.1, np.ones_like(costs))
    played = turn.after.index(Positions.of(*step.after))
    chances = sum(share * liking[:, played] / liking.sum(axis=1) for share, liking in styles)
    chances *= np.where(goals.can_win(turn.before)[:, 0], OVERSIGHT, 1)
    return dict(zip(cards, chances.tolist(), strict=True))
