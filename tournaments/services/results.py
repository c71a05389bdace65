"""Results that an organiser or staff decide: entering one, correcting one, ending a match."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Id, Refusal, invalid, wrong_state
from games.models import Match
from players.models import Player
from stolik import EndReason
from tournaments import signals
from tournaments.changes import Change
from tournaments.models import Action, Pairing, PairingStatus, Tournament
from tournaments.pure.results import Forfeit, Result
from tournaments.scoring import read_result_for
from tournaments.services import checks, leavers, matches, progress, rounds
from tournaments.services.locking import changing
from tournaments.wording import spell


def record_result(
    *,
    player: Player,
    pairing_id: Id,
    points: Sequence[int] | None = None,
    forfeit: Forfeit | None = None,
    absent_seats: Collection[int] | None = None,
    reason: str | None = None,
    version: int | None = None,
) -> Tournament:
    """With `version`, it is refused if the pairing's result has changed since that one was read.
    Recording the result that already stands is harmless."""
    with checks.changing_pairing(pairing_id, player) as (change, pairing):
        tournament = change.tournament
        result = read_result_for(pairing, tournament.terms.game, points, forfeit, absent_seats)
        reason = checks.clean_reason(reason)
        if pairing.is_void:
            raise wrong_state(_("This game is void, so it cannot have a result."))
        if (earlier := pairing.result) != result:
            _check_change(pairing, version, reason)
            if not earlier and not tournament.over_the_board:
                _forfeit_online(pairing, result)
            change.is_undoing = pairing.replaced_result == result.dump()
            pairing.replaced_result = earlier.dump() if earlier else None
            _replace(
                change, pairing, result, Action.CORRECTED if earlier else Action.RECORDED, reason
            )
        progress.apply_results(change)
    return tournament


def clear_result(
    *, player: Player, pairing_id: Id, reason: str, version: int | None = None
) -> Tournament:
    """Take back a result that was entered for a game not yet played. Twice is harmless."""
    with checks.changing_pairing(pairing_id, player) as (change, pairing):
        reason = checks.clean_reason(reason)
        if earlier := pairing.result:
            if obstacle := why_not_clear(pairing):
                raise wrong_state(obstacle)
            _check_change(pairing, version, reason)
            if change.tournament.is_swiss and pairing.playoff_id is None:
                rounds.take_back_since(change, pairing.round.number)
            change.is_undoing, pairing.replaced_result = True, earlier.dump()
            _replace(change, pairing, None, Action.CORRECTED, reason)
        progress.apply_results(change, keeps_played_games=bool(earlier))
    return change.tournament


def undo_correction(
    *, player: Player, pairing_id: Id, reason: str | None = None, version: int | None = None
) -> Tournament:
    """Bring back the result that the game's last correction replaced, and what depended on it."""
    with checks.changing_pairing(pairing_id, player) as (change, pairing):
        reason = checks.clean_reason(reason)
        _check_version(pairing, version)
        if pairing.replaced_result is None:
            raise wrong_state(_("This game has no correction to undo."))
        result, pairing.replaced_result = Result.load(pairing.replaced_result), None
        change.is_undoing = True
        _replace(change, pairing, result, Action.CORRECTION_UNDONE, reason)
        # The correction itself may have made it void, by changing how far a leaver had come.
        if Pairing.objects.filter(pk=pairing.pk, status=PairingStatus.VOID).exists():
            raise wrong_state(_("This game is void, so it cannot have a result."))
        progress.apply_results(change)
    return change.tournament


def log_ending_by_staff(
    *, match: Match, staff: Player, forfeiting: Collection[int], reason: str
) -> None:
    """The match is about to end in this transaction. Its result is collected like any other."""
    for pairing in Pairing.objects.filter(match=match):
        with changing(pairing.tournament_id) as change:
            details = {"actor": staff, "pairing": pairing, "reason": reason}
            if forfeiting:
                game = change.tournament.terms.game
                result = Result.forfeited(game, len(pairing.seating), forfeiting)
                after = result.dump() if result.is_walkover else {}
                change.note(Action.MATCH_FORFEITED, None, after=after, **details)
            else:
                change.note(Action.MATCH_ABORTED, None, **details)


def why_not_clear(pairing: Pairing) -> str | None:
    """A result can be taken back only while nothing that has begun has followed from it."""
    tournament = pairing.tournament
    if pairing.is_void or any(entrant.withdrawal for entrant in pairing.entrants):
        return _("This game can no longer be played, so its result cannot be taken back.")
    if not tournament.over_the_board:
        return _("An online result can be corrected, but not taken back.")
    if tournament.is_swiss and pairing.playoff_id is None:
        if tournament.pairings.filter(round__gt=pairing.round_id, version__gt=0).scored().exists():
            return _("A later round has begun. Correct this result instead.")
    elif not pairing.round.is_knockout and not (
        tournament.pairings.filter(playoff=pairing.playoff_id).open().exists()
    ):
        return _("Places have been decided with this result. Correct it instead.")
    return None


def _replace(
    change: Change, pairing: Pairing, result: Result | None, action: Action, reason: str
) -> None:
    earlier, was_playing = pairing.result, pairing.status == PairingStatus.PLAYING
    change.rewrites_the_past = action != Action.RECORDED
    if result:
        pairing.take(result)
    else:
        pairing.reopen()
    pairing.save_result()
    before, after = (each.dump() if each else {} for each in (earlier, result))
    change.log(action, pairing=pairing, before=before, after=after, reason=reason)
    about = {"tournament": change.tournament, "pairing": pairing}
    if result:
        signals.game_finished.send(Tournament, **about)
    if result and not was_playing:
        signals.result_entered.send(Tournament, by=change.actor, **about)
    if earlier and pairing.playoff_id is None:
        leavers.reconsider(change, pairing.entrants)


def _check_version(pairing: Pairing, version: int | None) -> None:
    if version not in (None, pairing.version):
        message = _("Someone has changed this result meanwhile. It is now %(result)s.")
        details = {"result": spell(pairing.result) or _("empty")}
        raise Refusal(ErrorCode.STALE, message % details, field="version")


def _check_change(pairing: Pairing, version: int | None, reason: str) -> None:
    _check_version(pairing, version)
    if pairing.result and not reason:
        raise invalid("reason", _("This game has a result. Give a reason to correct it."))


def _forfeit_online(pairing: Pairing, result: Result) -> None:
    if not result.is_walkover:
        raise wrong_state(_("An online game gets its points from its match. It can be forfeited."))
    is_playing = pairing.status == PairingStatus.PLAYING
    if is_playing and not matches.put_out(pairing, result.absent, EndReason.FORFEIT):
        raise Refusal(ErrorCode.STALE, _("The match has just ended. Look at its result first."))
