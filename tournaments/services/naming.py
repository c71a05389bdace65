"""What entrants are called: their names and clubs, which together tell them apart."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Id, Refusal, invalid, wrong_state
from foundation.text import clean_line, fold, isolate
from players.models import Player
from tournaments import namesakes
from tournaments.changes import Change
from tournaments.models import Action, AuditEntry, Entrant, Tournament
from tournaments.models.entrant import CLUB_LENGTH, NAME_LENGTH, RATINGS
from tournaments.reading import no_such_tournament
from tournaments.services import checks
from tournaments.services.locking import changing


class Newcomer(NamedTuple):
    """A line of the organiser's list."""

    name: str
    club: str = ""
    rating: int | None = None


class TakenNames:
    """A name can be written twice only if each has a club, and the clubs differ."""

    def __init__(self, field: Iterable[Entrant]) -> None:
        self._clubs: dict[str, set[str]] = defaultdict(set)
        for entrant in field:
            self._take(namesakes.numbered(entrant.own_name, entrant.name_number), entrant.club)

    def claim(self, newcomer: Newcomer) -> Newcomer:
        """Clean what was written, and take the name."""
        name = clean_line(newcomer.name, field="name", max_length=NAME_LENGTH)
        club = _clean_club(newcomer.club)
        if newcomer.rating is not None and newcomer.rating not in RATINGS:
            message = _("A rating is a whole number from %(least)d to %(most)d.")
            raise invalid("rating", message % {"least": RATINGS[0], "most": RATINGS[-1]})
        clubs = self._clubs[fold(name)]
        if clubs and (not club or "" in clubs):
            message = _(
                "“%(name)s” is on the list already. If they are two people, "
                "give each a club or class, or change a name."
            )
            raise _taken(message, name)
        if fold(club) in clubs:
            message = _("“%(name)s” is on the list already. If they are two people, change a name.")
            raise _taken(message, namesakes.told_apart(name, club))
        self._take(name, club)
        return Newcomer(name, club, newcomer.rating)

    def shown(self, claimed: Newcomer) -> str:
        has_a_namesake = len(self._clubs[fold(claimed.name)]) > 1
        return namesakes.told_apart(claimed.name, claimed.club if has_a_namesake else "")

    def _take(self, name: str, club: str) -> None:
        self._clubs[fold(name)].add(fold(club))
        if club:  # so that "Kuba (5b)" is not written in beside Kuba of 5b
            self._clubs[fold(namesakes.told_apart(name, club))].add("")


def rename_entrant(
    *, player: Player, entrant_id: Id, name: str, club: str | None = None
) -> Tournament:
    """Put a written name right, at any time. Their club stays, unless another is given."""
    with checks.changing_entrant(entrant_id, player) as (change, entrant):
        if entrant.player_id:
            raise wrong_state(_("This entrant is a player, and has the name of their account."))
        name = entrant.written_name if name == entrant.name else name
        _rewrite(change, entrant, name, entrant.club if club is None else _clean_club(club))
    return change.tournament


def set_entrant_club(*, player: Player, entrant_id: Id, club: str) -> Tournament:
    """At any time. An empty one takes it away."""
    with checks.changing_entrant(entrant_id, player) as (change, entrant):
        checks.run_by(change.tournament, player, if_hidden=no_such_tournament())
        if entrant.player and entrant.player.deleted_at:
            raise wrong_state(_("The account was deleted."))
        _rewrite(change, entrant, entrant.written_name, _clean_club(club))
    return change.tournament


def forget_clubs(player: Player) -> None:
    """A school or class could tell who a deleted player was."""
    theirs = Entrant.objects.filter(player=player)
    # The game of a tournament may be uninstalled, and then it can be neither locked nor read.
    readable = Tournament.objects.filter(entrants__in=theirs.exclude(club=""))
    for tournament in readable:
        with changing(tournament.pk) as change:
            theirs.filter(tournament=tournament).update(club="")
            tell_apart(field_of(tournament))
            change.set()
    theirs.update(club="")
    AuditEntry.objects.filter(player=player, action=Action.CLUB_SET).update(before={}, after={})


def field_of(tournament: Tournament) -> list[Entrant]:
    return list(tournament.entrants.select_related("player"))


def tell_apart(field: Sequence[Entrant], changed: Sequence[Entrant] = ()) -> None:
    """`namesakes.settle`, saved for those who are stored."""
    stored = [each for each in namesakes.settle(field, changed) if each.tournament_id]
    Entrant.objects.bulk_update(stored, ["name_has_club", "name_number"])


def _rewrite(change: Change, entrant: Entrant, name: str, club: str) -> None:
    others = [each for each in field_of(change.tournament) if each != entrant]
    old_name, old_club = entrant.written_name, entrant.club
    # Players, and namesakes who were stored with a number, can always be told apart by one.
    if name != old_name or (club != old_club and name and entrant.name_number == 1):
        name = TakenNames(others).claim(Newcomer(name, club)).name
    if (name, club) == (old_name, old_club):
        return
    shown_before = entrant.name
    entrant.written_name, entrant.club = name, club
    entrant.save(update_fields=["written_name", "club"])
    tell_apart([*others, entrant], [entrant])
    if name != old_name:
        change.log(Action.RENAMED, before={"name": shown_before}, after={"name": entrant.name})
    if club != old_club:
        change.log(Action.CLUB_SET, entrant, before={"club": old_club}, after={"club": club})


def _clean_club(club: str) -> str:
    return clean_line(club, field="club", max_length=CLUB_LENGTH) if club.strip() else ""


def _taken(message: str, name: str) -> Refusal:
    return Refusal(ErrorCode.NAME_TAKEN, message % {"name": isolate(name)}, field="name")
