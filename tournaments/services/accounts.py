"""What tournaments do when a player is renamed, switched off or deleted, or asks for their data."""

from typing import Any

from django.db.models import Q
from django.utils.translation import gettext_noop

from foundation.times import write_time
from players.models import Player
from tournaments import namesakes, reading
from tournaments.models import Action, AuditEntry, Entrant, Seat, Tournament
from tournaments.services import naming, progress, withdrawals
from tournaments.services.locking import changing

ERASED = "…"


def tell_apart(*, player: Player) -> None:
    """Their name may have changed, so give it the number that it needs in each tournament."""

    def field_and_theirs(tournament: Tournament) -> tuple[list[Entrant], list[Entrant]]:
        field = naming.field_of(tournament)
        return field, [entrant for entrant in field if entrant.player_id == player.pk]

    for tournament in Tournament.objects.filter(entrants__player=player):
        # Only the lock shows who is entering just now.
        if tournament.takes_entries or namesakes.settle(*field_and_theirs(tournament)):
            with changing(tournament.pk) as change:
                naming.tell_apart(*field_and_theirs(tournament))
                change.set()


def report_switched_off(*, player: Player) -> None:
    """Whether to withdraw them is left to each organiser."""
    for entrant in reading.switched_off_entrants().filter(player=player):
        with changing(entrant.tournament_id) as change:
            change.note(Action.SWITCHED_OFF, entrant)


def forget(*, player: Player) -> None:
    """Withdraw them everywhere, and erase the reasons typed about them, which may name them."""
    theirs = Tournament.objects.involving(player)
    for tournament_id in list(theirs.unfinished().values_list("pk", flat=True)):
        with changing(tournament_id) as change:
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

    their_games = Q(pairing__in=Seat.objects.filter(entrant__player=player).values("pairing"))
    entered = Entrant.objects.filter(player=player).values("tournament")
    about_them = AuditEntry.objects.filter(
        Q(player=player) | Q(their_games, tournament__in=entered)
    )
    about_them.exclude(reason="").update(reason=ERASED)
    naming.forget_clubs(player)


def forget_those_missed() -> None:
    """A tournament whose game was uninstalled could not withdraw whoever left meanwhile."""
    running = Tournament.objects.unfinished()
    entered = Entrant.objects.filter(tournament__in=running, withdrawal="").values("player")
    involved = Q(pk__in=entered) | Q(pk__in=running.values("organiser"))
    for player in Player.objects.filter(involved, deleted_at__isnull=False):
        forget(player=player)


def data_of(*, player: Player) -> dict[str, Any]:
    def about(tournament: Tournament) -> dict[str, Any]:
        return {
            "id": str(tournament.pk),
            "name": tournament.name,
            "game": tournament.game,
            "status": tournament.status,
            "createdAt": write_time(tournament.created_at),
        }

    entries = Entrant.objects.filter(player=player).select_related("tournament")
    return {
        "tournamentsOrganised": [about(each) for each in player.tournaments.order_by("created_at")],
        "tournamentsHelped": [
            about(each.tournament) for each in player.helping.select_related("tournament")
        ],
        "decksEntered": list(player.decks.values("name", "cards")),
        "tournamentsEntered": [
            {
                **about(entrant.tournament),
                "seed": entrant.seed,
                "club": entrant.club or None,
                "withdrawn": bool(entrant.withdrawal),
                "won": entrant.tournament.winner_id == entrant.pk,
            }
            for entrant in entries.order_by("tournament__created_at")
        ],
    }
