"""Results that an organiser or staff decide: entering one, correcting one, ending a match."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Id, Refusal, invalid, wrong_state
from games.models import Match
from players.models import Player
from stolik import AnyGame, EndReason
from tournaments.models import Action, Pairing, PairingStatus, Tournament
from tournaments.pure.results import Forfeit, Result, drawn_points, possible_points
from tournaments.services import checks, matches, progress, withdrawals
from tournaments.services.locking import changing
from tournaments.wording import spell

_SEATS = {Forfeit.FIRST: [0], Forfeit.SECOND: [1], Forfeit.BOTH: [0, 1]}


def record_result(
    *,
    player: Player,
    pairing_id: Id,
    points: Sequence[int] | None = None,
    forfeit: Forfeit | None = None,
    reason: str | None = None,
    version: int | None = None,
) -> Tournament:
    """With `version`, it is refused if the pairing's result has changed since that one was read.
    Recording the result that already stands is harmless."""
    with checks.changing_pairing(pairing_id, player) as (change, found):
        tournament = change.tournament
        result = read_result(tournament.terms.game, points, forfeit)
        reason = checks.clean_reason(reason)
        matches.collect_results(change)
        pairing = found.get()
        if pairing.is_void:
            raise wrong_state(_("This game is void, so it cannot have a result."))
        if (earlier := pairing.result) != result:
            _check_change(pairing, version, reason)
            if not earlier and not tournament.over_the_board:
                _forfeit_online(pairing, result.forfeit)
            pairing.take(result)
            pairing.save(update_fields=Pairing.RESULT_FIELDS)
            change.log(
                Action.CORRECTED if earlier else Action.RECORDED,
                pairing=pairing,
                before=earlier.dump() if earlier else {},
                after=result.dump(),
                reason=reason,
            )
            if earlier and pairing.playoff_id is None:
                withdrawals.reconsider(change, pairing)
        progress.apply_results(change)
    return tournament


def clear_result(
    *, player: Player, pairing_id: Id, reason: str, version: int | None = None
) -> Tournament:
    """Take back a result that was entered for a game not yet played. Twice is harmless."""
    with checks.changing_pairing(pairing_id, player) as (change, found):
        pairing, reason = found.get(), checks.clean_reason(reason)
        if earlier := pairing.result:
            if obstacle := why_not_clear(pairing):
                raise wrong_state(obstacle)
            _check_change(pairing, version, reason)
            pairing.reopen()
            pairing.save(update_fields=Pairing.RESULT_FIELDS)
            change.log(Action.CORRECTED, pairing=pairing, before=earlier.dump(), reason=reason)
    return change.tournament


def log_ending_by_staff(
    *, match: Match, staff: Player, forfeiting: Collection[int], reason: str
) -> None:
    """The match is about to end in this transaction. Its result is collected like any other."""
    for pairing in Pairing.objects.filter(match=match):
        with changing(pairing.tournament_id) as change:
            details = {"actor": staff, "pairing": pairing, "reason": reason}
            if forfeiting:
                winner = next((seat for seat in (0, 1) if seat not in forfeiting), None)
                forfeit = matches.FORFEIT_BY_WINNER[winner]
                result = Result.forfeited(change.tournament.terms.game, forfeit)
                change.note(Action.MATCH_FORFEITED, None, after=result.dump(), **details)
            else:
                change.note(Action.MATCH_ABORTED, None, **details)


def why_not_clear(pairing: Pairing) -> str | None:
    """A result can be taken back only while nothing has followed from it."""
    tournament = pairing.tournament
    if pairing.is_void or pairing.first.withdrawal or pairing.second.withdrawal:
        return _("This game can no longer be played, so its result cannot be taken back.")
    if not tournament.over_the_board:
        return _("An online result can be corrected, but not taken back.")
    if not tournament.pairings.filter(playoff=pairing.playoff_id).open().exists():
        return _("Places have been decided with this result. Correct it instead.")
    return None


def read_result(
    game: type[AnyGame], points: Sequence[int] | None, forfeit: Forfeit | None
) -> Result:
    if forfeit and points is None:
        return Result.forfeited(game, forfeit)
    if forfeit or points is None:
        raise invalid("points", _("Give either the points or who forfeits."))
    if len(points) != 2:
        raise invalid("points", _("Give two numbers: the first mover's points, then the other's."))
    if (points[0], points[1]) not in possible_points(game):
        raise invalid("points", _why_impossible(game, points))
    return Result((points[0], points[1]))


def _why_impossible(game: type[AnyGame], points: Sequence[int]) -> str:
    message = _(
        "%(game)s cannot end %(first)d–%(second)d. "
        "The winner has %(most)d, and the loser %(losing)s."
    ) % {
        "game": _(game.title),
        "first": points[0],
        "second": points[1],
        "most": game.max_points,
        "losing": _runs(game.losing_points),
    }
    draw = _("A draw is %(score)s.") % {"score": spell(Result(drawn_points(game)))}
    return f"{message} {draw}" if game.allows_draws else message


def _runs(numbers: frozenset[int]) -> str:
    """Such as "0 or 2–15"."""
    starts = sorted(number for number in numbers if number - 1 not in numbers)
    ends = sorted(number for number in numbers if number + 1 not in numbers)
    runs = (f"{a}–{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))
    return " {} ".format(_("or")).join(runs)


def _check_change(pairing: Pairing, version: int | None, reason: str) -> None:
    if version not in (None, pairing.version):
        message = _("Someone has changed this result meanwhile. It is now %(result)s.")
        details = {"result": spell(pairing.result) or _("empty")}
        raise Refusal(ErrorCode.STALE, message % details, field="version")
    if pairing.result and not reason:
        raise invalid("reason", _("This game has a result. Give a reason to correct it."))


def _forfeit_online(pairing: Pairing, forfeit: Forfeit | None) -> None:
    if forfeit is None:
        raise wrong_state(_("An online game gets its points from its match. It can be forfeited."))
    is_playing = pairing.status == PairingStatus.PLAYING
    if is_playing and not matches.put_out(pairing, _SEATS[forfeit], EndReason.FORFEIT):
        raise Refusal(ErrorCode.STALE, _("The match has just ended. Look at its result first."))
