"""The columns of anything that fixes a game, its house rules and its clock."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.db import models
from django.utils.functional import cached_property
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.clocks import Clock
from games.registry import GAMES
from players.models import Player
from stolik import AnyGame, HouseRules, limits

M = TypeVar("M", bound=models.Model)


class GameNotInstalled(LookupError):
    pass


def game_choices() -> list[tuple[str, str]]:
    return [(game.name, gettext(game.title)) for game in GAMES.values()]


class OfInstalledGames(models.Manager[M]):
    """Rows of a game that was uninstalled stay stored and out of sight, until it comes back."""

    def get_queryset(self) -> models.QuerySet[M]:
        return super().get_queryset().filter(game__in=list(GAMES))


@dataclass(frozen=True)
class Terms:
    game: type[AnyGame]
    rules: HouseRules
    clock: Clock

    @property
    def has_standard_rules(self) -> bool:
        return self.rules == self.game.house_rules()

    def are_rated_for(self, players: Iterable[Player]) -> bool:
        is_contest = self.has_standard_rules and not self.game.is_cooperative
        return is_contest and all(player.is_account for player in players)

    def columns(self) -> dict[str, Any]:
        """The values for a model that inherits `WithTerms`."""
        return {"game": self.game.name, "house_rules": self.rules.dump(), **vars(self.clock)}


class WithTerms(models.Model):
    """Fill it from `Terms.columns()`."""

    game = models.CharField(_("game"), max_length=limits.NAME_LENGTH, choices=game_choices)
    house_rules = models.JSONField(_("house rules"))
    per_move_seconds = models.PositiveIntegerField(null=True, blank=True)
    initial_seconds = models.PositiveIntegerField(null=True, blank=True)
    increment_seconds = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        abstract = True

    @cached_property
    def terms(self) -> Terms:
        if (game := GAMES.get(self.game)) is None:
            raise GameNotInstalled(self.game)
        clock = Clock(
            per_move_seconds=self.per_move_seconds,
            initial_seconds=self.initial_seconds,
            increment_seconds=self.increment_seconds,
        )
        return Terms(game, game.house_rules.load(self.house_rules), clock)
