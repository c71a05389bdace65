"""What is printed on score slips: how the game is scored, and each game's QR code."""

from collections.abc import Sequence
from typing import Any

import segno
from django.http import HttpRequest
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from foundation.origins import is_reachable, shared_origin
from foundation.refusals import wrong_state
from stolik import AnyGame
from tournaments import slips
from tournaments.admin.displays import ShownRound
from tournaments.models import Tournament
from tournaments.pure.results import drawn_points

#: A code takes milliseconds to make, and a large round robin has thousands of games.
MOST_QR_CODES = 600


def slips_for(
    request: HttpRequest, tournament: Tournament, rounds: Sequence[ShownRound]
) -> dict[str, Any]:
    games = [(round, pairing) for round in rounds for pairing in round.open_pairings]
    if not games:
        raise wrong_state(_("These games all have results, so they need no slips."))
    game, origin = tournament.terms.game, shared_origin(request)
    has_codes = tournament.over_the_board and len(games) <= MOST_QR_CODES
    notice = None
    if has_codes and not is_reachable(origin):
        notice = _(
            "Phones cannot open these QR codes, as %(origin)s works only on this computer. "
            "Open this page at the computer's network address, and print it from there."
        ) % {"origin": origin}
    elif tournament.over_the_board and not has_codes:
        notice = _("So many slips have no QR codes. To get them, print one round at a time.")
    return {
        "slips": [
            (round, pairing, _qr_code(origin + slips.path_of(pairing)) if has_codes else None)
            for round, pairing in games
        ],
        "prizes": [(_(name), points) for name, points in game.prizes],
        "scoring": _scoring(game),
        "notice": notice,
    }


def _qr_code(address: str) -> SafeString:
    # Any mask can be read, and choosing the best one takes most of the time.
    code = segno.make_qr(address, error="m", mask=2)
    return mark_safe(code.svg_inline(omitsize=True, lineclass=None, svgclass=None))


def _scoring(game: type[AnyGame]) -> str:
    if game.prizes:
        return _("%(prizes)s: tick your own") % {"prizes": _(game.prizes_title)}
    points = {"win": game.max_points, "draw": drawn_points(game)[0]}
    if game.allows_draws:
        return _("A win scores %(win)d, and a draw %(draw)d") % points
    return _("A win scores %(win)d") % points
