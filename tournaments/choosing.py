"""Compares the formats for an organiser: checks what they ask, and puts the answer into words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from foundation.refusals import invalid
from stolik import AnyGame, limits
from tournaments.eligible import why_no_tournaments
from tournaments.models import TournamentFormat
from tournaments.pure.chooser import FormatKind, Occasion, Option, options
from tournaments.pure.plans import KNOCKOUT, MOST_ENTRANTS, SWISS, Plan
from tournaments.setups import check_range

ENTRANTS = range(2, MOST_ENTRANTS + 1)
SETS = range(1, MOST_ENTRANTS + 1)
MINUTES = range(1, 100_001)
GAME_MINUTES = range(1, limits.TYPICAL_MINUTES + 1)


def format_options(
    game: type[AnyGame],
    *,
    entrants: int,
    sets: int | None = None,
    minutes: int | None = None,
    game_minutes: int | None = None,
) -> list[Option]:
    if why_not := why_no_tournaments(game):
        raise invalid("game", why_not)
    fewest = Plan(seat_counts=game.seat_counts).fewest_entrants
    check_range("entrants", entrants, range(fewest, ENTRANTS.stop), _("The number of entrants"))
    check_range("sets", sets, SETS, _("The number of game sets"))
    check_range("minutes", minutes, MINUTES, _("The time in minutes"))
    check_range("gameMinutes", game_minutes, GAME_MINUTES, _("A game's length in minutes"))
    return options(
        Occasion(
            entrants=entrants,
            sets=sets,
            minutes=minutes,
            game_minutes=game_minutes or game.typical_minutes,
            cycles=game.default_cycles,
            seat_counts=game.seat_counts,
        )
    )


def title(option: Option) -> str:
    titles = {
        FormatKind.GROUPS_AND_FINALS: _("Groups and finals"),
        FormatKind.SWISS_AND_FINALS: _("Swiss and finals"),
        FormatKind.TABLES_OF_THREE: _("Swiss at tables of three"),
        FormatKind.TABLES_OF_FOUR: _("Swiss at tables of four"),
    }
    return titles.get(option.kind) or str(TournamentFormat(option.plan.format).label)


def summary(option: Option) -> str:
    """How it is played with these settings."""
    plan = option.plan
    if plan.format == KNOCKOUT:
        sentences = [_("Whoever loses is out.")]
    elif plan.format == SWISS:
        rounds = plan.swiss_rounds or 0
        message = ngettext(
            "%(count)d round against opponents with similar scores.",
            "%(count)d rounds against opponents with similar scores.",
            rounds,
        )
        sentences = [message % {"count": rounds}]
    elif plan.groups:
        message = ngettext(
            "Everyone plays everyone within %(count)d group.",
            "Everyone plays everyone within %(count)d groups.",
            plan.groups,
        )
        sentences = [message % {"count": plan.groups}]
    else:
        sentences = [_("Everyone plays everyone.")]
    if plan.finalists:
        finalists = plan.finalists * (plan.groups or 1)
        message = ngettext(
            "%(count)d entrant goes on to a knock-out.",
            "%(count)d entrants go on to a knock-out.",
            finalists,
        )
        sentences.append(message % {"count": finalists})
    if plan.format != SWISS:
        message = ngettext(
            "Each pair plays %(count)d game.", "Each pair plays %(count)d games.", plan.cycles
        )
        sentences.append(message % {"count": plan.cycles})
    elif plan.finalists and plan.cycles > 1:
        sentences.append(_("There each pair plays %(count)d games.") % {"count": plan.cycles})
    return " ".join(sentences)


def why_recommended(option: Option) -> str | None:
    if not option.is_recommended:
        return None
    if not option.fits:
        return _("No format fits the time, and this one is the shortest.")
    if option.kind is FormatKind.ROUND_ROBIN:
        return _("It is the fairest, as everyone meets everyone.")
    return _("Of the formats that suit, it gives everyone the most games.")
