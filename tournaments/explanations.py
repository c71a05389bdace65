"""Says why an entrant stands where they do, in the reader's language."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from tournaments.models import Withdrawal
from tournaments.pure.standings import FINAL, THIRD_PLACE, BracketTie, Gap, TieBreak
from tournaments.snapshots import Standing
from tournaments.wording import tie_name


def explain(standing: Standing) -> str | None:
    """None if their points alone say it."""
    place = standing.place
    in_the_table, tie_break = _in_the_table(standing), _tie_break(standing)
    sentences = [in_the_table, tie_break]
    if place.last_tie and in_the_table and tie_break:
        # As a sentence of its own, the table's tie-break would seem to have decided the bracket.
        sentences = [f"{in_the_table.removesuffix('.')}: {tie_break[0].lower()}{tie_break[1:]}"]
    if place.last_tie:
        sentences[:0] = [_in_the_bracket(place.last_tie, place.seed), how_decided(place.last_tie)]
    return " ".join(filter(None, [_leaving(standing), *sentences])) or None


def explain_table_rank(standing: Standing) -> str | None:
    """For a group's own table, which needs no word on the group or the finals."""
    return " ".join(filter(None, [_leaving(standing), _tie_break(standing)])) or None


def how_decided(tie: BracketTie) -> str | None:
    """None if the points of its own games say it."""
    if stage := tie.stage_in_play:
        return _("Level, and in a playoff (stage %(stage)d).") % {"stage": stage}
    match tie.decided_by:
        case TieBreak.PLAYOFF:
            return _("Decided by a playoff (stage %(stage)d).") % {"stage": len(tie.stages) - 1}
        case TieBreak.WITHDRAWAL if tie.winner is Gap.BYE:
            return _("Both withdrew.")
        case TieBreak.WITHDRAWAL:
            return _("Decided by a withdrawal.")
        case TieBreak.WINS:
            return _("Level after three playoffs, so decided by wins.")
        case TieBreak.SONNEBORN_BERGER:
            return _("Level after three playoffs, so decided by the Sonneborn-Berger score.")
        case TieBreak.LOTS:
            return _("Level after three playoffs, so decided by drawing lots.")
    return None


def _leaving(standing: Standing) -> str | None:
    withdrawal = standing.entrant.withdrawal
    if withdrawal and standing.place.decided_by is not TieBreak.WITHDRAWAL:
        return str(Withdrawal(withdrawal).label)
    return None


def _in_the_bracket(tie: BracketTie, seed: int) -> str:
    has_lost, details = seed in tie.losers, {"round": tie_name(tie.slot)}
    if tie.slot == THIRD_PLACE and not tie.is_decided:
        return _("Plays for third place.")
    if not tie.is_decided:
        return _("Still in: %(round)s.") % details
    if tie.slot == FINAL and tie.winner is Gap.BYE:
        return _("Nobody came to the final.")
    if tie.slot == FINAL:
        return _("Lost the final.") if has_lost else _("Won the final.")
    if tie.slot == THIRD_PLACE and len(tie.seeds) == 2:
        return _("Lost the tie for third place.") if has_lost else _("Won the tie for third place.")
    if tie.slot == THIRD_PLACE:
        return _("The only beaten semi-finalist.")
    return _("Knocked out: %(round)s.") % details


def _in_the_table(standing: Standing) -> str | None:
    place, group = standing.place, standing.entrant.group
    details = {"place": place.table_rank, "group": group}
    if place.table_rank and group:
        return _("Place %(place)d in group %(group)d.") % details
    if place.table_rank and (place.last_tie or place.table_rank != place.rank):
        return _("Place %(place)d before the finals.") % details
    return None


def _tie_break(standing: Standing) -> str | None:
    place, entrant = standing.place, standing.entrant
    stages = len(place.playoff_points)
    if place.is_in_playoff:
        return _("Level, and in a playoff (stage %(stage)d).") % {"stage": stages + 1}
    if place.is_level_on_buchholz:
        return _("Level on points and on Buchholz (%(score)d).") % {"score": standing.buchholz}
    match place.decided_by:
        case TieBreak.PLAYOFF:
            details = {"stage": stages, "points": place.playoff_points[-1]}
            return _("Decided by a playoff (stage %(stage)d, points: %(points)d).") % details
        case TieBreak.WITHDRAWAL if entrant.withdrawal:
            return _("Withdrew, so is last among those who are level.")
        case TieBreak.WITHDRAWAL:
            return _("Level only with entrants who withdrew.")
        case TieBreak.BUCHHOLZ:
            return _("Decided by Buchholz (%(score)d).") % {"score": standing.buchholz}
        case TieBreak.WINS:
            return _("Decided by regular wins (%(wins)d).") % {"wins": standing.wins}
        case TieBreak.SONNEBORN_BERGER:
            score = number_format(f"{standing.sonneborn_berger:.1f}".removesuffix(".0"))
            return _("Decided by the Sonneborn-Berger score (%(score)s).") % {"score": score}
        case TieBreak.LOTS:
            return _("Decided by drawing lots (drew number %(lot)d).") % {"lot": entrant.lot}
    return None
