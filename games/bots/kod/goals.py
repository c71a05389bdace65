"""Every code that some cards allow, how far off each is, and which are one move from made."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from games.bots.kod.bitboards import Bitboards, Flags, Indices, beside, count, flood
from games.bots.kod.positions import BLACK, COLORS, GREY, Positions
from games.rules.kod import Card, KodRules, placements
from games.rules.kod.board import CODE_COLORS


@dataclass(frozen=True)
class Goals:
    """A goal is a card's pattern, laid on the board in one colour.

    Tables have a row for each goal, or for each card, and a column for each position.
    """

    card_count: int
    card: Indices
    color: Indices
    cells: Bitboards
    border: Bitboards

    @classmethod
    def of(cls, cards: list[Card], rules: KodRules) -> Self:
        tables = [_goals(card, rules.allow_mirror, rules.diagonals_spoil) for card in cards]
        card = np.repeat(np.arange(len(cards)), [table.shape[1] for table in tables])
        return cls(len(cards), card, *np.concatenate(tables, axis=1))

    def __getitem__(self, which: Indices | Flags) -> Self:
        columns = self.card, self.color, self.cells, self.border
        return type(self)(self.card_count, *(column[which] for column in columns))

    def within(self, moves: int, positions: Positions) -> Self:
        """Without the goals that are surely more than so many moves from every position."""
        missing, spoilers = self._flaws(positions)
        near = (count(missing) <= moves) & (count(spoilers) <= moves)
        return self[np.flatnonzero(near.any(axis=1))]

    def standing(self, positions: Positions) -> Flags:
        missing, spoilers = self._flaws(positions)
        standing: Flags = (missing | spoilers == 0) & ~self._lacks_black(positions)
        return standing

    def distances(self, positions: Positions) -> NDArray[np.int8]:
        """About how many moves each goal needs, if nobody interferes and no path is blocked."""
        missing, spoilers = self._flaws(positions)
        gaps, holes = count(missing), count(missing & ~positions.taken)
        lacks_black = self._lacks_black(positions)
        # Black cannot be swapped in: it needs a hole. Any other hole can take a spoiler.
        making_room = (lacks_black & (holes == 0)).view(np.int8)
        spare_holes = holes + making_room - lacks_black.view(np.int8)
        distances: NDArray[np.int8] = gaps + making_room
        distances += np.maximum(count(spoilers) - spare_holes, 0)
        # A code that already stands wins nothing: it has to be broken and made again.
        distances += (distances == 0).view(np.int8) * 2 + (lacks_black & (gaps == 0)).view(np.int8)
        return distances

    def can_win(self, positions: Positions) -> Flags:
        """For each card, whether its holder wins with one move. This is exact."""
        missing, spoilers = self._flaws(positions)
        goal, position = np.nonzero((count(missing) <= 1) & (count(spoilers) <= 1))
        wins = np.zeros((self.card_count, len(positions)), np.bool_)
        if len(goal):
            flaws = missing[goal, position], spoilers[goal, position]
            made = self[goal]._can_mend(positions[position], *flaws)
            wins[self.card[goal[made]], position[made]] = True
        return wins

    def _flaws(self, positions: Positions) -> tuple[Bitboards, Bitboards]:
        """The cells of the pattern that lack a fitting ball, and the balls that spoil it."""
        balls = positions.balls
        unfit = ~(balls | balls[GREY] | balls[BLACK])
        missing, spoilers = unfit[self.color], balls[self.color]
        missing &= self.cells[:, None]
        spoilers &= self.border[:, None]
        return missing, spoilers

    def _lacks_black(self, positions: Positions) -> Flags:
        lacks: Flags = self.cells[:, None] & positions.balls[BLACK] == 0
        return lacks

    def _can_mend(self, positions: Positions, gap: Bitboards, spoiler: Bitboards) -> Flags:
        """Pairs each goal with one position, where it has at most one gap and one spoiler."""
        each = np.arange(len(positions))
        balls, taken, supply = positions.balls, positions.taken, positions.in_supply
        movable = positions.movable.sum(axis=0)
        has_black, clean = self.cells & balls[BLACK] != 0, spoiler == 0
        hole = gap & ~taken
        neighbours = beside(hole) & taken
        reach = flood(np.where(gap, hole, spoiler), taken)

        can_supply = has_black & clean & (supply[self.color, each] | supply[GREY])
        by_placing = can_supply & (neighbours != 0)
        by_swapping = can_supply & (gap & movable != 0)

        fitting = np.where(clean, (balls[self.color, each] | balls[GREY]) & ~self.cells, spoiler)
        sliders = np.where(has_black, fitting, balls[BLACK] * clean) & movable & beside(reach)
        # A ball must land next to another one, so the hole's only neighbour cannot fill it.
        sliders &= ~(neighbours * (count(neighbours) == 1))
        by_sliding = (neighbours != 0) & (sliders != 0)

        can_swap_out = supply.sum(axis=0) > supply[self.color, each]
        can_slide_out = reach & beside(taken ^ spoiler) & ~self.border != 0
        only_spoiled = has_black & (gap == 0) & (spoiler & movable != 0)
        by_clearing = only_spoiled & (can_swap_out | can_slide_out)

        made: Flags = by_placing | by_swapping | by_sliding | by_clearing
        return made


@lru_cache(maxsize=1024)
def _goals(card: Card, mirror: bool, corners: bool) -> Bitboards:
    """Three rows: colours, cells and borders."""
    goals = [
        (COLORS.index(color), cells, border)
        for color in CODE_COLORS
        if color is not card.forbidden
        for cells, border in placements(card, mirror, corners)
    ]
    return np.array(goals, np.int64).T.copy()
