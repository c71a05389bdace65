"""Which games a tournament can be played in."""

from django.utils.translation import gettext as _

from stolik import AnyGame
from tournaments.pure.plans import TABLE_SIZES


def why_no_tournaments(game: type[AnyGame]) -> str | None:
    if game.is_cooperative:
        return _("%(game)s is cooperative, so nobody could win a tournament in it.") % {
            "game": _(game.title)
        }
    if not set(TABLE_SIZES).intersection(game.seat_counts):
        return _("A tournament has tables of two to four, and %(game)s needs more players.") % {
            "game": _(game.title)
        }
    return None
