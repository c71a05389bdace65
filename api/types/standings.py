"""A tournament's standings, playoffs and crosstable."""

from typing import Self

from strawberry import ID, Private

from api.types.describe import field, in_rest, output, resolver
from api.types.pairings import Entrant, visible_match_id
from api.types.tournament_enums import TieBreak
from players.models import Player
from tournaments import models, snapshots
from tournaments.crosstable import Row, Side
from tournaments.explanations import explain, explain_table_rank
from tournaments.models import PairingStatus


@in_rest(
    "rank entrant points played wins sonnebornBerger decidedBy playoffPoints isInPlayoff",
    "explanation clubRank buchholz tableRank tableExplanation isFinalist",
)
@output
class Standing:
    """One row of the standings. It counts regular games only, or those of a pure knock-out."""

    rank: int | None = field("Equal totals share it until they are parted. Null for most leavers.")
    club_rank: int | None = field("Their rank within their club. Null with no club or no `rank`.")
    entrant: Entrant = field("Whose row it is.")
    points: int = field("The total.")
    played: int = field("Games played. Forfeits and rests are not among them.")
    wins: int = field("Games won, those won by forfeit too.")
    sonneborn_berger: float = field("The totals of opponents beaten, and half of those drawn with.")
    buchholz: int | None = field("The opponents' totals. Null outside a Swiss.")
    table_rank: int | None = field("Their place in their group, or in the table before the finals.")
    is_finalist: bool = field("They are in the bracket.")
    decided_by: TieBreak | None = field("Null if the points decide, or the rank is shared.")
    playoff_points: list[int] = field("Their points in each playoff stage that is over.")
    is_in_playoff: bool = field("They share their rank until a playoff is over.")
    explanation: str | None = field(
        "Why they stand here, in the language of `Accept-Language`. Null if the points say it all."
    )
    row: Private[snapshots.Standing]

    @classmethod
    def of(cls, standing: snapshots.Standing) -> Self:
        place = standing.place
        return cls(
            rank=place.rank,
            club_rank=standing.club_rank,
            entrant=Entrant.of(standing.entrant),
            points=standing.points,
            played=standing.played,
            wins=standing.wins,
            sonneborn_berger=standing.sonneborn_berger,
            buchholz=standing.buchholz,
            table_rank=place.table_rank or place.rank,
            is_finalist=place.last_tie is not None,
            decided_by=TieBreak.KNOCKOUT if place.last_tie else place.decided_by,
            playoff_points=list(place.playoff_points),
            is_in_playoff=place.is_in_playoff,
            explanation=explain(standing),
            row=standing,
        )

    @resolver
    def table_explanation(self) -> str | None:
        """Why they have their `tableRank`: `explanation` without the group and the bracket."""
        return explain_table_rank(self.row)


@in_rest("entrant points")
@output
class PlayoffScore:
    """What one entrant has scored in a playoff so far."""

    entrant: Entrant = field("Who.")
    points: int = field("They order this group only, and are never added to the total.")


@in_rest("stage isKnockout isOver isVoid scores roundNumbers")
@output
class Playoff:
    """A round robin among entrants who are level."""

    stage: int = field("From 1 to 3.")
    is_knockout: bool = field("It parts the two of a knock-out tie.")
    is_over: bool = field("None of its games is left to play.")
    is_void: bool = field("A correction has changed its group, so it does not count.")
    scores: list[PlayoffScore] = field("Its entrants, by seed.")
    round_numbers: list[int] = field("The rounds that have its games, and maybe those of others.")

    @classmethod
    def of(cls, playoff: models.Playoff, snapshot: snapshots.Snapshot) -> Self:
        return cls(
            stage=playoff.stage,
            is_knockout=bool(playoff.slot),
            is_over=snapshot.is_over(playoff),
            is_void=playoff.is_void,
            scores=[
                PlayoffScore(entrant=Entrant.of(entrant), points=points)
                for entrant, points in snapshot.points_in(playoff)
            ],
            round_numbers=[each.number for each in snapshot.rounds_of(playoff)],
        )


@in_rest("status movesFirst points opponentPoints pairingId matchId")
@output
class CrosstableGame:
    """A regular game, from the side of its row's entrant."""

    status: PairingStatus = field("Where it stands.")
    moves_first: bool = field("The row's entrant moves before the column's.")
    points: int | None = field("What the row's entrant scored.")
    opponent_points: int | None = field("What the column's entrant scored.")
    side: Private[Side]
    tournament: Private[models.Tournament]
    viewer: Private[Player | None]

    @classmethod
    def of(cls, side: Side, tournament: models.Tournament, viewer: Player | None) -> Self:
        return cls(
            status=PairingStatus(side.pairing.status),
            moves_first=side.moves_first,
            points=side.points,
            opponent_points=side.opponent_points,
            side=side,
            tournament=tournament,
            viewer=viewer,
        )

    @resolver
    def pairing_id(self) -> ID:
        """Its pairing."""
        return ID(str(self.side.pairing.pk))

    @resolver
    def match_id(self) -> ID | None:
        """Its match, if it has one that the viewer may see."""
        return visible_match_id(self.side.pairing, self.tournament, self.viewer)


@in_rest("opponentSeed games")
@output
class CrosstableCell:
    """The games between two entrants."""

    opponent_seed: int = field("The column's entrant.")
    games: list[CrosstableGame] = field("One for each time that they meet. None on the diagonal.")


@in_rest("entrant cells")
@output
class CrosstableRow:
    """One entrant's regular games."""

    entrant: Entrant = field("Whose row it is.")
    cells: list[CrosstableCell] = field("One for each entrant, by seed.")

    @classmethod
    def of(
        cls, entrant: models.Entrant, row: Row, tournament: models.Tournament, viewer: Player | None
    ) -> Self:
        cells = [
            CrosstableCell(
                opponent_seed=opponent.seed,
                games=[CrosstableGame.of(side, tournament, viewer) for side in sides],
            )
            for opponent, sides in row.items()
        ]
        return cls(entrant=Entrant.of(entrant), cells=cells)
