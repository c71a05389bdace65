"""Every code that some cards allow, how far off each is, and which are one move from made."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from stolik_kod.bot.bitboards import Bitboards, Flags, Indices, beside, connected, count
from stolik_kod.bot.positions import BLACK, COLORS, GREY, Positions
from stolik_kod.rules import Card, KodRules, placements
from stolik_kod.rules.board import CODE_COLORS

#: How many bitboards to work on at a time.
_CACHE_SIZED = 2**15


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

    def __len__(self) -> int:
        return len(self.card)

    def __getitem__(self, which: Indices | Flags | slice) -> Self:
        columns = self.card, self.color, self.cells, self.border
        return type(self)(self.card_count, *(column[which] for column in columns))

    def of_card(self, card: int) -> Self:
        return self[slice(*np.searchsorted(self.card, [card, card + 1]))]

    def within(self, moves: int, positions: Positions) -> Self:
        """Without the goals that are surely more than so many moves from every position."""
        missing, spoilers = self._flaws(positions)
        near = (count(missing) <= moves) & (count(spoilers) <= moves)
        return self[np.flatnonzero(near.any(axis=1))]

    def standing(self, positions: Positions) -> Flags:
        missing, spoilers = self._flaws(positions)
        standing: Flags = (missing | spoilers == 0) & ~self._lacks_black(positions)
        return standing

    def nearest(self, positions: Positions) -> Self:
        """The goals that in some position are at most one move further off than the nearest."""
        distances = self.distances(positions)
        return self[np.flatnonzero((distances <= distances.min(axis=0) + 1).any(axis=1))]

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
        goal, position = self._with_one_gap(positions)
        wins = np.zeros((self.card_count, len(positions)), np.bool_)
        if len(goal):
            made = self[goal]._can_mend(positions, position)
            wins[self.card[goal[made]], position[made]] = True
        return wins

    def _with_one_gap(self, positions: Positions) -> tuple[Indices, Indices]:
        """The pairs of a goal and a position in which at most one of its cells lacks a ball."""
        unfit = positions.unfit
        step = max(1, _CACHE_SIZED // len(positions))
        found = [np.empty(0, np.intp)]
        for first in range(0, len(self), step):
            missing = unfit[self.color[first : first + step]]
            missing &= self.cells[first : first + step, None]
            found.append(np.flatnonzero(count(missing) <= 1) + first * len(positions))
        return np.divmod(np.concatenate(found), len(positions))

    def _flaws(self, positions: Positions) -> tuple[Bitboards, Bitboards]:
        """The cells of the pattern that lack a fitting ball, and the balls that spoil it."""
        missing, spoilers = positions.unfit[self.color], positions.balls[self.color]
        missing &= self.cells[:, None]
        spoilers &= self.border[:, None]
        return missing, spoilers

    def _lacks_black(self, positions: Positions) -> Flags:
        lacks: Flags = self.cells[:, None] & positions.balls[BLACK] == 0
        return lacks

    def _can_mend(self, positions: Positions, at: Indices) -> Flags:
        """Whether one move makes each goal, in its own position, where it has at most one gap."""
        balls, supply = positions.balls, positions.in_supply
        in_color = self.color * len(positions) + at
        taken, movable, black = positions.taken[at], positions.movable[at], balls[BLACK][at]
        colored, grey = balls.take(in_color), balls[GREY][at]
        gap, spoilers = self.cells & ~(colored | grey | black), self.border & colored
        has_black, clean = self.cells & black != 0, spoilers == 0
        spoiler = spoilers * (count(spoilers) == 1)
        neighbours = beside(gap & ~taken) & taken

        can_supply = has_black & clean & (supply.take(in_color) | supply[GREY][at])
        placing_or_swapping_in = can_supply & (neighbours | gap & movable != 0)
        only_spoiled = has_black & (gap == 0) & (spoiler & movable != 0)
        swapping_out = only_spoiled & (supply.sum(axis=0)[at] > supply.take(in_color))
        made: Flags = placing_or_swapping_in | swapping_out

        fitting = spoiler | ((colored | grey) & ~self.cells) * clean
        fillers = np.where(has_black, fitting, black * clean) & movable
        # A ball must land next to another one, so the gap's only neighbour cannot fill it.
        fillers &= ~(neighbours * (count(neighbours) == 1))
        tried = np.flatnonzero(~made & (fillers != 0) & (neighbours != 0))
        made[tried] = connected(gap[tried], fillers[tried], taken[tried])

        tried = np.flatnonzero(~made & only_spoiled)
        landings = beside((taken ^ spoiler)[tried]) & ~(self.border | taken)[tried]
        made[tried] = connected(spoiler[tried], landings, taken[tried])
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
