"""Finds out what a change would lead to, by making it and rolling it back.

Nothing gets out: notices, tasks and webhooks all wait for a commit, which never comes.
"""

from collections.abc import Callable
from dataclasses import dataclass

from django.db import transaction

from tournaments import clubs
from tournaments.effects import Earlier, describe
from tournaments.models import Tournament
from tournaments.services.locking import changing
from tournaments.snapshots import Snapshot, Standing

Act = Callable[[], Tournament]


@dataclass(frozen=True)
class Preview:
    #: Sentences, in the reader's language.
    effects: list[str]
    standings: list[Standing]


def preview(tournament: Tournament, act: Act) -> Preview:
    """`act` calls a service on this tournament. It raises the refusal that the change would."""
    with transaction.atomic():
        with changing(tournament.pk) as change:  # the lock lasts until the rollback
            earlier = Earlier.of(change.tournament)
        after = Snapshot(act())
        found = Preview(describe(earlier, after), clubs.standings(after))
        transaction.set_rollback(True)
    return found


def describe_effects(tournament: Tournament, act: Act) -> list[str]:
    return preview(tournament, act).effects
