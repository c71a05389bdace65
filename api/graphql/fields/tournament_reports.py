"""Reporting a result from a score slip, and accepting or dismissing it."""

from api.graphql.context import Info
from api.graphql.fields.tournament_mutations import TournamentPayload
from api.graphql.payloads import Payload, mutation
from api.types.arguments import AbsentSeats, Points, TournamentId, WhoForfeits
from api.types.describe import field, output, resolver
from api.types.reports import ReportCode, ReportId, ReportIds, ResultReport, ScoreSlip
from players.tokens import Scope
from tournaments import services, slips


@output
class ResultReportPayload(Payload):
    """The answer to reporting a result."""

    report: ResultReport | None = field("Follow it in `scoreSlip`.", default=None)


@output
class Query:
    @resolver
    def score_slip(self, report_code: ReportCode) -> ScoreSlip | None:
        """The game that has this code. It needs no token. Null if there is none, or its entrants
        have changed."""
        slip = slips.find_slip(report_code)
        return ScoreSlip.of(slip) if slip else None


@output
class Mutation:
    @mutation
    def report_result(
        self,
        info: Info,
        report_code: ReportCode,
        points: Points = None,
        forfeit: WhoForfeits = None,
        absent_seats: AbsentSeats = None,
    ) -> ResultReportPayload:
        """Sends a game's result for the organiser to accept. It needs no token, and twice is
        harmless. A game that has a different result refuses as WRONG_STATE."""
        report = services.report_result(
            code=report_code,
            address=info.context.caller.address,
            points=points,
            forfeit=forfeit,
            absent_seats=absent_seats,
        )
        return ResultReportPayload(report=ResultReport.of(report))

    @mutation
    def accept_result_report(self, info: Info, report_id: ReportId) -> TournamentPayload:
        """Makes it the game's result. Twice is harmless, and one that has been dismissed or
        superseded is refused as STALE."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.accept_report(player=player, report_id=report_id)
        return TournamentPayload.of(changed, info)

    @mutation
    def accept_result_reports(
        self, info: Info, tournament_id: TournamentId, report_ids: ReportIds = None
    ) -> TournamentPayload:
        """Accepts each waiting report that has no conflict. The others go on waiting."""
        player = info.context.actor(Scope.ORGANISE)
        changed, _count = services.accept_undisputed_reports(
            player=player, tournament_id=tournament_id, report_ids=report_ids
        )
        return TournamentPayload.of(changed, info)

    @mutation
    def dismiss_result_report(self, info: Info, report_id: ReportId) -> TournamentPayload:
        """Turns it down. Twice is harmless, and one that has been accepted is refused as STALE."""
        player = info.context.actor(Scope.ORGANISE)
        changed = services.dismiss_report(player=player, report_id=report_id)
        return TournamentPayload.of(changed, info)
