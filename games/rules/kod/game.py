"""The referee of Kod."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import Any, Self

from games.rules.errors import InvalidSetup
from games.rules.game import EndReason, Game, Outcome
from games.rules.grid import Cells, cells_of
from games.rules.kod.board import GRID, Board, Color, in_order
from games.rules.kod.cards import Card
from games.rules.kod.codes import standing_codes
from games.rules.kod.house_rules import KodRules
from games.rules.kod.moves import KodMove, parse_move
from games.rules.kod.turns import Ban, make_move
from games.rules.kod.view import KodView
from games.rules.phrases import Phrase as _

_DRAWS = (EndReason.MOVE_LIMIT, EndReason.AGREEMENT)


@dataclass(frozen=True, kw_only=True)
class Kod(Game[KodRules, KodMove, KodView]):
    name = "KOD"
    title = "Kod"
    house_rules = KodRules
    seat_counts = range(2, 5)
    allows_draws = True
    max_points = 2
    losing_points = frozenset({0})
    default_cycles = 2

    cards: tuple[Card, ...]
    board: Board = Board()  # noqa: RUF009 - it is immutable
    banned: Ban = frozenset()
    winning_cells: Cells = 0

    @classmethod
    def deal(cls, rules: KodRules, *, seats: int = 2, first_seat: int, rng: Random) -> Self:
        cls.check_seats(seats)
        cards = tuple(rng.sample(rules.deck.cards, seats))
        return cls._start(rules, seats, first_seat, cards=cards)

    @classmethod
    def redeal(cls, rules: KodRules, *, first_seat: int, secrets: Sequence[str | None]) -> Self:
        cards = tuple(Card.parse(secret or "") for secret in secrets)
        if len(set(cards) & set(rules.deck.cards)) != len(cards):
            raise InvalidSetup(_("Each seat must hold a different card from the deck."))
        return cls._start(rules, len(cards), first_seat, cards=cards)

    @classmethod
    def parse(cls, text: str) -> KodMove:
        return parse_move(text)

    def view(self, seat: int | None) -> KodView:
        shown = {seat, *(exit.seat for exit in self.exits if exit.reason is EndReason.FALSE_CLAIM)}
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

    def secret(self, seat: int) -> str:
        return str(self.cards[seat])

    def _after(self, seat: int, move: KodMove) -> Self:
        board, banned = make_move(self.board, self.banned, move, self.rules)
        game = replace(self, board=board, banned=banned)
        made = game._codes(seat) - self._codes(seat)
        if made and (move.claim or not self.rules.must_claim):
            won = Outcome(EndReason.CODE_MADE, seat)
            return replace(game, winning_cells=min(made), outcome=won)
        game = game.drop_out([seat], EndReason.FALSE_CLAIM) if move.claim else game._next_turn()
        if not game.outcome and game.move_count >= self.rules.move_limit:
            return game.stop(EndReason.MOVE_LIMIT)
        return game

    def _codes(self, seat: int) -> set[Cells]:
        return standing_codes(self.board, self.cards[seat], self.rules)

    def _score(self, seat: int, outcome: Outcome) -> int:
        return int(outcome.reason in _DRAWS and seat in self.still_in)

    def _dump_table(self) -> dict[str, Any]:
        return {
            "cards": [str(card) for card in self.cards],
            "board": self.board.rows(),
            "banned": "".join(in_order(self.banned)),
            "winning_cells": GRID.names_of(self.winning_cells),
        }

    @classmethod
    def _load_table(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        return {
            "cards": tuple(map(Card.parse, data["cards"])),
            "board": Board("".join(data["board"])),
            "banned": frozenset(map(Color, data["banned"])),
            "winning_cells": cells_of(map(GRID.cell, data["winning_cells"])),
        }
