"""Checks a result that was typed in, and says why it is impossible."""

from collections.abc import Collection, Sequence

from django.utils.translation import gettext as _

from foundation.refusals import invalid
from stolik import AnyGame
from tournaments.models import Pairing
from tournaments.pure.results import Forfeit, Result, drawn_points, is_possible
from tournaments.wording import spell


def read_result_for(
    pairing: Pairing,
    game: type[AnyGame],
    points: Sequence[int] | None,
    forfeit: Forfeit | None,
    absent_seats: Collection[int] | None,
) -> Result:
    """At a table of three or four, a leaver is absent already."""
    seats = len(pairing.seating)
    if seats > 2 and not pairing.result:
        absent_seats = {*(absent_seats or ()), *pairing.absent_seats}
    return read_result(game, seats, points, forfeit, absent_seats)


def read_result(
    game: type[AnyGame],
    seats: int,
    points: Sequence[int] | None,
    forfeit: Forfeit | None = None,
    absent_seats: Collection[int] | None = None,
) -> Result:
    """Check a result for a table of this many seats."""
    if forfeit and seats > 2:
        raise invalid("forfeit", _("At a table of three or four, say which seats are absent."))
    if forfeit and absent_seats:
        raise invalid("absentSeats", _("Give either who forfeits or the absent seats."))
    absent = forfeit.seats if forfeit else frozenset(absent_seats or ())
    if not absent <= set(range(seats)):
        message = _("The seats of this table are numbered from 0 to %(last)d.")
        raise invalid("absentSeats", message % {"last": seats - 1})
    walkover = Result.forfeited(game, seats, absent)
    if walkover.is_walkover and (points is None or (not forfeit and (*points,) == walkover.points)):
        return walkover
    if points is None and absent:
        raise invalid("points", _("Two or more are left at the table, so give their points too."))
    if walkover.is_walkover or points is None:
        raise invalid("points", _("Give either the points or who forfeits."))
    if len(points) != seats:
        at_two = _("Give two numbers: the first mover's points, then the other's.")
        at_more = _("Give %(seats)d numbers, in the order of play.") % {"seats": seats}
        raise invalid("points", at_two if seats == 2 else at_more)
    if any(points[seat] for seat in absent):
        raise invalid("points", _("Whoever is absent, or has withdrawn, scores 0."))
    if not is_possible(game, [each for seat, each in enumerate(points) if seat not in absent]):
        raise invalid("points", _why_impossible(game, points))
    return Result(tuple(points), absent)


def _why_impossible(game: type[AnyGame], points: Sequence[int]) -> str:
    details = {
        "game": _(game.title),
        "score": spell(Result(tuple(points))),
        "most": game.max_points,
        "losing": _runs(game.losing_points),
        "half": drawn_points(game)[0],
    }
    if len(points) == 2:
        message = _(
            "%(game)s cannot end %(score)s. The winner has %(most)d, and the loser %(losing)s."
        )
        draw = _("A draw is %(score)s.") % {"score": spell(Result(drawn_points(game)))}
    else:
        message = _(
            "%(game)s cannot end %(score)s. A winner has %(most)d, and the others %(losing)s."
        )
        draw = _("In a draw, two or more have %(half)d.") % details
    return f"{message % details} {draw}" if game.allows_draws else message % details


def _runs(numbers: frozenset[int]) -> str:
    """Such as "0 or 2–15"."""
    starts = sorted(number for number in numbers if number - 1 not in numbers)
    ends = sorted(number for number in numbers if number + 1 not in numbers)
    runs = (f"{a}–{b}" if a < b else str(a) for a, b in zip(starts, ends, strict=True))
    return " {} ".format(_("or")).join(runs)
