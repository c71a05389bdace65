"""The columns of anything that fixes a game, its house rules and its clock."""

from django.db import models
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from games.clocks import Clock
from games.rules import GAMES
from games.terms import Terms


def game_choices() -> list[tuple[str, str]]:
    return [(game.name, game.title) for game in GAMES.values()]


class WithTerms(models.Model):
    """Fill it from `Terms.columns()`."""

    game = models.CharField(_("game"), max_length=20, choices=game_choices)
    house_rules = models.JSONField(_("house rules"))
    per_move_seconds = models.PositiveIntegerField(null=True, blank=True)
    initial_seconds = models.PositiveIntegerField(null=True, blank=True)
    increment_seconds = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        abstract = True

    @cached_property
    def terms(self) -> Terms:
        game = GAMES[self.game]
        clock = Clock(
            per_move_seconds=self.per_move_seconds,
            initial_seconds=self.initial_seconds,
            increment_seconds=self.increment_seconds,
        )
        return Terms(game, game.house_rules.load(self.house_rules), clock)
