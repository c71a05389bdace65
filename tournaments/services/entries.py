"""Filling the field before the start. Entrants are seeded in the order they enter."""

from collections.abc import Sequence
from itertools import count

from django.db import transaction
from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation.rates import Quota
from foundation.refusals import ErrorCode, Id, Refusal, read_id, wrong_state
from foundation.text import clean_line, fold, isolate
from players import keys
from players.builtin_bots import builtin_bot
from players.models import Player
from tournaments.changes import Change
from tournaments.models import Action, Entrant, Tournament
from tournaments.models.entrant import NAME_LENGTH
from tournaments.namesakes import free_number
from tournaments.reading import get_tournament, may_see, no_such_tournament
from tournaments.services import checks, seeding
from tournaments.services.locking import changing

BOT_ENTRANTS = Quota(
    "BOT_ENTRANTS", gettext_lazy("bots in the unfinished tournaments of one organiser"), 256
)


def join_tournament(
    *, player: Player, tournament_id: Id, invite_code: str | None = None
) -> Tournament:
    """Joining twice is harmless."""
    get_tournament(viewer=player, tournament_id=tournament_id, invite_code=invite_code)
    with changing(tournament_id, by=player) as change:
        tournament = change.tournament
        if not may_see(tournament, player, invite_code):
            raise no_such_tournament()
        if not tournament.entrants.filter(player=player, withdrawal="").exists():
            _check_online(tournament)
            _enter_player(change, player)
    return tournament


@transaction.atomic
def add_bot_entrant(
    *, player: Player, tournament_id: Id, level: str, key: str | None = None
) -> Tournament:
    id = read_id(tournament_id)
    if keys.claim(player=player, key=key, request=("add_bot_entrant", id, level), result=id):
        return get_tournament(viewer=player, tournament_id=id)
    with checks.organising(id, player) as change:
        tournament = change.tournament
        _check_online(tournament)
        theirs = Tournament.objects.filter(organiser=tournament.organiser_id).unfinished()
        bots = Entrant.objects.filter(player__bot_level__gt="")
        BOT_ENTRANTS.check(bots.filter(tournament__in=theirs).count)
        taken = set(
            tournament.entrants.filter(player__bot_level=level).values_list("player", flat=True)
        )
        # The next number is free, unless a bot before it has been removed.
        numbered = (builtin_bot(level, number) for number in count(len(taken) + 1, -1))
        _enter_player(change, next(bot for bot in numbered if bot.pk not in taken))
    return tournament


@transaction.atomic
def add_named_entrants(
    *, player: Player, tournament_id: Id, names: Sequence[str], key: str | None = None
) -> Tournament:
    """All of them, or none."""
    id = read_id(tournament_id)
    if keys.claim(player=player, key=key, request=("add_named_entrants", id, names), result=id):
        return get_tournament(viewer=player, tournament_id=id)
    with checks.organising(id, player) as change:
        enter_names(change, names)
    return change.tournament


def enter_names(change: Change, names: Sequence[str]) -> None:
    check_takes_names(change.tournament)
    taken = names_in(change.tournament)
    _enter(change, [Entrant(written_name=claim_name(name, taken)) for name in names])


def rename_entrant(*, player: Player, entrant_id: Id, name: str) -> Tournament:
    """Put a written name right, at any time."""
    with checks.changing_entrant(entrant_id, player) as (change, entrant):
        if entrant.player_id:
            raise wrong_state(_("This entrant is a player, and has the name of their account."))
        old = entrant.name
        if name not in (old, entrant.written_name):
            entrant.written_name = claim_name(name, names_in(change.tournament) - {fold(old)})
            entrant.name_number = 1
        if entrant.name != old:
            entrant.save(update_fields=["written_name", "name_number"])
            change.log(Action.RENAMED, before={"name": old}, after={"name": entrant.written_name})
    return change.tournament


def remove(change: Change, entrant: Entrant, reason: str) -> None:
    """Take an entrant off the list of a tournament that has not started."""
    change.log(Action.REMOVED, entrant, reason=reason)
    entrant.delete()
    seeding.seed(change.tournament, list(change.tournament.entrants.all()))


def names_in(tournament: Tournament) -> set[str]:
    return {fold(entrant.name) for entrant in tournament.entrants.select_related("player")}


def claim_name(name: str, taken: set[str]) -> str:
    """Clean a name, and add it to the folded names that are taken."""
    name = clean_line(name, field="name", max_length=NAME_LENGTH)
    if fold(name) in taken:
        message = _("“%(name)s” is on the list already. If they are two people, tell them apart.")
        raise Refusal(ErrorCode.NAME_TAKEN, message % {"name": isolate(name)}, field="name")
    taken.add(fold(name))
    return name


def check_takes_names(tournament: Tournament) -> None:
    checks.not_started(tournament)
    if not tournament.over_the_board:
        message = _("This tournament is played online, so people join it for themselves.")
        raise wrong_state(message)


def check_room(tournament: Tournament, *, entrants: int) -> None:
    if entrants > tournament.max_entrants:
        message = _("The tournament has room for %(count)d entrants in all, and no more.")
        raise Refusal(ErrorCode.MATCH_FULL, message % {"count": tournament.max_entrants})


def _check_online(tournament: Tournament) -> None:
    checks.not_started(tournament)
    if tournament.over_the_board:
        message = _("This tournament is played over the board: its organiser enters the names.")
        raise wrong_state(message)


def _enter_player(change: Change, player: Player) -> None:
    """A name that is taken gets a number. A guest gives the plain one up to an account."""
    field = list(change.tournament.entrants.select_related("player"))
    names = [entrant.name for entrant in field]
    newcomer = Entrant(player=player, name_number=free_number(player.name, names))
    namesake = next((each for each in field if fold(each.name) == fold(player.name)), None)
    if namesake and namesake.is_guest and not player.is_guest:
        namesake.name_number, newcomer.name_number = free_number(namesake.own_name, names), 1
        namesake.save(update_fields=["name_number"])
    _enter(change, [newcomer])


def _enter(change: Change, newcomers: Sequence[Entrant]) -> None:
    tournament = change.tournament
    entered = tournament.entrants.count()
    check_room(tournament, entrants=entered + len(newcomers))
    last = tournament.entrants.aggregate(last=Max("list_position", default=0))["last"]
    for number, entrant in enumerate(newcomers, start=1):
        entrant.tournament, entrant.seed = tournament, entered + number
        entrant.list_position = last + number
        change.log(Action.ENTERED, entrant)
    Entrant.objects.bulk_create(newcomers)
