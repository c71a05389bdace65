"""Shows reported results: one by itself, and those that wait on the overview."""

from typing import Any

from django import template
from django.utils.translation import gettext as _

from tournaments import reported
from tournaments.models import Pairing, Tournament
from tournaments.pure.results import Result
from tournaments.snapshots import Snapshot
from tournaments.wording import round_title

register = template.Library()


@register.simple_tag
def game_title(pairing: Pairing, tournament: Tournament) -> str:
    """As on its score slip."""
    table = _("Table %(number)s") % {"number": pairing.table}
    return f"{round_title(pairing.round, tournament)} · {table}"


@register.inclusion_tag("tournaments/parts/reported_games.html")
def reported_games(tournament: Tournament) -> dict[str, Any]:
    games = reported.waiting_games([Snapshot(tournament)])
    undisputed = [game.reports[0] for game in games if len(game.reports) == 1]
    return {"tournament": tournament, "reported_games": games, "undisputed": undisputed}


@register.inclusion_tag("tournaments/parts/seat_scores.html")
def seat_scores(pairing: Pairing, result: Result) -> dict[str, Any]:
    """Each name beside its points, so that nobody has to know who sat where."""
    most = max(result.points)
    return {
        "seats": [
            {
                "entrant": entrant,
                "points": points,
                "has_won": points == most > min(result.points),
                "is_absent": seat in result.absent,
            }
            for seat, (entrant, points) in enumerate(
                zip(pairing.entrants, result.points, strict=True)
            )
        ]
    }
