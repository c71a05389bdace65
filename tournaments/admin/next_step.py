"""What an organiser should do next."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.admin.page import url_of
from tournaments.models import OPEN, PairingStatus, Round, Seat, Tournament, TournamentFormat
from tournaments.services import rounds
from tournaments.snapshots import Snapshot
from tournaments.wording import plain_name, round_title, shortened

Link = tuple[str, str]
#: The ties of a knock-out do not wait for each other, so many of its rounds can be open.
_MOST_OTHER_ROUNDS = 4
#: When no more tables than this are playing, they are named.
_MOST_TABLES_NAMED = 6


@dataclass(frozen=True)
class Step:
    """The first of the links is the main one."""

    heading: str
    advice: str
    links: tuple[Link, ...] = ()
    #: It will change by itself in a moment.
    is_waiting: bool = False
    #: Which results the round still lacks.
    progress: str | None = None


def next_step(snapshot: Snapshot) -> Step:
    tournament = snapshot.tournament
    if tournament.takes_entries:
        return _before_the_start(tournament, len(snapshot.entrants))
    if tournament.winner:
        return Step(
            _("The winner is %(name)s") % {"name": plain_name(tournament.winner)},
            _("If a result turns out to be wrong, correct it, and the table will follow."),
            (
                (_("Print the final table"), url_of("print", tournament, "table")),
                (_("Print diplomas"), url_of("print", tournament, "diplomas")),
            ),
        )
    if tournament.is_cancelled:
        return Step(_("Cancelled"), _("Its results are kept, and can no longer change."))
    if not (round := snapshot.current_round):
        return Step(
            _("The next round is being drawn"),
            _("A large field takes a few seconds. If it takes minutes, check that a worker runs."),
            is_waiting=True,
        )
    if tournament.over_the_board:
        return _enter_results(snapshot, round)
    left = tournament.pairings.open().count()
    if tournament.format == TournamentFormat.ROUND_ROBIN and not tournament.is_in_knockout:
        advice = ngettext("%(count)d game is left.", "%(count)d games are left.", left)
    else:
        advice = _("%(round)s. Games drawn and not yet over: %(count)d.")
    return Step(
        _("Nothing to do: it runs by itself"),
        advice % {"count": left, "round": _title(snapshot, round)},
        ((_("Watch it live"), tournament.get_absolute_url()),),
    )


def redraw_offer(snapshot: Snapshot, unbegun: Round | None) -> Step | None:
    """If the table or the field has changed since a Swiss round was drawn."""
    if not unbegun or not rounds.is_outdated(unbegun):
        return None
    number = unbegun.number
    seated = Seat.objects.filter(pairing__round=unbegun).values_list("entrant__seed", flat=True)
    placed = {*seated, *unbegun.resting_seeds}
    left_out = [
        entrant
        for entrant in snapshot.entrants
        if not (entrant.seed in placed or entrant.withdrawal or number in entrant.excused_rounds)
    ]
    if left_out:
        advice = _("Not in it: %(names)s. Draw it again to include them, or they wait a round.")
    else:
        advice = _("A result or the entrants have changed since it was drawn. It may also stand.")
    return Step(
        _("Round %(number)d has not begun, so it can be drawn again") % {"number": number},
        advice % {"names": shortened(left_out)},
        ((_("Draw again"), url_of("redraw", snapshot.tournament, number)),),
    )


def _before_the_start(tournament: Tournament, entered: int) -> Step:
    if entered >= tournament.plan.fewest_entrants:
        return Step(
            _("Start when everyone is in"),
            _("Starting closes the list and draws the pairings."),
            ((_("Start the tournament"), url_of("start", tournament)),),
        )
    if tournament.over_the_board:
        return Step(
            _("Add the entrants"),
            _("Type or paste their names, or upload a list from Excel."),
            ((_("Add entrants"), url_of("import", tournament)),),
        )
    advice = _("Send them the link below, where they join for themselves. Bots can play too.")
    return Step(_("Invite the players"), advice)


def _title(snapshot: Snapshot, round: Round) -> str:
    tournament = snapshot.tournament
    if not round.is_regular:
        return round_title(round, tournament)
    last = tournament.planned_rounds or sum(each.is_regular for each in snapshot.rounds)
    return _("Round %(number)d of %(last)d") % {"number": round.number, "last": last}


def _enter_results(snapshot: Snapshot, round: Round) -> Step:
    tournament = snapshot.tournament
    if round.is_knockout:
        advice = _("Each tie is drawn as soon as both of its entrants are known.")
    elif round.playoff_stage:
        advice = _("Some entrants are level on points, so they play off for their places.")
    elif round.number < (tournament.planned_rounds or 0):
        advice = _("The next round is drawn when this one has all of its results.")
    elif tournament.is_swiss and tournament.finalists:
        advice = _("After this round come any playoffs, and then the finals.")
    elif tournament.is_swiss:
        advice = _("This is the last round. Only playoffs can follow it.")
    else:
        advice = _("Results can come in any order, and need not all come at once.")
    papers = (
        (_("Print pairings"), "pairings"),
        (_("Print score slips"), "slips"),
        (_("Print “Find my table”"), "by-name"),
    )
    games = round.pairings.exclude(status=PairingStatus.VOID).order_by("table")
    statuses = list(games.values_list("table", "status"))
    playing = [table for table, status in statuses if status in OPEN]
    form = url_of("round", tournament, round.number)
    if playing and playing[0] != statuses[0][0]:
        form += f"#table-{playing[0]}"
    return Step(
        _title(snapshot, round),
        advice,
        (
            (_("Enter results"), form),
            *(
                (label, f"{url_of('print', tournament, paper)}?round={round.number}")
                for label, paper in papers
            ),
            *(_other_open_rounds(snapshot, round) if round.is_knockout else ()),
        ),
        progress=_progress(playing, len(statuses)),
    )


def _progress(playing: list[int], games: int) -> str | None:
    if len(playing) == games:
        return None
    counts = {"done": games - len(playing), "games": games}
    progress = _("Results in: %(done)d of %(games)d.") % counts
    if 0 < len(playing) <= _MOST_TABLES_NAMED:
        tables = ", ".join(map(str, playing))
        progress += " " + _("Tables with no result: %(tables)s.") % {"tables": tables}
    return progress


def _other_open_rounds(snapshot: Snapshot, round: Round) -> list[Link]:
    tournament = snapshot.tournament
    ids = set(tournament.pairings.open().values_list("round", flat=True).distinct()) - {round.pk}
    return [
        (
            _("Enter: %(round)s") % {"round": round_title(each, tournament)},
            url_of("round", tournament, each.number),
        )
        for each in snapshot.rounds
        if each.pk in ids
    ][:_MOST_OTHER_ROUNDS]
