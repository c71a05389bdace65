"""What tournaments do when a player asks for their data, or deletes their account."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_noop

from players.models import Player
from tournaments.changes import changing
from tournaments.models import AuditEntry, Entrant, Tournament
from tournaments.services import progress, withdrawals

ERASED = "…"


def forget(*, player: Player) -> None:
    """Withdraw them everywhere, and erase the reasons typed about them, which may name them."""
    theirs = Tournament.objects.involving(player)
    for tournament_id in list(theirs.unfinished().values_list("pk", flat=True)):
        with changing(tournament_id, by=player) as change:
            tournament = change.tournament
            entrant = tournament.entrants.filter(player=player).first()
            if entrant and not tournament.is_over:
                withdrawals.withdraw(change, entrant)
            needs_its_organiser = tournament.takes_entries or tournament.over_the_board
            if (
                needs_its_organiser
                and tournament.organiser_id == player.pk
                and not tournament.is_over
            ):
                progress.cancel(
                    change, reason=gettext_noop("The organiser has deleted their account.")
                )

    their_games = Q(pairing__first__player=player) | Q(pairing__second__player=player)
    about_them = AuditEntry.objects.filter(Q(player=player) | Q(their_games, tournament__in=theirs))
    about_them.exclude(reason="").update(reason=ERASED)


def data_of(*, player: Player) -> dict[str, Any]:
    def about(tournament: Tournament) -> dict[str, Any]:
        return {
            "id": str(tournament.pk),
            "name": tournament.name,
            "game": tournament.game,
            "status": tournament.status,
            "createdAt": tournament.created_at.isoformat(),
        }

    entries = Entrant.objects.filter(player=player).select_related("tournament")
    return {
        "tournamentsOrganised": [about(each) for each in player.tournaments.order_by("created_at")],
        "tournamentsEntered": [
            {
                **about(entrant.tournament),
                "seed": entrant.seed,
                "withdrawn": bool(entrant.withdrawal),
                "won": entrant.tournament.winner_id == entrant.pk,
            }
            for entrant in entries.order_by("tournament__created_at")
        ],
    }
