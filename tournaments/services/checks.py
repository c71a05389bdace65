"""The checks with which most changes to a tournament begin."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Id, Refusal, read_id, wrong_state
from foundation.text import clean_line
from players.models import Player
from tournaments.changes import Change
from tournaments.models import Entrant, Pairing, Tournament
from tournaments.models.audit import REASON_LENGTH
from tournaments.plan_checks import check_fit
from tournaments.reading import no_such_tournament
from tournaments.services import matches
from tournaments.services.locking import changing


@contextmanager
def organising(tournament_id: Id, player: Player) -> Iterator[Change]:
    """A change that only the tournament's organiser, its helpers or staff may make."""
    with changing(tournament_id, by=player) as change:
        run_by(change.tournament, player, if_hidden=no_such_tournament())
        yield change


@contextmanager
def owning(tournament_id: Id, player: Player) -> Iterator[Change]:
    """A change that a helper may not make."""
    with organising(tournament_id, player) as change:
        owned_by(change.tournament, player)
        yield change


@contextmanager
def changing_entrant(entrant_id: Id, player: Player) -> Iterator[tuple[Change, Entrant]]:
    """A change to an entrant, made by the organiser, by staff or by the entrant."""
    missing = Refusal(ErrorCode.NOT_FOUND, _("There is no such entrant."), field="entrantId")
    found = Entrant.objects.filter(pk=read_id(entrant_id))
    if (tournament_id := found.values_list("tournament", flat=True).first()) is None:
        raise missing
    with changing(tournament_id, by=player) as change:
        if (entrant := found.first()) is None:  # removed while we waited for the lock
            raise missing
        if entrant.player_id != player.pk:
            run_by(change.tournament, player, if_hidden=missing)
        yield change, entrant


@contextmanager
def changing_pairing(pairing_id: Id, player: Player) -> Iterator[tuple[Change, Pairing]]:
    """A change to a game, by the organiser or staff. If its match has ended, it has the result."""
    missing = Refusal(ErrorCode.NOT_FOUND, _("There is no such pairing."), field="pairingId")
    found = Pairing.objects.filter(pk=read_id(pairing_id))
    if (tournament_id := found.values_list("tournament", flat=True).first()) is None:
        raise missing
    with changing(tournament_id, by=player) as change:
        run_by(change.tournament, player, if_hidden=missing)
        not_cancelled(change.tournament)
        matches.collect_results(change)
        if (pairing := found.first()) is None:  # taken back while we waited for the lock
            raise missing
        yield change, pairing


def entrants_of(tournament: Tournament, ids: Sequence[Id]) -> list[Entrant]:
    """Each once, by seed."""
    wanted = set(map(read_id, ids))
    found = list(tournament.entrants.filter(pk__in=wanted).select_related("player"))
    if len(found) != len(wanted):
        message = _("One of these is not an entrant of this tournament.")
        raise Refusal(ErrorCode.NOT_FOUND, message, field="entrantIds")
    return found


def run_by(tournament: Tournament, player: Player, *, if_hidden: Refusal) -> None:
    if tournament.is_run_by(player):
        return
    if not tournament.is_visible_to(player):
        raise if_hidden
    raise Refusal(ErrorCode.FORBIDDEN, _("Only its organiser can change this tournament."))


def owned_by(tournament: Tournament, player: Player) -> None:
    if not tournament.is_owned_by(player):
        raise Refusal(ErrorCode.FORBIDDEN, _("A helper cannot do this. Ask the organiser."))


def not_cancelled(tournament: Tournament) -> None:
    if tournament.is_cancelled:
        raise wrong_state(_("The tournament has been cancelled."))


def not_over(tournament: Tournament) -> None:
    not_cancelled(tournament)
    if tournament.is_over:
        raise wrong_state(_("The tournament has ended."))


def not_started(tournament: Tournament) -> None:
    not_over(tournament)
    if not tournament.takes_entries:
        raise wrong_state(_("The tournament has started, so its entrants and rules are fixed."))


def can_start(tournament: Tournament) -> None:
    not_started(tournament)
    plan, entrants = tournament.plan, tournament.entrants.count()
    if entrants < 2:
        raise wrong_state(_("A tournament needs at least two entrants. Add some first."))
    if entrants < plan.fewest_entrants:
        message = _("This game needs %(count)d at a table. Add more entrants first.")
        raise wrong_state(message % {"count": plan.fewest_entrants})
    check_fit(plan, entrants)


def clean_reason(reason: str | None) -> str:
    words = " ".join((reason or "").split())
    return clean_line(words, field="reason", max_length=REASON_LENGTH) if words else ""
