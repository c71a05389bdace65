"""Leaving a tournament, and what becomes of the leaver's games."""

from django.db.models import F, Q
from django.utils.translation import gettext as _

from foundation.refusals import Id, wrong_state
from players.models import Player
from stolik import EndReason
from tournaments.changes import Change
from tournaments.models import (
    OPEN,
    Action,
    Entrant,
    Pairing,
    PairingStatus,
    Playoff,
    Tournament,
    Withdrawal,
)
from tournaments.pure.results import Forfeit, Result
from tournaments.reading import no_such_tournament
from tournaments.services import checks, entries, leavers, matches, progress
from tournaments.services.locking import changing

#: A game that was played stays played, even if an opponent's leaving has made it void.
_PLAYED = Q(first_points__isnull=False, forfeit="")
_KEEPING_A_RANK = Q(withdrawal__in=("", Withdrawal.AFTER_LAST_GAME))


def withdraw_entrant(*, player: Player, entrant_id: Id, reason: str | None = None) -> Tournament:
    """Before the start this takes them off the list. After it, withdrawing twice is harmless."""
    with checks.changing_entrant(entrant_id, player) as (change, entrant):
        withdraw(change, entrant, checks.clean_reason(reason))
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


def withdraw(change: Change, entrant: Entrant, reason: str = "") -> None:
    if change.tournament.takes_entries:
        entries.remove(change, entrant, reason)
    elif not entrant.withdrawal:
        _withdraw_from_play(change, entrant, reason)


def reconsider(change: Change, corrected: Pairing) -> None:
    """Treat each leaver in a corrected game as if its result had been right when they left."""
    for entrant in (corrected.first, corrected.second):
        if not entrant.withdrawal:
            continue
        was = entrant.withdrawal
        now = leavers.attendance(entrant, leavers.open_rounds(entrant)).withdrawal
        if now != was:
            entrant.withdrawal = now
            entrant.save(update_fields=["withdrawal"])
            change.note(
                Action.WITHDREW, entrant, before={"withdrawal": was}, after={"withdrawal": now}
            )
            if now == Withdrawal.BEFORE_HALF:
                matches.make_void(Pairing.objects.of(entrant))


def _withdraw_from_play(change: Change, entrant: Entrant, reason: str) -> None:
    tournament = change.tournament
    matches.collect_results(change)
    is_last_to_leave = _is_last_to_leave(tournament, entrant)
    if not is_last_to_leave:
        checks.not_over(tournament)
    games = Pairing.objects.of(entrant)
    open_rounds = leavers.open_rounds(entrant)
    _leave_playoffs(tournament, entrant)
    for pairing in games.filter(status=PairingStatus.PLAYING):
        seat = 0 if pairing.first_id == entrant.pk else 1
        matches.put_out(pairing, [seat], EndReason.RESIGNATION)
    matches.collect_results(change)

    attendance = leavers.attendance(entrant, open_rounds)
    if is_last_to_leave:  # their games have gone with their opponents, unplayed
        attendance = attendance._replace(is_complete=False)
    leavers.record(
        change, entrant, attendance.withdrawal, open_rounds, actor=change.actor, reason=reason
    )
    if entrant.withdrawal == Withdrawal.BEFORE_HALF:
        matches.make_void(games)
    else:
        _forfeit_the_rest(tournament, entrant)
    progress.apply_results(change)


def _is_last_to_leave(tournament: Tournament, entrant: Entrant) -> bool:
    """All the others have gone and left this one with games unplayed, to win by default."""
    others = tournament.entrants.exclude(pk=entrant.pk)
    return (
        not tournament.is_cancelled
        and not others.filter(_KEEPING_A_RANK).exists()
        and Pairing.objects.of(entrant).exclude(_PLAYED).exists()
    )


def _leave_playoffs(tournament: Tournament, entrant: Entrant) -> None:
    running = Playoff.objects.filter(tournament=tournament, pairings__status__in=OPEN)
    for playoff in set(running):
        if entrant.seed in playoff.seeds:
            playoff.leavers.append(entrant.seed)
            playoff.save(update_fields=["leavers"])


def _forfeit_the_rest(tournament: Tournament, entrant: Entrant) -> None:
    for side, forfeit in (("first", Forfeit.FIRST), ("second", Forfeit.SECOND)):
        first, second = Result.forfeited(tournament.terms.game, forfeit).points
        Pairing.objects.filter(**{side: entrant}).open().update(
            status=PairingStatus.FORFEITED,
            version=F("version") + 1,
            first_points=first,
            second_points=second,
            forfeit=forfeit,
        )
