"""Puts entrants, standings and results into words, in the reader's language."""

from collections.abc import Iterable

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from foundation.text import isolate
from games.wording import player_name
from tournaments.models import Entrant, Pairing, Withdrawal
from tournaments.pure.results import Forfeit, Result
from tournaments.pure.standings import TieBreak
from tournaments.snapshots import Standing


def entrant_name(entrant: Entrant) -> str:
    name = player_name(entrant.player) if entrant.player else entrant.written_name
    return entrant.told_apart(name)


def plain_name(entrant: Entrant) -> str:
    """For a line of plain text."""
    name = isolate(entrant_name(entrant))
    return _("%(name)s (guest)") % {"name": name} if entrant.is_guest else name


def listed(entrants: Iterable[Entrant]) -> str:
    return ", ".join(map(plain_name, entrants))


def versus(pairing: Pairing) -> str:
    return f"{plain_name(pairing.first)} – {plain_name(pairing.second)}"


def explain(standing: Standing) -> str | None:
    """Why an entrant stands where they do, if their points alone do not say."""
    sentences, withdrawal = [_tie_break(standing)], standing.entrant.withdrawal
    if withdrawal and standing.place.decided_by is not TieBreak.WITHDRAWAL:
        sentences.insert(0, str(Withdrawal(withdrawal).label))
    return " ".join(filter(None, sentences)) or None


def _tie_break(standing: Standing) -> str | None:
    place, entrant = standing.place, standing.entrant
    stages = len(place.playoff_points)
    if place.is_in_playoff:
        return _("Level, and in a playoff (stage %(stage)d).") % {"stage": stages + 1}
    match place.decided_by:
        case TieBreak.PLAYOFF:
            details = {"stage": stages, "points": place.playoff_points[-1]}
            return _("Decided by a playoff (stage %(stage)d, points: %(points)d).") % details
        case TieBreak.WITHDRAWAL if entrant.withdrawal:
            return _("Withdrew, so is last among those who are level.")
        case TieBreak.WITHDRAWAL:
            return _("Level only with entrants who withdrew.")
        case TieBreak.WINS:
            return _("Decided by regular wins (%(wins)d).") % {"wins": standing.wins}
        case TieBreak.SONNEBORN_BERGER:
            score = number_format(f"{standing.sonneborn_berger:.1f}".removesuffix(".0"))
            return _("Decided by the Sonneborn-Berger score (%(score)s).") % {"score": score}
        case TieBreak.LOTS:
            return _("Decided by drawing lots (drew number %(lot)d).") % {"lot": entrant.lot}
    return None


def spell(result: Result | None) -> str:
    if result is None:
        return ""
    score = "{}–{}".format(*result.points)
    if result.forfeit is Forfeit.BOTH:
        return _("%(score)s, double forfeit") % {"score": score}
    return _("%(score)s, forfeit") % {"score": score} if result.forfeit else score
