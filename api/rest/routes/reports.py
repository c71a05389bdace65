"""Reporting a result from a score slip, and accepting or dismissing it."""

from api.rest.access import Anyone
from api.rest.routes.organising import Organiser
from api.rest.routing import Routes
from api.types.arguments import AbsentSeats, Points, TournamentId, WhoForfeits
from api.types.reports import ReportCode, ReportId, ReportIds, ResultReport, ScoreSlip
from api.types.tournaments import Tournament
from players.tokens import Scope
from tournaments import services, slips

routes = Routes(
    "Reported results",
    "Results sent from score slips. Those that wait are in a tournament's `reportedGames`.",
)


# The code is never in a path, as paths are logged.
@routes.get("/score-slip", refuses=[404])
def score_slip(caller: Anyone, report_code: ReportCode) -> ScoreSlip:
    """Read the game that has a report code. It needs no token."""
    return ScoreSlip.of(slips.get_slip(report_code))


@routes.post("/result-reports", refuses=[404], example={"reportCode": "CODE", "points": [17, 12]})
def report_result(
    caller: Anyone,
    report_code: ReportCode,
    points: Points = None,
    forfeit: WhoForfeits = None,
    absent_seats: AbsentSeats = None,
) -> ResultReport:
    """Send a game's result for the organiser to accept. It needs no token, and twice is harmless.
    A game that has a different result refuses as WRONG_STATE."""
    report = services.report_result(
        code=report_code,
        address=caller.address,
        points=points,
        forfeit=forfeit,
        absent_seats=absent_seats,
    )
    return ResultReport.of(report)


@routes.post("/result-reports/{reportId}/accept")
def accept_result_report(caller: Organiser, report_id: ReportId) -> Tournament:
    """Make it the game's result. One that has been dismissed or superseded is refused as STALE."""
    changed = services.accept_report(player=caller.actor(Scope.ORGANISE), report_id=report_id)
    return Tournament.changed_by(changed, caller)


@routes.post("/result-reports/{reportId}/dismiss")
def dismiss_result_report(caller: Organiser, report_id: ReportId) -> Tournament:
    """Turn it down. One that has been accepted is refused as STALE."""
    changed = services.dismiss_report(player=caller.actor(Scope.ORGANISE), report_id=report_id)
    return Tournament.changed_by(changed, caller)


@routes.post("/tournaments/{tournamentId}/result-reports/accept")
def accept_result_reports(
    caller: Organiser, tournament_id: TournamentId, report_ids: ReportIds = None
) -> Tournament:
    """Accept each waiting report that has no conflict. The others go on waiting."""
    changed, _count = services.accept_undisputed_reports(
        player=caller.actor(Scope.ORGANISE), tournament_id=tournament_id, report_ids=report_ids
    )
    return Tournament.changed_by(changed, caller)
