"""Deleting a tournament in which nothing has been played."""

from django.utils.translation import gettext as _

from foundation import pubsub
from foundation.refusals import Id, wrong_state
from players.models import Player
from tournaments.changes import deletion_notice
from tournaments.models import Tournament
from tournaments.services import checks


def delete_tournament(*, player: Player, tournament_id: Id) -> None:
    """Its entrants, helpers and audit log go with it."""
    with checks.owning(tournament_id, player) as change:
        tournament = change.tournament
        check_never_started(tournament)
        Tournament.objects.filter(pk=tournament.pk).delete()
        pubsub.publish(deletion_notice(tournament.pk))


def check_never_started(tournament: Tournament) -> None:
    if tournament.started_at:
        raise wrong_state(_("A tournament that has started is kept, and cannot be deleted."))
