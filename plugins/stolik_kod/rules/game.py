"""The referee of Kod."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from random import Random
from typing import Any, Self

from stolik import Chance, EndReason, Game, InvalidSetup
from stolik import Phrase as _
from stolik.grid import Cells, cells_of
from stolik_kod.rules.board import GRID, Board, Color, in_order
from stolik_kod.rules.cards import Card
from stolik_kod.rules.codes import standing_codes
from stolik_kod.rules.house_rules import KodRules
from stolik_kod.rules.moves import KodMove, parse_move
from stolik_kod.rules.refusals import Rule
from stolik_kod.rules.turns import Ban, legal_moves, make_move
from stolik_kod.rules.view import KodView


class Ending(StrEnum):
    CODE_MADE = "CODE_MADE"
    FALSE_CLAIM = "FALSE_CLAIM"


@dataclass(frozen=True, kw_only=True)
class Kod(Game[KodRules, KodMove, KodView]):
    name = "KOD"
    title = "Kod"
    summary = _("Marbles for two to four. Build the pattern on your secret card.")
    endings = {Ending.CODE_MADE: _("code made"), Ending.FALSE_CLAIM: _("false claim")}
    refusals = Rule
    words = {"pass": _("pass")}
    private = ("cards",)
    house_rules = KodRules
    seat_counts = range(2, 5)
    typical_minutes = 10

    cards: tuple[Card, ...]
    board: Board = Board()  # noqa: RUF009 - it is immutable
    banned: Ban = frozenset()
    winning_cells: Cells = 0

    @classmethod
    def deal(cls, rules: KodRules, *, seats: int = 2, first_seat: int, rng: Random) -> Self:
        cls.check_seats(seats)
        cards = tuple(rng.sample(rules.deck.cards, seats))
        return cls.blank(rules, seats, first_seat, cards=cards)

    @classmethod
    def redeal(
        cls, rules: KodRules, *, first_seat: int, secrets: Sequence[str | None], seed: str = ""
    ) -> Self:
        cards = tuple(Card.parse(secret or "") for secret in secrets)
        if len(set(cards) & set(rules.deck.cards)) != len(cards):
            raise InvalidSetup(_("Each seat must hold a different card from the deck."))
        return cls.blank(rules, len(cards), first_seat, cards=cards)

    @classmethod
    def parse(cls, text: str) -> KodMove:
        return parse_move(text)

    def legal_moves(self, seat: int) -> list[KodMove]:
        return legal_moves(self.board, self.banned)

    def check(self, seat: int, move: KodMove) -> None:
        """`after` refuses as it goes."""

    def view(self, seat: int | None) -> KodView:
        shown = {seat, *(exit.seat for exit in self.exits if exit.reason is Ending.FALSE_CLAIM)}
        return KodView(
            rules=self.rules,
            seat=seat,
            to_move=self.to_move,
            still_in=self.still_in,
            exits=self.exits,
            move_count=self.move_count,
            board=self.board,
            banned=self.banned,
            cards=tuple(
                card if self.outcome or owner in shown else None
                for owner, card in enumerate(self.cards)
            ),
            winning_cells=self.winning_cells,
        )

    def twin(self, seat: int, rng: Random) -> Self:
        """The cards that the viewer cannot see are dealt again."""
        seen = self.view(seat).cards
        unseen = [card for card in self.rules.deck.cards if card not in seen]
        rng.shuffle(unseen)
        return replace(self, cards=tuple(card or unseen.pop() for card in seen))

    def secret(self, seat: int) -> str:
        return str(self.cards[seat])

    def after(self, seat: int, move: KodMove, chance: Chance) -> Self:
        board, banned = make_move(self.board, self.banned, move, self.rules)
        game = replace(self, board=board, banned=banned)
        made = game._codes(seat) - self._codes(seat)
        if made and (move.claim or not self.rules.must_claim):
            return replace(game, winning_cells=min(made)).end(Ending.CODE_MADE, seat)
        game = game.drop_out([seat], Ending.FALSE_CLAIM) if move.claim else game.next_turn()
        if not game.outcome and game.move_count >= self.rules.move_limit:
            return game.stop(EndReason.MOVE_LIMIT)
        return game

    def _codes(self, seat: int) -> set[Cells]:
        return standing_codes(self.board, self.cards[seat], self.rules)

    def dump_fields(self) -> dict[str, Any]:
        return {
            "cards": [str(card) for card in self.cards],
            "board": self.board.rows(),
            "banned": "".join(in_order(self.banned)),
            "winning_cells": GRID.names_of(self.winning_cells),
        }

    @classmethod
    def load_fields(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        return {
            "cards": tuple(map(Card.parse, data["cards"])),
            "board": Board("".join(data["board"])),
            "banned": frozenset(map(Color, data["banned"])),
            "winning_cells": cells_of(map(GRID.cell, data["winning_cells"])),
        }
