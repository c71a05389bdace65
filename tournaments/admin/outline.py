"""Says what a tournament's format is, and what it will do with a field."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.models import Tournament
from tournaments.pure.bracket import positions
from tournaments.pure.estimates import estimate
from tournaments.pure.formats.round_robin import group_of
from tournaments.pure.formats.swiss import table_sizes
from tournaments.pure.plans import KNOCKOUT, SWISS, Plan


def format_name(tournament: Tournament) -> str:
    if tournament.groups:
        return _("Groups and finals")
    name = tournament.get_format_display()
    return _("%(format)s with finals") % {"format": name} if tournament.finalists else name


def facts(tournament: Tournament) -> Iterator[str]:
    """A few words each, for the top of the overview."""
    plan = tournament.plan
    yield format_name(tournament)
    if count := plan.swiss_rounds:
        yield ngettext("%(count)d round", "%(count)d rounds", count) % {"count": count}
    if plan.table_size > 2:
        yield _("tables of %(size)d") % {"size": plan.table_size}
    if plan.groups:
        yield _("groups: %(groups)d, finalists from each: %(finalists)d") % vars(plan)
    elif plan.finalists:
        yield _("finalists: %(finalists)d") % vars(plan)
    details = {"count": plan.cycles}
    if plan.format == KNOCKOUT:
        yield ngettext("%(count)d game to a tie", "%(count)d games to a tie", plan.cycles) % details
    elif plan.format != SWISS:
        yield (
            ngettext("everyone meets once", "everyone meets %(count)s times", plan.cycles) % details
        )


def outline(plan: Plan, entrants: int) -> Iterator[str]:
    """Sentences. The plan fits the field."""
    table = estimate(replace(plan, finalists=None), entrants)
    size = {"entrants": entrants, "rounds": table.rounds, "games": table.games}
    yield _("Entrants: %(entrants)d. Rounds: %(rounds)d. Games: %(games)d.") % size
    if plan.format == KNOCKOUT:
        yield from _bracket(entrants, plan)
        return
    yield from (_swiss if plan.format == SWISS else _round_robin)(plan, entrants)
    yield from _playoffs(plan)
    if plan.finalists:
        finalists = plan.finalists * (plan.groups or 1)
        finals = estimate(Plan(format=KNOCKOUT, cycles=plan.cycles), finalists)
        message = _("Finals follow. Finalists: %(count)d. Rounds: %(rounds)d. Games: %(games)d.")
        yield message % {"count": finalists, "rounds": finals.rounds, "games": finals.games}
        yield from _bracket(finalists, plan)


def _span(sizes: list[int]) -> str:
    return "–".join(map(str, sorted({min(sizes), max(sizes)})))


def _round_robin(plan: Plan, entrants: int) -> Iterator[str]:
    groups = Counter(group_of(seed, plan.groups or 1) for seed in range(1, entrants + 1))
    sizes = list(groups.values())
    if plan.groups:
        message = _("Groups, dealt by seed: %(groups)d. Entrants in each: %(size)s.")
        yield message % {"groups": plan.groups, "size": _span(sizes)}
    if any(size % 2 for size in sizes):
        if plan.groups:
            yield _("In a group that is odd, one entrant rests in each round.")
        else:
            yield _("The field is odd, so one entrant rests in each round.")
        yield _("A latecomer can take the resting place.")


def _swiss(plan: Plan, entrants: int) -> Iterator[str]:
    sizes = table_sizes(entrants, plan)
    if plan.table_size > 2:
        message = _("Tables in a round: %(tables)d. Entrants at each: %(size)s.")
        yield message % {"tables": len(sizes), "size": _span(sizes)}
    if resting := entrants - sum(sizes):
        message = _("Resting in each round: %(count)d. Points for a rest: %(points)d.")
        yield message % {"count": resting, "points": plan.max_points}
    yield _(
        "A round is drawn when the one before is complete. Latecomers can be added until the last "
        "one is drawn."
    )


def _playoffs(plan: Plan) -> Iterator[str]:
    if 2 not in plan.seat_counts:
        yield _("Two cannot play this game, so there are no playoffs. Buchholz orders ties.")
        return
    if plan.finalists:
        yield _("A tie for a place in the finals is played off.")
    if plan.playoff_places == 1:
        yield _("A tie for first place is played off.")
    elif places := plan.playoff_places:
        message = _("A tie is played off if it reaches place %(place)d or a higher one.")
        yield message % {"place": places}
    elif not plan.finalists:
        yield _(
            "Every tie is played off, even for last place. To limit that, change "
            "“Places to play off” in the settings first."
        )
    if plan.format == SWISS:
        yield _("Other ties are ordered by Buchholz, the opponents' totals.")


def _bracket(entrants: int, plan: Plan) -> Iterator[str]:
    if byes := len(positions(entrants)) - entrants:
        message = _("Byes in the bracket's first round, for the top seeds: %(count)d.")
        yield message % {"count": byes}
    message = _("Games to a knock-out tie: %(count)d. If it ends level, it is played off.")
    yield message % {"count": plan.cycles}
    if entrants >= 4:
        yield _("The beaten semi-finalists play for third place.")
