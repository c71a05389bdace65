"""What the admin shows of a match: only what a spectator may know, as staff may be playing."""

from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games import set_aside
from games.clocks import DAY
from games.models import Match, Review
from games.reading import moves_of
from games.rules import EndReason, Exit, View
from games.wording import describe_answer, describe_move, describe_rule, player_in_line

_REASONS = {
    EndReason.FLEET_SUNK: _("fleet sunk"),
    EndReason.CODE_MADE: _("code made"),
    EndReason.FALSE_CLAIM: _("false claim"),
    EndReason.RESIGNATION: _("resignation"),
    EndReason.TIMEOUT: _("out of time"),
    EndReason.MOVE_LIMIT: _("move limit"),
    EndReason.AGREEMENT: _("agreed draw"),
    EndReason.FORFEIT: _("forfeit"),
    EndReason.ABORTED: _("aborted"),
}


def result(match: Match) -> str:
    if not match.end_reason:
        return str(_("set aside")) if match.set_aside_at else ""
    reason = str(_REASONS[EndReason(match.end_reason)])
    if match.winner is None:
        return reason
    winner = player_in_line(match.players[match.winner])
    return _("%(name)s won (%(reason)s)") % {"name": winner, "reason": reason}


def sheet(match: Match) -> dict[str, Any]:
    """Plain values, so that a template has no way to the match's secrets."""
    is_readable = set_aside.is_readable(match)
    match.refresh_from_db(fields=["set_aside_at", "set_aside_for"])
    view = match.view(None) if is_readable else None
    facts = _facts(match, is_readable=is_readable)
    return {
        "is_over": match.is_over,
        "facts": [(name, value) for name, value in facts if value not in (None, "")],
        "set_aside_for": match.set_aside_for,
        "seats": _seats(match, match.position.exits if view and match.position else ()),
        "boards": _boards(match, view) if view else [],
        "moves": _moves(match, view) if view else [],
    }


def _facts(match: Match, *, is_readable: bool) -> list[tuple[object, object]]:
    review = Review.objects.filter(match=match).first()
    yes_no = {True: _("yes"), False: _("no")}
    return [
        (_("status"), match.get_status_display()),
        (_("result"), result(match)),
        (_("set aside"), match.set_aside_at),
        (_("review"), _("failed, as the log says") if review and review.has_failed else None),
        (_("clock"), _clock(match) if is_readable else None),
        (_("house rules"), _house_rules(match) if is_readable else None),
        (_("rated"), yes_no[match.is_rated]),
        (pgettext_lazy("match", "private"), yes_no[match.is_private]),
        (_("in a tournament"), yes_no[match.in_tournament]),
        (_("created"), match.created_at),
        (_("started"), match.started_at),
        (pgettext_lazy("match", "ended"), match.ended_at),
        (_("deadline"), match.due_at),
        (_("id"), str(match.pk)),
    ]


def _clock(match: Match) -> str:
    times = {name: _span(seconds or 0) for name, seconds in vars(match.terms.clock).items()}
    if match.per_move_seconds:
        return _("%(per_move_seconds)s a move") % times
    return _("%(initial_seconds)s, and %(increment_seconds)s more a move") % times


def _span(seconds: int) -> str:
    for unit, length in (("d", DAY), ("h", 3600), ("min", 60)):
        if seconds and seconds % length == 0:
            return f"{seconds // length} {unit}"
    return f"{seconds} s"


def _house_rules(match: Match) -> str:
    """Those that differ from the standard ones. A deck goes by its name."""
    standard = match.terms.game.house_rules().dump()
    changed = [
        describe_rule(name, value)
        for name, value in match.terms.rules.dump().items()
        if value != standard[name]
    ]
    return "; ".join(changed) or str(_("standard rules"))


def _seats(match: Match, gone: Iterable[Exit]) -> list[dict[str, Any]]:
    exits = {exit.seat: exit.reason for exit in gone}
    return [
        {
            "index": seat.index,
            "player_id": seat.player_id,
            "name": player_in_line(seat.player) if seat.player else None,
            "to_move": seat.index in match.to_move,
            "out": _REASONS[exits[seat.index]] if seat.index in exits else None,
            "points": seat.points,
            "ratings": (seat.rating_before, seat.rating_after) if seat.rating_after else None,
            "commitment": seat.commitment,
            "secret": match.revealed_secret(seat.index),
        }
        for seat in match.seating
    ]


def _boards(match: Match, view: View) -> list[dict[str, Any]]:
    drawing = view.drawing()
    return [
        {
            "owner": player_in_line(match.players[index]) if len(drawing) > 1 else None,
            "columns": range(1, len(rows[0]) + 1),
            "rows": list(zip(ascii_uppercase, rows, strict=False)),
        }
        for index, rows in enumerate(drawing)
    ]


def _moves(match: Match, view: View) -> list[dict[str, Any]]:
    names = [player_in_line(player) for player in match.players]
    return [
        {
            "number": move.number,
            "name": names[move.seat],
            "notation": describe_move(view.notation(move.seat, move.notation)),
            "answer": describe_answer(view.answer(move.seat, move.notation)),
            "played_at": move.played_at,
        }
        for move in moves_of([match])[match.pk]
    ]
