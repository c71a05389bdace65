"""Results reported from score slips. One counts only when the organiser or a helper accepts it."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from foundation.rates import Quota, Rate
from foundation.refusals import ErrorCode, Id, Refusal, read_id, wrong_state
from players.models import Player
from tournaments import reported, slips
from tournaments.changes import Change
from tournaments.models import Action, Pairing, ReportStatus, ResultReport, Tournament
from tournaments.models.report import seating_of
from tournaments.pure.results import Forfeit, Result
from tournaments.scoring import read_result_for
from tournaments.services import checks
from tournaments.services.locking import changing
from tournaments.services.results import record_result
from tournaments.snapshots import Snapshot
from tournaments.wording import spell

#: A whole hall may share one address.
REPORTS_PER_ADDRESS = Rate(
    "REPORTS_PER_ADDRESS", gettext_lazy("reported results from one address"), 2_000, 600
)
REPORTS_PER_GAME = Rate("REPORTS_PER_GAME", gettext_lazy("reported results for one game"), 20, 3600)
WAITING_REPORTS = Quota("WAITING_REPORTS", gettext_lazy("waiting results for one game"), 4)
#: Of a game's reports that no longer wait, only the newest are kept.
_SETTLED_KEPT = 10
#: The game has changed or gone meanwhile, or one who scored in it has withdrawn.
_SKIPPED = (ErrorCode.STALE, ErrorCode.NOT_FOUND, ErrorCode.INVALID_INPUT)

#: What the audit log gives as the reason for a result that was accepted.
ACCEPTED_REASON = gettext_noop("Reported from the score slip.")


def report_result(
    *,
    code: str,
    address: str,
    points: Sequence[int] | None = None,
    forfeit: Forfeit | None = None,
    absent_seats: Collection[int] | None = None,
) -> ResultReport:
    """The same result, whoever sends it and however often, is one report."""
    REPORTS_PER_ADDRESS.use(address)
    with changing(slips.get_slip(code).pairing.tournament_id) as change:
        slip = slips.get_slip(code)
        pairing = slip.pairing
        result = read_result_for(
            pairing, change.tournament.terms.game, points, forfeit, absent_seats
        )
        if obstacle := why_not_report(pairing, result):
            raise wrong_state(obstacle)
        same = next((each for each in slip.reports if each.result == result), None)
        if same and same.status in (ReportStatus.WAITING, ReportStatus.ACCEPTED):
            return same
        _check_room(slip)
        REPORTS_PER_GAME.use(pairing.pk)
        report = same or ResultReport(
            pairing=pairing, seating=seating_of(pairing), reported=result.dump()
        )
        report.pairing_version, report.is_dismissed = pairing.version, False
        report.reported_at = timezone.now()
        report.save()
        _drop_old_reports(pairing)
        change.set()  # so that the organiser's streams hear of it
    return report


def why_not_report(pairing: Pairing, result: Result | None = None) -> str | None:
    """To report the result that stands is harmless."""
    if pairing.tournament.is_cancelled:
        return _("The tournament has been cancelled.")
    if pairing.is_void:
        return _("This game is void, so it cannot have a result.")
    if pairing.result and pairing.result != result:
        message = _(
            "This game already has a result: %(result)s. If it is wrong, tell the organiser."
        )
        return message % {"result": spell(pairing.result)}
    return None


def accept_report(
    *, player: Player, report_id: Id, seen: Collection[Id] | None = None
) -> Tournament:
    """Accepting twice is harmless. With `seen`, it is refused if another report, not among
    those, waits for the same game."""
    with _deciding(report_id, player) as (change, report):
        if report.status is ReportStatus.ACCEPTED:
            return change.tournament
        if report.status is not ReportStatus.WAITING:
            raise Refusal(ErrorCode.STALE, _why_settled(report))
        pairing, result = report.pairing, report.result
        if seen is not None and _has_other_waiting(pairing, {report.pk, *map(read_id, seen)}):
            message = _("A different result has just been reported for that game. Compare them.")
            raise Refusal(ErrorCode.STALE, message)
        return record_result(
            player=player,
            pairing_id=pairing.pk,
            points=result.points,
            absent_seats=result.absent,
            reason=ACCEPTED_REASON,
        )


def accept_undisputed_reports(
    *, player: Player, tournament_id: Id, report_ids: Collection[Id] | None = None
) -> tuple[Tournament, int]:
    """Accept each waiting report that is its game's only one, and count them. Each is a change of
    its own, so that hundreds do not hold up other writers."""
    with checks.organising(tournament_id, player) as change:
        tournament = change.tournament
        games = reported.waiting_games([Snapshot(tournament)])
    undisputed = [game.reports[0].pk for game in games if len(game.reports) == 1]
    wanted = set(undisputed if report_ids is None else map(read_id, report_ids))
    accepted = 0
    for id in filter(wanted.__contains__, undisputed):
        try:
            tournament = accept_report(player=player, report_id=id, seen=())
            accepted += 1
        except Refusal as refusal:
            if refusal.code not in _SKIPPED:
                raise
    return tournament, accepted


def dismiss_report(*, player: Player, report_id: Id) -> Tournament:
    """Dismissing one that no longer waits is harmless, unless its result now counts."""
    with _deciding(report_id, player) as (change, report):
        if report.status is ReportStatus.ACCEPTED:
            message = _("This result has been accepted meanwhile. If it is wrong, correct it.")
            raise Refusal(ErrorCode.STALE, message)
        if report.status is ReportStatus.WAITING:
            report.is_dismissed = True
            report.save(update_fields=["is_dismissed"])
            change.log(Action.REPORT_DISMISSED, pairing=report.pairing, before=report.reported)
    return change.tournament


@contextmanager
def _deciding(report_id: Id, player: Player) -> Iterator[tuple[Change, ResultReport]]:
    missing = Refusal(ErrorCode.NOT_FOUND, _("There is no such reported result."), field="reportId")
    found = ResultReport.objects.filter(pk=read_id(report_id))
    if (tournament_id := found.values_list("pairing__tournament", flat=True).first()) is None:
        raise missing
    with changing(tournament_id, by=player) as change:
        checks.run_by(change.tournament, player, if_hidden=missing)
        checks.not_cancelled(change.tournament)
        if (report := found.select_related("pairing").first()) is None:
            raise missing
        yield change, report


def _why_settled(report: ResultReport) -> str:
    if result := report.pairing.result:
        message = _("Someone has changed this result meanwhile. It is now %(result)s.")
        return message % {"result": spell(result)}
    if report.is_dismissed:
        return _("This reported result has been dismissed meanwhile.")
    return _("The game has changed since this result was reported.")


def _has_other_waiting(pairing: Pairing, known: Collection[Id]) -> bool:
    others = pairing.reports.exclude(pk__in=known)
    return any(each.status is ReportStatus.WAITING for each in others)


def _check_room(slip: slips.Slip) -> None:
    try:
        WAITING_REPORTS.check(lambda: len(slip.waiting))
    except Refusal as refusal:
        message = _("%(count)d different results wait for this game already. Go to the organiser.")
        details = {"count": WAITING_REPORTS.limit}
        raise Refusal(refusal.code, message % details, rule=refusal.rule) from None


def _drop_old_reports(pairing: Pairing) -> None:
    settled = [each.pk for each in pairing.reports.all() if each.status is not ReportStatus.WAITING]
    pairing.reports.filter(pk__in=settled[:-_SETTLED_KEPT]).delete()
