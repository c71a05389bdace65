"""The bracket of a knock-out, or of a tournament's finals."""

from typing import Self

from api.types.describe import field, in_rest, output
from api.types.pairings import Entrant
from api.types.tournament_enums import TieBreak
from tournaments.explanations import how_decided
from tournaments.pure import standings
from tournaments.pure.standings import THIRD_PLACE, Gap, round_of
from tournaments.snapshots import Snapshot
from tournaments.wording import tie_name


@in_rest("entrant isBye points playoffPoints hasWon")
@output
class BracketSide:
    """One of the two sides of a knock-out tie."""

    entrant: Entrant | None = field("Null for a bye, and until it is known who comes.")
    is_bye: bool = field("Nobody will come.")
    points: int | None = field("The total of the tie's own games. Null until one has a result.")
    playoff_points: list[int] = field("Their points in each playoff stage that has a result.")
    has_won: bool = field("They go through, or have won the final or third place.")

    @classmethod
    def of(cls, side: standings.Side, tie: standings.BracketTie, snapshot: Snapshot) -> Self:
        seed = side if isinstance(side, int) else None
        points = tie.points_of(seed) if seed else []
        return cls(
            entrant=Entrant.of(snapshot.by_seed[seed]) if seed else None,
            is_bye=side is Gap.BYE,
            points=points[0] if points else None,
            playoff_points=points[1:],
            has_won=seed == tie.winner,
        )


@in_rest("title roundOf position isThirdPlace sides isDecided decidedBy explanation")
@output
class BracketTie:
    """The games between two entrants in one round of a knock-out."""

    title: str = field("Such as `Semi-final`, in the language of `Accept-Language`.")
    round_of: int = field("8 for a quarter-final, and 2 for the final and for third place.")
    position: int = field(
        "From the top, from 1. The winners of 1 and 2 meet in the next round's 1."
    )
    is_third_place: bool = field("The beaten semi-finalists play it.")
    sides: list[BracketSide] = field("The upper and the lower.")
    is_decided: bool = field("Nothing is left to play in it.")
    decided_by: TieBreak | None = field("Null if its own games, or a bye, decide it.")
    explanation: str | None = field("The same in words, or that a playoff is under way.")

    @classmethod
    def of(cls, tie: standings.BracketTie, snapshot: Snapshot) -> Self:
        size = round_of(tie.slot)
        return cls(
            title=tie_name(tie.slot),
            round_of=size,
            position=2 if tie.slot == THIRD_PLACE else tie.slot - size // 2 + 1,
            is_third_place=tie.slot == THIRD_PLACE,
            sides=[BracketSide.of(side, tie, snapshot) for side in tie.sides],
            is_decided=tie.is_decided,
            decided_by=tie.decided_by,
            explanation=how_decided(tie),
        )
