"""What goes into a ranking and what comes out. Entrants are known by their seeds."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from tournaments.pure.tally import Score, Tally

PLAYOFF_STAGES = 3

#: Slots of a bracket. The winners of `2 * slot` and `2 * slot + 1` meet in `slot`.
FINAL, THIRD_PLACE = 1, -1


class TieBreak(StrEnum):
    PLAYOFF = "PLAYOFF"
    WITHDRAWAL = "WITHDRAWAL"
    WINS = "WINS"
    SONNEBORN_BERGER = "SONNEBORN_BERGER"
    LOTS = "LOTS"
    BUCHHOLZ = "BUCHHOLZ"
    KNOCKOUT = "KNOCKOUT"


@dataclass(frozen=True)
class Entry:
    seed: int
    #: The lower lot wins.
    lot: int
    #: They left before any knock-out was drawn.
    has_left: bool = False
    #: False for one who left before their last regular game.
    is_ranked: bool = True
    #: They left once it was drawn.
    has_left_knockout: bool = False
    group: int | None = None
    excused_rounds: Collection[int] = ()


class Tie(NamedTuple):
    """Entrants whom only games among themselves can part."""

    #: 0 for the games of a knock-out tie, and from 1 for playoffs.
    stage: int
    seeds: tuple[int, ...]
    #: Where in the bracket. 0 for entrants who are level in a table.
    slot: int = 0

    @property
    def round_of(self) -> int:
        return round_of(self.slot)


def round_of(slot: int) -> int:
    """8 for a quarter-final, 4 for a semi-final, and 2 for the final and for third place."""
    return 1 << abs(slot).bit_length() if slot else 0


@dataclass(frozen=True, eq=False)
class Playoff:
    """The games that were drawn for a tie."""

    tie: Tie
    scores: Sequence[Score] = ()
    is_over: bool = False
    #: Those who left before it was over.
    leavers: Collection[int] = ()
    #: Rises in the order of drawing.
    number: int = 0
    is_void: bool = False

    def can_follow(self, earlier: Iterable["Playoff"]) -> bool:
        """A void one does not come back if the games that led to it have been played anew."""
        return not self.is_void or all(each.number < self.number for each in earlier)


class Gap(Enum):
    """A side of a knock-out tie that has no entrant."""

    BYE = auto()
    UNDECIDED = auto()


Side = int | Gap


@dataclass(frozen=True)
class BracketTie:
    slot: int
    #: The upper and the lower, as a bracket is drawn.
    sides: tuple[Side, Side]
    #: A bye if both have left.
    winner: Side = Gap.UNDECIDED
    #: Its own games, and then each playoff stage, as far as they are drawn.
    stages: Sequence[Playoff] = ()
    #: None if the points of its own games decided.
    decided_by: TieBreak | None = None

    @property
    def seeds(self) -> list[int]:
        return [side for side in self.sides if isinstance(side, int)]

    @property
    def is_decided(self) -> bool:
        return self.winner is not Gap.UNDECIDED

    @property
    def losers(self) -> list[int]:
        return [seed for seed in self.seeds if self.is_decided and seed != self.winner]

    @property
    def stage_in_play(self) -> int | None:
        """0 for its own games, and then the playoff's stage. None before and after."""
        if self.is_decided or len(self.seeds) < 2:
            return None
        return sum(stage.is_over for stage in self.stages)

    def points_of(self, seed: int) -> list[int]:
        """In each stage that has a result."""
        return [Tally(stage.scores).points[seed] for stage in self.stages if stage.scores]


@dataclass(frozen=True)
class Place:
    seed: int
    rank: int | None = None
    #: What parted them from the last of those they were level with in the table.
    decided_by: TieBreak | None = None
    #: Their points in each playoff stage that they have finished.
    playoff_points: tuple[int, ...] = ()
    #: They share their rank, and a playoff is to part them.
    is_in_playoff: bool = False
    #: They share their rank for good, as Buchholz did not part them either.
    is_level_on_buchholz: bool = False
    #: In their group, or before the finals. None if `rank` is all there is.
    table_rank: int | None = None
    #: The last tie of the knock-out that they have reached.
    last_tie: BracketTie | None = None


@dataclass(frozen=True)
class Ranking:
    """How a tournament stands, and which games that calls for."""

    tally: Tally
    #: Best first, and those without a rank last.
    places: list[Place] = field(default_factory=list)
    #: The playoffs that stand. Any other is void.
    valid_playoffs: list[Playoff] = field(default_factory=list)
    #: Those that have yet to be drawn.
    due_playoffs: list[Tie] = field(default_factory=list)
    is_final: bool = False
    #: From the first round to the final, and then third place.
    bracket: Sequence[BracketTie] = ()
    #: Who goes on to the finals, best first. None until the table is final.
    finalists: Sequence[Place] | None = None
