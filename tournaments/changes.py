"""One change to a locked tournament: its columns, its audit entries and its notice to streams."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from foundation import pubsub, steps
from foundation.rates import Rate
from foundation.refusals import Id, read_id
from players.models import Player
from tournaments import signals
from tournaments.models import Action, AuditEntry, Entrant, Tournament
from tournaments.reading import no_such_tournament

#: Each is kept in the log for good.
TOURNAMENT_CHANGES = Rate(
    "TOURNAMENT_CHANGES", _("changes of tournaments by one player"), 40_000, 24 * 3600
)


@contextmanager
def changing(tournament_id: Id, *, by: Player | None = None) -> Iterator["Change"]:
    """Lock a tournament. On the way out, save it with its log, and announce it."""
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
        signals.step_due.send(Tournament, change=change)
        change.save()
        return locked.has_rows_to_write

    steps.repeat(step)
    tournament.refresh_from_db()


class Change:
    """What happens to one locked tournament at one moment."""

    def __init__(self, tournament: Tournament, actor: Player | None) -> None:
        self.tournament = tournament
        self.actor = actor
        self.now = timezone.now()
        self._columns: set[str] | None = None
        self._log: list[AuditEntry] = []

    def set(self, **columns: object) -> None:
        """Change columns of the tournament. With none, it only marks a new version."""
        for name, value in columns.items():
            setattr(self.tournament, name, value)
        self._columns = {*(self._columns or ()), *columns}

    def log(self, action: Action, entrant: Entrant | None = None, **details: Any) -> None:
        """Log what the actor has done."""
        self.note(action, entrant, actor=self.actor, **details)

    def note(self, action: Action, entrant: Entrant | None = None, **details: Any) -> None:
        """Log what has followed by itself."""
        if entrant:
            details.update(player_id=entrant.player_id, written_name=entrant.written_name)
        entry = AuditEntry(tournament=self.tournament, at=self.now, action=action, **details)
        self._log.append(entry)
        self.set()

    def save(self) -> None:
        if self._columns is None:
            return
        tournament, actor = self.tournament, self.actor
        if actor and not tournament.is_cancelled:
            TOURNAMENT_CHANGES.use(actor.pk, max(1, len(self._log)))
        self.set(version=tournament.version + 1, updated_at=timezone.now())
        tournament.save(update_fields=sorted(self._columns))
        AuditEntry.objects.bulk_create(self._log)
        pubsub.publish(notice(tournament.pk, tournament.version))


def notice(tournament_id: Id, version: int) -> pubsub.Notice:
    return pubsub.Notice((pubsub.topic("tournament", tournament_id),), str(tournament_id), version)
