"""Kod in the arena: its house rules as flags, and the cards of each game."""

from argparse import ArgumentParser, Namespace
from typing import Any

from stolik import AnyGame, RulesError, UnreadableDeck
from stolik.arena import Matchup, add_matchup_options, matchup_options, read_file
from stolik_kod.bot.beliefs import forget
from stolik_kod.rules import STANDARD_DECK, Deck, Kod, KodRules


class KodMatchup(Matchup):
    def details(self, end: AnyGame) -> dict[str, Any]:
        return {**super().details(end), "cards": [end.secret(seat) for seat in end.seats]}


def add_options(parser: ArgumentParser) -> None:
    add_matchup_options(parser, Kod)
    add = parser.add_argument
    add("--must-claim", action="store_true", help="only a move with ! can win")
    add("--allow-mirror", action="store_true", help="a mirror image counts")
    add("--diagonals-spoil", action="store_true", help="a ball at a corner spoils a code")
    add("--swap-bans-one", action="store_true", help="a swap bans only the colour put in")
    add("--move-limit", type=int, default=KodRules.move_limit, metavar="N", help="moves to a draw")
    add("--deck", metavar="FILE", help="one card a line, such as .##/##./.#. RED")


def contest(options: Namespace) -> Matchup:
    rules = KodRules(
        must_claim=options.must_claim,
        allow_mirror=options.allow_mirror,
        diagonals_spoil=options.diagonals_spoil,
        swap_bans_both=not options.swap_bans_one,
        move_limit=options.move_limit,
        deck=STANDARD_DECK if options.deck is None else _read_deck(options.deck),
    )
    return KodMatchup(
        game=Kod, rules=rules, forget=forget if options.cold else None, **matchup_options(options)
    )


def _read_deck(path: str) -> Deck:
    try:
        return Deck.parse(path, read_file(path))
    except UnreadableDeck as error:
        problems = (f"{path}, line {number}: {why}" for number, why in error.problems)
        raise ValueError("\n".join(problems)) from error
    except RulesError as error:
        raise ValueError(f"{path}: {error}") from error
