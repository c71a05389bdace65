"""Decks of cards that organisers have entered."""

from django.db import models
from django.utils.translation import gettext_lazy as _

import stolik
from foundation.text import fold
from games.models.with_terms import OfInstalledGames, game_choices
from games.registry import GAMES
from players.models import Player
from stolik import limits

NAME_LENGTH = 60


def standard_deck(game: str) -> stolik.Deck | None:
    """None for a game that has no decks to choose from."""
    option = GAMES[game].house_rules.options().get("deck") if game in GAMES else None
    return option.default if option and option.is_deck else None


def games_with_decks() -> list[tuple[str, str]]:
    return [(name, title) for name, title in game_choices() if standard_deck(name)]


def first_game_with_decks() -> str:
    return games_with_decks()[0][0]


class DeckQuerySet(models.QuerySet["Deck"]):
    def named(self, name: str) -> "Deck | None":
        """The very name comes first, as 1.0.0 let decks have names that fold alike."""
        if deck := self.filter(name=name).first():
            return deck
        folded, names = fold(name), self.values_list("pk", "name")
        alike = [pk for pk, other in names if fold(other) == folded]
        return self.filter(pk__in=alike).order_by("pk").first()


DeckManager = OfInstalledGames.from_queryset(DeckQuerySet)


class Deck(models.Model):
    """A match copies its deck, so editing or deleting one changes no match."""

    game = models.CharField(
        _("game"),
        max_length=limits.NAME_LENGTH,
        choices=games_with_decks,
        default=first_game_with_decks,
    )
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    cards = models.TextField(_("cards"))
    #: Who entered it. Null for a deck from before that was recorded.
    owner = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="decks", verbose_name=_("entered by")
    )

    objects = DeckManager()

    class Meta:
        verbose_name = _("deck")
        verbose_name_plural = _("decks")
        ordering = ["name"]
        constraints = [models.UniqueConstraint(name="one_deck_for_a_name", fields=["game", "name"])]
        permissions = [("enter_deck", "Can enter decks, and change their own")]

    def __str__(self) -> str:
        return self.name

    def parsed(self) -> stolik.Deck:
        standard = standard_deck(self.game)
        assert standard
        return standard.parse(self.name, self.cards)
