"""Leaving a tournament, and what becomes of the leaver's games."""

from django.db.models import F, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from foundation.refusals import Id, wrong_state
from games.rules import EndReason
from players.models import Player
from tournaments.changes import Change, changing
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
from tournaments.services import checks, entries, matches, progress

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


def _withdraw_from_play(change: Change, entrant: Entrant, reason: str) -> None:
    tournament = change.tournament
    matches.collect_results(change)
    is_last_to_leave = _is_last_to_leave(tournament, entrant)
    if not is_last_to_leave:
        checks.not_over(tournament)
    games = Pairing.objects.of(entrant)
    had_finished = not is_last_to_leave and not games.filter(playoff=None).open().exists()
    _leave_playoffs(tournament, entrant)
    for pairing in games.filter(status=PairingStatus.PLAYING):
        seat = 0 if pairing.first_id == entrant.pk else 1
        matches.put_out(pairing, [seat], EndReason.RESIGNATION)
    matches.collect_results(change)

    entrant.withdrawal = Withdrawal.AFTER_LAST_GAME if had_finished else _by_games_played(entrant)
    entrant.save(update_fields=["withdrawal"])
    change.log(Action.WITHDREW, entrant, after={"withdrawal": entrant.withdrawal}, reason=reason)
    if entrant.withdrawal == Withdrawal.BEFORE_HALF:
        matches.make_void(games)
    else:
        _forfeit_the_rest(tournament, entrant)
    if is_last_to_leave:
        progress.cancel(change, reason=gettext_noop("Everyone has withdrawn."))
    else:
        progress.carry_on(change)


def _is_last_to_leave(tournament: Tournament, entrant: Entrant) -> bool:
    """All the others have gone and left this one with games unplayed, to win by default."""
    others = tournament.entrants.exclude(pk=entrant.pk)
    return (
        not tournament.is_cancelled
        and not others.filter(_KEEPING_A_RANK).exists()
        and Pairing.objects.of(entrant).exclude(_PLAYED).exists()
    )


def _by_games_played(entrant: Entrant) -> Withdrawal:
    regular = Pairing.objects.of(entrant).filter(playoff=None)
    has_played_half = 2 * regular.filter(_PLAYED).count() >= regular.count()
    return Withdrawal.AFTER_HALF if has_played_half else Withdrawal.BEFORE_HALF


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
