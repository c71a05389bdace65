"""Leaving a tournament, and coming back."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from foundation.refusals import Id, invalid, wrong_state
from players.models import Player
from stolik import EndReason
from tournaments.changes import Change
from tournaments.models import (
    Action,
    Entrant,
    Pairing,
    PairingStatus,
    Seat,
    Tournament,
    TournamentStatus,
)
from tournaments.models.entrant import KEEPING_A_RANK
from tournaments.reading import no_such_tournament
from tournaments.services import checks, entries, leavers, matches, progress, rounds
from tournaments.services.locking import changing

MOST_WITHDRAWN_TOGETHER = 128


def withdraw_entrant(*, player: Player, entrant_id: Id, reason: str | None = None) -> Tournament:
    """Before the start this takes them off the list. After it, withdrawing twice is harmless."""
    with checks.changing_entrant(entrant_id, player) as (change, entrant):
        withdraw(change, entrant, reason=checks.clean_reason(reason))
    return change.tournament


def withdraw_entrants(
    *, player: Player, entrant_ids: Sequence[Id], reason: str | None = None
) -> Tournament:
    """All of them or none, and treated alike: a game between two of them is a double forfeit."""
    if not 0 < len(entrant_ids) <= MOST_WITHDRAWN_TOGETHER:
        message = _("Choose from 1 to %(most)d entrants.") % {"most": MOST_WITHDRAWN_TOGETHER}
        raise invalid("entrantIds", message)
    with checks.changing_entrant(entrant_ids[0], player) as (change, _first):
        checks.run_by(change.tournament, player, if_hidden=no_such_tournament())
        entrants = checks.entrants_of(change.tournament, entrant_ids)
        withdraw(change, *entrants, reason=checks.clean_reason(reason))
    return change.tournament


def reinstate_entrant(*, player: Player, entrant_id: Id, reason: str | None = None) -> Tournament:
    """Undo a withdrawal, as far as nothing has been played since. Twice is harmless."""
    with checks.changing_entrant(entrant_id, player) as (change, entrant):
        checks.run_by(change.tournament, player, if_hidden=no_such_tournament())
        reason = checks.clean_reason(reason)
        if entrant.withdrawal:
            _reinstate(change, entrant, reason)
    return change.tournament


def leave_tournament(*, player: Player, tournament_id: Id) -> Tournament:
    """Leaving twice is harmless."""
    with changing(tournament_id, by=player) as change:
        tournament = change.tournament
        if not tournament.is_visible_to(player):
            raise no_such_tournament()
        if entrant := tournament.entrants.filter(player=player).first():
            withdraw(change, entrant)
        elif not tournament.takes_entries:
            raise wrong_state(_("You are not an entrant of this tournament."))
    return tournament


def withdraw(change: Change, *entrants: Entrant, reason: str = "") -> None:
    tournament = change.tournament
    if tournament.takes_entries:
        entries.remove(change, entrants, reason)
    elif leaving := [entrant for entrant in entrants if not entrant.withdrawal]:
        matches.collect_results(change)
        is_last = len(leaving) == 1 and _is_last_to_leave(tournament, leaving[0])
        if not is_last:
            checks.not_over(tournament)
        leavers.record(change, leaving, are_cut_short=is_last, actor=change.actor, reason=reason)
        progress.apply_results(change)


def _is_last_to_leave(tournament: Tournament, entrant: Entrant) -> bool:
    """All the others have gone and left this one with games unplayed, to win by default."""
    others = tournament.entrants.exclude(pk=entrant.pk)
    if tournament.is_cancelled or others.filter(withdrawal__in=KEEPING_A_RANK).exists():
        return False
    attended = leavers.attendance(tournament, entrant)
    return attended.played < attended.total or not attended.is_complete


def _reinstate(change: Change, entrant: Entrant, reason: str) -> None:
    tournament = change.tournament
    if entrant.player and entrant.player.deleted_at:
        raise wrong_state(_("This entrant has deleted their account, so they cannot come back."))
    if not tournament.entrants.filter(withdrawal="").exists() and tournament.is_cancelled:
        # Nobody cancelled it: it ended when the last of them left.
        change.set(status=TournamentStatus.RUNNING, ended_at=None)
        change.note(Action.REOPENED)
    checks.not_cancelled(tournament)
    change.is_undoing = change.rewrites_the_past = True
    change.log(Action.REINSTATED, entrant, before={"withdrawal": entrant.withdrawal}, reason=reason)
    matches.collect_results(change)
    abandoned = Seat.objects.filter(entrant=entrant, has_left=True)
    games = Pairing.objects.filter(pk__in=abandoned.values("pairing"))
    if tournament.is_swiss:
        last = rounds.take_back_since(change, entrant.rounds_at_leaving or 0)
        # A round that a later one was drawn from stays as it was.
        games = games.exclude(playoff=None, round__number__lt=last)
    entrant.withdrawal, entrant.rounds_at_leaving, entrant.entrants_at_leaving = "", None, None
    entrant.save(update_fields=["withdrawal", "rounds_at_leaving", "entrants_at_leaving"])
    matches.lock(games)
    matches.start_over(change, games.filter(status=PairingStatus.PLAYING, match__move_count=0))
    for pairing in games.select_related("match"):
        _reopen(pairing, entrant)
    abandoned.update(has_left=False)
    leavers.restore_games(change, [entrant])
    for playoff in tournament.playoffs.exclude(leavers=[]):
        playoff.leavers = [seed for seed in playoff.leavers if seed != entrant.seed]
        playoff.save(update_fields=["leavers"])
    if tournament.pairings.open().regular().exists():
        change.set(regular_games_are_over=False)
    theirs = Seat.objects.filter(pairing__in=Pairing.objects.of(entrant))
    leavers.reconsider(change, tournament.entrants.filter(pk__in=theirs.values("entrant")))
    awaited = Seat.objects.filter(pairing__in=tournament.pairings.open().regular()).values(
        "entrant"
    )
    leavers.withdraw_the_deleted(
        change, tournament.entrants.filter(pk__in=awaited).select_related("player")
    )
    progress.apply_results(change, keeps_played_games=True)


def _reopen(pairing: Pairing, entrant: Entrant) -> None:
    """A result that the withdrawal gave goes. One from a late slip, or from play, stays."""
    seat, result = next(s for s in pairing.seating if s.entrant_id == entrant.pk), pairing.result
    if result is None:
        seat.is_absent = False
    elif _was_ended_by_leaving(pairing) or (seat.is_absent and result.is_walkover):
        pairing.reopen()
        pairing.replaced_result = None
    pairing.save_result()


def _was_ended_by_leaving(pairing: Pairing) -> bool:
    match = pairing.match
    if match is None or match.end_reason not in (EndReason.RESIGNATION, EndReason.FORFEIT):
        return False
    last_out = pairing.seating[match.position.exits[-1].seat] if match.position else None
    return bool(last_out and last_out.has_left) and pairing.result == matches.result_of(match)
