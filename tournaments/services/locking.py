"""Locks a tournament for a change, after finishing any large write that an earlier one began."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from foundation import steps
from foundation.background import TaskHandle
from foundation.refusals import Id, read_id
from players.models import Player
from tournaments import schedule_rows
from tournaments.changes import Change
from tournaments.models import Tournament
from tournaments.reading import no_such_tournament
from tournaments.services import matches

CLEAR_CANCELLED: TaskHandle[[]] = TaskHandle()


@contextmanager
def changing(tournament_id: Id, *, by: Player | None = None) -> Iterator[Change]:
    """Lock a tournament. On the way out, save it with its log, and publish the change."""
    while True:
        with transaction.atomic():
            tournament = _lock(tournament_id)
            if not tournament.has_rows_to_write:
                change = Change(tournament, by)
                yield change
                change.save()
                return _finish_after_commit(tournament)
        _finish_writing(tournament)


def _finish_after_commit(tournament: Tournament) -> None:
    if tournament.has_rows_to_write:  # if this fails, the sweep does it
        transaction.on_commit(lambda: _finish_writing(tournament), robust=True)


def _lock(tournament_id: Id) -> Tournament:
    locked = Tournament.objects.select_for_update(no_key=True)
    tournament = locked.filter(pk=read_id(tournament_id)).first()
    if tournament is None:
        raise no_such_tournament()
    return tournament


def _finish_writing(tournament: Tournament) -> None:
    """What is too large for one transaction is done in steps, before any other change.

    Any number of callers may do this at once. It leaves `tournament` up to date.
    """

    def step() -> bool:
        locked = _lock(tournament.pk)
        if not locked.has_rows_to_write:
            return False
        change = Change(locked, None)
        _take_step(change)
        change.save()
        return locked.has_rows_to_write

    steps.repeat(step)
    tournament.refresh_from_db()


def _take_step(change: Change) -> None:
    """Do some of what was too much for the transaction of a draw, a reopening or an end."""
    tournament = change.tournament
    if tournament.is_cancelled:
        if matches.call_off_some(tournament):
            return
        CLEAR_CANCELLED.enqueue()
    elif tournament.takes_entries:
        if matches.call_off_some(tournament) or schedule_rows.delete_some(tournament):
            return
    elif schedule_rows.write_some(tournament):
        return
    change.set(has_rows_to_write=False)
    matches.start_ready(change)
