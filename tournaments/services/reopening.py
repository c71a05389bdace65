"""Undoes a start."""

from django.utils.translation import gettext as _

from foundation.refusals import Id, wrong_state
from players.models import Player
from tournaments.changes import Change
from tournaments.models import Action, Tournament, TournamentStatus
from tournaments.services import checks, entries, matches


def reopen_entries(*, player: Player, tournament_id: Id) -> Tournament:
    """Its games go, and so do those who have withdrawn since. Twice is harmless."""
    with checks.organising(tournament_id, player) as change:
        checks.not_cancelled(change.tournament)
        if not change.tournament.takes_entries:
            _reopen(change)
    return change.tournament


def why_not_reopen(tournament: Tournament) -> str | None:
    games = tournament.pairings.all()
    if games.filter(version__gt=0).scored().exists():
        return _("A game has a result, so entries cannot be reopened.")
    if games.filter(match__move_count__gt=0).exists():
        return _("A move has been made, so entries cannot be reopened.")
    return None


def _reopen(change: Change) -> None:
    tournament = change.tournament
    matches.lock(tournament.pairings.all())
    matches.collect_results(change)
    if obstacle := why_not_reopen(tournament):
        raise wrong_state(obstacle)
    change.log(Action.ENTRIES_REOPENED)
    if tournament.starts_at and tournament.starts_at <= change.now:
        change.set(starts_at=None)
    change.set(
        status=TournamentStatus.REGISTRATION,
        started_at=None,
        ended_at=None,
        winner=None,
        planned_rounds=None,
        regular_games_are_over=False,
        line_up=None,
        has_round_to_draw=False,
        has_rows_to_write=True,  # which clears the schedule away before any other change
    )
    tournament.entrants.update(group=None)
    leavers = list(tournament.entrants.exclude(withdrawal=""))
    matches.make_void(theirs := tournament.pairings.of(*leavers))
    theirs.delete()
    entries.remove(change, leavers, "")
