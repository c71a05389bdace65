"""Results reported from score slips, as the organiser and a slip's holder see them."""

from datetime import datetime
from typing import Annotated, Self

from strawberry import ID

from api.types.describe import argument, enum, field, in_rest, output
from api.types.games import Game
from api.types.pairings import Pairing
from tournaments import models
from tournaments.models import PairingStatus, ReportStatus
from tournaments.pure.results import Forfeit
from tournaments.slips import Slip

ReportCode = Annotated[str, argument("A pairing's `reportCode`, as on its score slip.")]
ReportId = Annotated[ID, argument("The reported result's id.")]
ReportIds = Annotated[
    list[ID] | None, argument("Only these, such as the ones on screen. All of them if left out.")
]

enum(
    ReportStatus,
    "What has become of a reported result.",
    name="ResultReportStatus",
    WAITING="It counts for nothing until the organiser or a helper accepts it.",
    ACCEPTED="It is the game's result, whether it was accepted or typed in.",
    DISMISSED="The organiser or a helper has turned it down.",
    SUPERSEDED="The game has had another result since, or has become void.",
)


@in_rest("id status points forfeit absentSeats reportedAt")
@output
class ResultReport:
    """A result sent from a score slip. The same result, whoever sends it, is one report."""

    id: ID = field("Not its pairing's id.")
    status: ReportStatus = field("What has become of it.")
    points: list[int] = field("In the order of play.")
    forfeit: Forfeit | None = field("Who forfeited at a table of two, if anyone did.")
    absent_seats: list[int] = field("The seats that forfeit, from 0.")
    reported_at: datetime = field("When it began to wait.")

    @classmethod
    def of(cls, report: models.ResultReport) -> Self:
        result = report.result
        return cls(
            id=ID(str(report.pk)),
            status=report.status,
            points=list(result.points),
            forfeit=result.forfeit,
            absent_seats=sorted(result.absent),
            reported_at=report.reported_at,
        )


@in_rest("pairing reports hasConflict")
@output
class ReportedGame:
    """A game with reported results that wait to be accepted or dismissed."""

    pairing: Pairing = field("The game.")
    reports: list[ResultReport] = field("Those that wait, oldest first.")
    has_conflict: bool = field("Different results have been reported.")

    @classmethod
    def of(cls, slip: Slip, pairing: Pairing) -> Self:
        reports = [ResultReport.of(report) for report in slip.reports]
        return cls(pairing=pairing, reports=reports, has_conflict=len(reports) > 1)


@in_rest("tournamentName game round table names status points forfeit absentSeats reports")
@output
class ScoreSlip:
    """One over-the-board game, for whoever has its report code. It leads to nothing else."""

    tournament_name: str = field("Text in any script.")
    game: Game = field("Which game is played.")
    round: int = field("The number of its round.")
    table: int = field("Its place in the round, from 1.")
    names: list[str] = field("Its entrants, in the order of play.")
    status: PairingStatus = field("Where it stands. Only a pending game takes reports.")
    points: list[int] | None = field("Its result, in the order of play, once it has one.")
    forfeit: Forfeit | None = field("Who forfeited at a table of two, if anyone did.")
    absent_seats: list[int] = field("The seats that forfeit, from 0.")
    reports: list[ResultReport] = field("The latest that were sent for it, oldest first.")

    @classmethod
    def of(cls, slip: Slip) -> Self:
        pairing, result = slip.pairing, slip.pairing.result
        return cls(
            tournament_name=pairing.tournament.name,
            game=Game(pairing.tournament.game),
            round=pairing.round.number,
            table=pairing.table,
            names=[entrant.name for entrant in pairing.entrants],
            status=PairingStatus(pairing.status),
            points=list(result.points) if result else None,
            forfeit=result.forfeit if result else None,
            absent_seats=sorted(pairing.absent_seats),
            reports=[ResultReport.of(report) for report in slip.reports],
        )
