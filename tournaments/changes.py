"""One change to a locked tournament: its columns, its audit entries and its notice to streams."""

from typing import Any

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from foundation import pubsub
from foundation.rates import Rate
from foundation.refusals import Id
from players.models import Player
from tournaments.models import Action, AuditEntry, Entrant, Tournament

#: Each is kept in the log for good.
TOURNAMENT_CHANGES = Rate(
    "TOURNAMENT_CHANGES", _("changes of tournaments by one player"), 40_000, 24 * 3600
)


class Change:
    """What happens to one locked tournament at one moment."""

    def __init__(self, tournament: Tournament, actor: Player | None) -> None:
        self.tournament = tournament
        self.actor = actor
        self.now = timezone.now()
        #: It is a correction or a reinstatement, so a void playoff may stand again.
        self.rewrites_the_past = False
        #: It takes an earlier change back, so what that one drew is removed if it has not begun.
        self.is_undoing = False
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
            name = "" if entrant.player_id else entrant.name
            details.update(player_id=entrant.player_id, written_name=name)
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


def deletion_notice(tournament_id: Id) -> pubsub.Notice:
    """Later than any version, so every stream reads again and finds the tournament gone."""
    return notice(tournament_id, 2**31)
