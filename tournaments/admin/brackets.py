"""Lays a knock-out's bracket out for `parts/bracket.html`, in sheets that each fit a page."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments.explanations import how_decided
from tournaments.models import Entrant
from tournaments.pure.bracket import positions
from tournaments.pure.standings import FINAL, THIRD_PLACE, BracketTie, Gap, round_of
from tournaments.snapshots import Snapshot
from tournaments.wording import knockout_round_name, plain_name, tie_name

#: A bracket of up to 64 is drawn whole. A larger one has parts of 32, and a sheet for the rest.
_MOST_ROUNDS, _ROUNDS_OF_A_PART = 6, 5
#: Later rounds overlap, so each of their ties has a caption instead.
_HEADED_ROUNDS = 2


@dataclass(frozen=True)
class Line:
    """One side of a tie."""

    entrant: Entrant | None = None
    #: In the bracket, which after a table is not the entrant's own.
    seed: int | None = None
    #: In its own games, and then in each playoff stage.
    points: tuple[int, ...] = ()
    has_won: bool = False
    has_lost: bool = False
    is_bye: bool = False
    #: The part whose winner is to come here.
    from_part: int | None = None

    @property
    def length(self) -> int:
        """A long name is set smaller."""
        return len(plain_name(self.entrant)) if self.entrant else 1


@dataclass(frozen=True)
class Box:
    slot: int
    lines: list[Line]
    #: The number of the sheet's note that says what decided it.
    note: int | None
    #: Both from 0, within the sheet.
    column: int = 0
    index: int = 0

    @property
    def name(self) -> str:
        return tie_name(self.slot)

    @property
    def has_caption(self) -> bool:
        return self.column >= _HEADED_ROUNDS or self.slot == THIRD_PLACE

    @property
    def is_final(self) -> bool:
        return self.slot == FINAL

    @property
    def middle(self) -> int:
        """A line of the grid, in which a tie of the first column takes two rows."""
        return ((2 * self.index + 1) << self.column) + 1

    @property
    def reach(self) -> int:
        """How many rows above and below it are the ties that lead to it."""
        return (1 << self.column) // 2


@dataclass(frozen=True)
class Sheet:
    #: None if it is the whole bracket.
    title: str | None
    is_part: bool
    rounds: int
    headings: list[str]
    boxes: list[Box]
    third_place: Box | None
    notes: list[str]

    @property
    def rows(self) -> int:
        return 1 << self.rounds

    @property
    def has_playoffs(self) -> bool:
        boxes = filter(None, [*self.boxes, self.third_place])
        return any(line.points[1:] for box in boxes for line in box.lines)


def shown_bracket(snapshot: Snapshot) -> list[Sheet]:
    """Empty until a bracket is drawn. The final is on the last sheet."""
    return list(_Drawing(snapshot).sheets()) if snapshot.ranking.bracket else []


class _Drawing:
    def __init__(self, snapshot: Snapshot) -> None:
        self._entrants = snapshot.by_seed
        self._ties = {tie.slot: tie for tie in snapshot.ranking.bracket}
        size = round_of(max(self._ties))
        self._rounds = size.bit_length() - 1
        opening = (side for slot in range(size // 2, size) for side in self._ties[slot].sides)
        self._seeds = dict(zip(opening, positions(size), strict=True))
        parts = size >> _ROUNDS_OF_A_PART if self._rounds > _MOST_ROUNDS else 0
        #: The number of each part, by the slot of its last tie.
        self._parts = {parts + index: index + 1 for index in range(parts)}

    def sheets(self) -> Iterator[Sheet]:
        if not self._parts:
            yield self._sheet(FINAL, self._rounds, None)
            return
        for slot, number in self._parts.items():
            title = _("Part %(number)d of %(parts)d") % {
                "number": number,
                "parts": len(self._parts),
            }
            yield self._sheet(slot, _ROUNDS_OF_A_PART, title)
        yield self._sheet(FINAL, self._rounds - _ROUNDS_OF_A_PART, _("The winners of the parts"))

    def _sheet(self, last: int, rounds: int, title: str | None) -> Sheet:
        notes: dict[str, int] = {}

        def box(slot: int, column: int = 0, index: int = 0) -> Box:
            tie = self._ties[slot]
            how = how_decided(tie)
            note = notes.setdefault(how, len(notes) + 1) if how else None
            return Box(slot, [self._line(tie, 0), self._line(tie, 1)], note, column, index)

        tops = [last << later for later in reversed(range(rounds))]
        boxes = [
            box(top + index, column, index)
            for column, top in enumerate(tops)
            for index in range(top // last)
        ]
        third_place = box(THIRD_PLACE) if last == FINAL and THIRD_PLACE in self._ties else None
        headings = [knockout_round_name(round_of(top)) for top in tops[:_HEADED_ROUNDS]]
        return Sheet(title, last != FINAL, rounds, headings, boxes, third_place, list(notes))

    def _line(self, tie: BracketTie, index: int) -> Line:
        side = tie.sides[index]
        if side is Gap.BYE:
            return Line(is_bye=True)
        if side is Gap.UNDECIDED:
            return Line(from_part=self._parts.get(2 * tie.slot + index))
        return Line(
            self._entrants[side],
            self._seeds[side],
            tuple(tie.points_of(side)),
            has_won=tie.winner == side,
            has_lost=side in tie.losers,
        )
