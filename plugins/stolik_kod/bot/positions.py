"""Many positions side by side, and every move from each of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from stolik_kod.bot.bitboards import Bitboards, Flags, Indices, beside, count, flood, split
from stolik_kod.rules import Board, Color, KodMove, KodRules, Pass, Place, Slide, Swap
from stolik_kod.rules.turns import Ban

COLORS = tuple(Color)
GREY, BLACK = COLORS.index(Color.GREY), COLORS.index(Color.BLACK)
_IN_THE_BOX = np.array([[color.in_the_box] for color in COLORS])


@dataclass(frozen=True)
class Positions:
    """Both tables have a row for each colour and a column for each position."""

    balls: Bitboards
    banned: Flags

    @classmethod
    def of(cls, board: Board, banned: Ban) -> Self:
        return cls(
            np.array([[board.balls[color]] for color in COLORS], np.int64),
            np.array([[color in banned] for color in COLORS]),
        )

    def __len__(self) -> int:
        return len(self.balls[0])

    def __getitem__(self, which: Indices) -> Self:
        return type(self)(self.balls.take(which, axis=1), self.banned.take(which, axis=1))

    def index(self, position: Self) -> int:
        same = (self.balls == position.balls) & (self.banned == position.banned)
        return int(np.flatnonzero(same.all(axis=0))[0])

    @cached_property
    def taken(self) -> Bitboards:
        taken: Bitboards = self.balls.sum(axis=0)
        return taken

    @cached_property
    def movable(self) -> Bitboards:
        """The balls that the ban leaves free."""
        movable: Bitboards = (self.balls * ~self.banned).sum(axis=0)
        return movable

    @cached_property
    def unfit(self) -> Bitboards:
        """For each colour, the cells that hold nothing which a code of that colour can use."""
        unfit: Bitboards = ~(self.balls | self.balls[GREY] | self.balls[BLACK])
        return unfit

    @cached_property
    def in_supply(self) -> Flags:
        """Whether a ball of each colour may be taken from the supply."""
        return (count(self.balls) < _IN_THE_BOX) & ~self.banned


@dataclass(frozen=True)
class Moves:
    """Each lifts a ball, drops one, or both. A pass does neither."""

    #: The position in which each move is made.
    origin: Indices
    lifted_color: Indices
    lifted: Bitboards
    dropped_color: Indices
    dropped: Bitboards

    @classmethod
    def legal_in(cls, positions: Positions) -> Self:
        kinds = [_places(positions), *_slides_and_swaps(positions)]
        can_move = np.zeros(len(positions), np.bool_)
        for origin, *_rest in kinds:
            can_move[origin] = True
        stuck = np.flatnonzero(~can_move)
        nothing = np.zeros(len(stuck), np.int64)
        kinds.append((stuck, nothing, nothing, nothing, nothing))
        return cls(*map(np.concatenate, zip(*kinds, strict=True)))

    def made_in(self, positions: Positions, rules: KodRules) -> Positions:
        """The position after each move."""
        each = np.arange(len(self.origin))
        balls = positions.balls.take(self.origin, axis=1)
        balls[self.lifted_color, each] ^= self.lifted
        balls[self.dropped_color, each] ^= self.dropped
        banned = np.zeros(balls.shape, np.bool_)
        if rules.swap_bans_both:
            banned[self.lifted_color, each] = self.lifted != 0
        banned[self.dropped_color, each] = self.dropped != 0
        return Positions(balls, banned)

    def move(self, index: int, *, claim: bool) -> KodMove:
        start = int(self.lifted[index]).bit_length() - 1
        end = int(self.dropped[index]).bit_length() - 1
        color = COLORS[self.dropped_color[index]]
        if start < 0:
            return Pass() if end < 0 else Place(color, end, claim)
        return Swap(end, color, claim) if start == end else Slide(start, end, claim)


_Columns = tuple[Indices, Indices, Bitboards, Indices, Bitboards]


def _places(positions: Positions) -> _Columns:
    index, cell = split(beside(positions.taken) * positions.in_supply)
    color, origin = np.divmod(index, len(positions))
    return origin, color, np.zeros_like(cell), color, cell


def _slides_and_swaps(positions: Positions) -> tuple[_Columns, _Columns]:
    index, ball = split(positions.balls & positions.movable)
    color, origin = np.divmod(index, len(positions))
    others = positions.taken[origin] ^ ball

    slid, end = split((flood(ball, others) ^ ball) & beside(others))
    slides = origin[slid], color[slid], ball[slid], color[slid], end

    differs = np.arange(len(COLORS))[:, None] != color
    new_color, swapped = np.nonzero(positions.in_supply[:, origin] & differs & (color != BLACK))
    return slides, (origin[swapped], color[swapped], ball[swapped], new_color, ball[swapped])
