"""What follows by itself: schedule, playoffs and the end. Doing it twice changes nothing."""

from datetime import timedelta

from django.utils.translation import gettext_noop

from foundation import statements
from foundation.refusals import Id, Refusal
from games.changes import CHANCE
from tournaments import signals
from tournaments.changes import Change
from tournaments.models import (
    Action,
    Tournament,
    TournamentStatus,
    Withdrawal,
)
from tournaments.pure.schedule import FIELD_SIZES
from tournaments.pure.standings import TieBreak
from tournaments.services import leavers, matches, scheduling
from tournaments.services.locking import changing
from tournaments.snapshots import Snapshot

#: Cancelling keeps this many unplayed games as void. If there are more, a worker removes them all.
VOID_GAMES_KEPT = 2_000
POSTPONEMENT = timedelta(hours=1)


def advance(*, tournament_id: Id) -> None:
    """Do whatever is due."""
    with changing(tournament_id) as change:
        tournament = change.tournament
        if tournament.takes_entries:
            if tournament.starts_at and tournament.starts_at <= change.now:
                _start_on_time(change)
        elif not tournament.is_over and tournament.pairings.awaiting_collection().exists():
            apply_results(change)


def start(change: Change) -> None:
    field = list(change.tournament.entrants.all())
    scheduling.schedule_regular_rounds(change, field)
    for lot, entrant in enumerate(CHANCE.sample(field, len(field)), start=1):
        entrant.lot = lot
        statements.update(entrant, ("lot",))
    change.set(status=TournamentStatus.RUNNING, started_at=change.now)
    change.log(Action.STARTED)
    matches.start_ready(change)


def apply_results(change: Change) -> None:
    """Update a started tournament from its results: status, playoffs and next games."""
    tournament = change.tournament
    matches.collect_results(change)
    if tournament.status == TournamentStatus.RUNNING and not tournament.pairings.open().exists():
        change.set(status=TournamentStatus.PLAYOFFS)
    if tournament.status != TournamentStatus.RUNNING:
        _settle_places(change)
    matches.start_ready(change)


def cancel(change: Change, *, reason: str) -> None:
    matches.collect_results(change)
    unplayed = change.tournament.pairings.open()
    if unplayed[VOID_GAMES_KEPT:].exists():
        change.set(has_rows_to_write=True)
    else:
        matches.make_void(unplayed)
    change.set(status=TournamentStatus.CANCELLED, winner=None, ended_at=change.now)
    change.log(Action.CANCELLED, reason=reason)


def _start_on_time(change: Change) -> None:
    if change.tournament.entrants.count() not in FIELD_SIZES:
        cancel(change, reason=gettext_noop("Fewer than two had entered when it was due to start."))
        return
    try:
        start(change)
    except Refusal:  # its organiser is at a limit, which is found before anything is written
        before, after = change.tournament.starts_at, change.now + POSTPONEMENT
        change.note(Action.EDITED, before={"starts_at": before}, after={"starts_at": after})
        change.set(starts_at=after)


def _settle_places(change: Change) -> None:
    tournament = change.tournament
    snapshot = Snapshot(tournament)
    if not any(entrant.entry.is_ranked for entrant in snapshot.entrants):
        cancel(change, reason=gettext_noop("Everyone has withdrawn."))
        return
    while _withdraw_the_deleted(change, snapshot):
        snapshot = Snapshot(tournament)
    for playoff in snapshot.playoffs:
        if not playoff.is_void and playoff.tie not in snapshot.ranking.valid_playoffs:
            scheduling.void_playoff(playoff)
            change.note(Action.PLAYOFF_VOIDED, before=playoff.tie._asdict())
    if tournament.is_over and not snapshot.ranking.is_final:
        change.set(status=TournamentStatus.PLAYOFFS, winner=None, ended_at=None)
        change.note(Action.REOPENED)
    scheduling.schedule_playoffs(change, snapshot.ranking.due_playoffs)
    for tie in snapshot.ranking.due_playoffs:
        change.note(Action.PLAYOFF_DRAWN, after=tie._asdict())
    if snapshot.ranking.is_final:
        _finish(change, snapshot)


def _withdraw_the_deleted(change: Change, snapshot: Snapshot) -> bool:
    """An account deleted after the end keeps its place, until a correction calls it to play."""
    due = (snapshot.by_seed[seed] for tie in snapshot.ranking.due_playoffs for seed in tie.seeds)
    gone = [entrant for entrant in due if entrant.player and entrant.player.deleted_at]
    for entrant in gone:
        leavers.record(change, entrant, Withdrawal.AFTER_LAST_GAME, open_rounds=[])
    return bool(gone)


def _finish(change: Change, snapshot: Snapshot) -> None:
    tournament, places = change.tournament, snapshot.ranking.places
    winner = snapshot.by_seed[places[0].seed]
    if tournament.winner_id == winner.pk:
        return
    if by_lot := [place.seed for place in places if place.decided_by is TieBreak.LOTS]:
        change.note(Action.LOTS_USED, after={"seeds": by_lot})
    change.set(status=TournamentStatus.FINISHED, winner=winner, ended_at=change.now)
    change.note(Action.FINISHED, winner)
    signals.tournament_finished.send(Tournament, tournament=tournament)
