"""Refuses settings that cannot be played, and names the nearest that can."""

from django.utils.translation import gettext as _

from foundation.refusals import invalid
from stolik import AnyGame
from tournaments.models import TournamentFormat
from tournaments.pure.plans import KNOCKOUT, ROUND_ROBIN, SWISS, TABLE_SIZES, Plan

#: The settings that `Plan.fitted` may change.
FITTED_SETTINGS = ("swiss_rounds", "groups", "finalists")


def check_plan(plan: Plan, game: type[AnyGame]) -> None:
    """What is wrong whatever the size of the field."""
    if plan.format not in TournamentFormat.values:
        formats = ", ".join(TournamentFormat.values)
        raise invalid("format", _("Choose a format from: %(formats)s.") % {"formats": formats})
    counts = {"swissRounds": plan.swiss_rounds, "groups": plan.groups, "finalists": plan.finalists}
    for field, count in counts.items():
        if count is not None and count < 1:
            raise invalid(field, _("The least is 1. Or leave it out."))
    if plan.swiss_rounds and plan.format != SWISS:
        message = _("Only a Swiss has a number of rounds. Choose that format, or leave this out.")
        raise invalid("swissRounds", message)
    if plan.groups and plan.format != ROUND_ROBIN:
        message = _("Only a round robin has groups. Choose that format, or leave this out.")
        raise invalid("groups", message)
    if plan.finalists and plan.format == KNOCKOUT:
        raise invalid("finalists", _("A knock-out has no finalists to choose. Leave this out."))
    if plan.groups and not plan.finalists:
        message = _("Groups need finalists. Say how many of each group go on, such as 1 or 2.")
        raise invalid("finalists", message)
    _check_tables(plan, game)


def check_fit(plan: Plan, entrants: int) -> None:
    """What a field of this size, or one with this cap, cannot play."""
    fitted = plan.fitted(entrants)
    if plan.swiss_rounds != fitted.swiss_rounds:
        field, nearest = "swissRounds", fitted.swiss_rounds
        message = _("Too many rounds for a field of %(entrants)d. The most is %(nearest)d.")
    elif plan.groups != fitted.groups:
        field, nearest = "groups", fitted.groups or 1
        message = _("Too many groups for a field of %(entrants)d. The most is %(nearest)d.")
    elif plan.finalists != fitted.finalists:
        field, nearest = "finalists", fitted.finalists
        if (plan.finalists or 0) < (nearest or 0):
            message = _("A final needs two. The fewest finalists is %(nearest)d.")
        elif plan.groups:
            message = _("Too many finalists for the smallest group. The most is %(nearest)d.")
        else:
            message = _("Too many finalists for a field of %(entrants)d. The most is %(nearest)d.")
    else:
        return
    raise invalid(field, message % {"entrants": entrants, "nearest": nearest})


def _check_tables(plan: Plan, game: type[AnyGame]) -> None:
    sizes = [size for size in TABLE_SIZES if size in game.seat_counts]
    nearest = min(sizes, key=lambda size: abs(size - plan.table_size))
    details = {"game": _(game.title), "size": plan.table_size, "nearest": nearest}
    if plan.format != SWISS and 2 not in sizes:
        message = _("Two cannot play %(game)s. Choose a Swiss with tables of %(nearest)d.")
        raise invalid("format", message % details)
    if nearest != plan.table_size:
        message = _("%(game)s cannot be played at tables of %(size)d. The nearest is %(nearest)d.")
        raise invalid("tableSize", message % details)
    if plan.table_size != 2 and plan.format != SWISS:
        message = _("Only a Swiss has larger tables. Choose that format, or tables of 2.")
        raise invalid("tableSize", message)
    if plan.finalists and 2 not in sizes:
        message = _("Finals have tables of two, which cannot play %(game)s. Leave this out.")
        raise invalid("finalists", message % details)
