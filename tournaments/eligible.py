"""Which games a tournament can be played in."""

from django.utils.translation import gettext as _

from stolik import AnyGame


def why_no_tournaments(game: type[AnyGame]) -> str | None:
    if game.is_cooperative:
        return _("%(game)s is cooperative, so nobody could win a tournament in it.") % {
            "game": _(game.title)
        }
    if 2 not in game.seat_counts:
        return _("A tournament has tables of two, and %(game)s needs more players.") % {
            "game": _(game.title)
        }
    return None
