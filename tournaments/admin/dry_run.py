"""Finds out what a change would lead to, by making it and rolling it back."""

from collections.abc import Callable, Iterator

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.admin.audit import concerned
from tournaments.models import Action, AuditEntry, Tournament, Withdrawal
from tournaments.services.locking import changing
from tournaments.snapshots import Snapshot, Standing
from tournaments.wording import listed, plain_name

_MOST_LINES_OF_THE_TABLE = 10


def describe_effects(tournament: Tournament, act: Callable[[], Tournament]) -> list[str]:
    """Sentences on what would follow. It raises the refusal that the change itself would."""
    with transaction.atomic():
        with changing(tournament.pk) as change:  # the lock lasts until the rollback
            before = Snapshot(change.tournament).standings
            logged = tournament.audit.count()
        after = Snapshot(act())
        events = (_describe_entry(entry, after) for entry in tournament.audit.all()[logged:])
        sentences = [*filter(None, events), *_standings_changes(before, after.standings)]
        transaction.set_rollback(True)
    return sentences


def _describe_entry(entry: AuditEntry, snapshot: Snapshot) -> str | None:
    seeds = {**entry.before, **entry.after}.get("seeds", ())
    names = {"names": listed(snapshot.by_seed[seed] for seed in seeds)}
    match entry.action:
        case Action.WITHDREW if entry.actor_id is None:
            return f"{concerned(entry, snapshot)}: {Withdrawal(entry.after['withdrawal']).label}"
        case Action.WITHDREW:
            return _describe_withdrawal(Withdrawal(entry.after["withdrawal"]))
        case Action.PLAYOFF_VOIDED:
            return _("This playoff becomes void: %(names)s.") % names
        case Action.PLAYOFF_DRAWN:
            return _("A playoff is drawn: %(names)s.") % names
        case Action.REOPENED:
            return _("The tournament reopens.")
        case Action.FINISHED:
            return _("The tournament is won by %(name)s.") % {"name": concerned(entry, snapshot)}
        case Action.CANCELLED:
            return _("Nobody is left, so the tournament is cancelled.")
    return None


def _describe_withdrawal(withdrawal: Withdrawal) -> str:
    return {
        Withdrawal.BEFORE_HALF: _(
            "They have played fewer than half of their games, so none of their games counts for "
            "anyone. They stay on the list, with no place."
        ),
        Withdrawal.AFTER_HALF: _(
            "They have played at least half of their games, so their results stand and their "
            "other games are forfeited. They get no place."
        ),
        Withdrawal.AFTER_LAST_GAME: _(
            "They have no regular game left, so they keep their place, last among those they are "
            "level with. Any playoff games that they have left are forfeited."
        ),
    }[withdrawal]


def _standings_changes(before: list[Standing], after: list[Standing]) -> Iterator[str]:
    was = {standing.entrant: standing for standing in before}
    lines = [line for now in after if (line := _standing_change(was[now.entrant], now))]
    yield from lines[:_MOST_LINES_OF_THE_TABLE]
    if (count := len(lines) - _MOST_LINES_OF_THE_TABLE) > 0:
        yield ngettext(
            "%(count)d more line of the table changes.",
            "%(count)d more lines of the table change.",
            count,
        ) % {"count": count}


def _standing_change(was: Standing, now: Standing) -> str | None:
    changes = [
        f"{what} {'–' if old is None else old} → {'–' if new is None else new}"
        for what, old, new in (
            (_("points"), was.points, now.points),
            (_("place"), was.place.rank, now.place.rank),
        )
        if old != new
    ]
    return f"{plain_name(now.entrant)}: {', '.join(changes)}" if changes else None
