"""Kod's bots and review."""

from random import Random

from stolik import History, Level
from stolik_kod.bot.beliefs import Beliefs
from stolik_kod.bot.duel import duel
from stolik_kod.bot.goals import Goals
from stolik_kod.bot.reviewing import review
from stolik_kod.bot.round import play_round
from stolik_kod.bot.turn import Turn, careful
from stolik_kod.rules import KodMove, KodView

__all__ = ["choose_move", "review"]

#: How often EASY plays any move at all.
SLIPS = 0.2


def choose_move(level: Level, view: KodView, history: History, rng: Random) -> KodMove:
    if view.seat not in view.to_move or not (card := view.cards[view.to_move[0]]):
        raise ValueError("A bot needs the view of a seat that is to move.")
    turn = Turn.on(view.board, view.banned, view.rules)
    own = Goals.of([card], view.rules)
    unseen = [card for card in view.rules.deck.cards if card not in view.cards]

    if level is Level.EASY and rng.random() < SLIPS:
        return turn.move(rng.randrange(len(turn.after)))
    if wins := turn.wins(own).tolist():
        return turn.winning_move(rng.choice(wins))
    if level is Level.HARD:
        search = duel if len(view.still_in) == 2 else play_round
        return turn.move(search(turn, Beliefs.formed(view, history, card, unseen), rng))
    costs = turn.greedy_costs(own)
    if level is Level.MEDIUM:
        costs = careful(costs, turn.leaves_win(Goals.of(unseen, view.rules)))
    return turn.move(rng.choice(turn.cheapest(costs).tolist()))
