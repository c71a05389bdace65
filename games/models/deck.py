"""Decks of cards that organisers have entered."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from foundation.text import fold
from games.terms import DECK_NAME_LENGTH
from players.models import Player


class DeckQuerySet(models.QuerySet["Deck"]):
    def named(self, name: str) -> "Deck | None":
        """The very name comes first, as 1.0.0 let decks have names that fold alike."""
        if deck := self.filter(name=name).first():
            return deck
        folded, names = fold(name), self.values_list("pk", "name")
        alike = [pk for pk, other in names if fold(other) == folded]
        return self.filter(pk__in=alike).order_by("pk").first()


class Deck(models.Model):
    """A match copies its deck, so editing or deleting one changes no match."""

    name = models.CharField(_("name"), max_length=DECK_NAME_LENGTH, unique=True)
    cards = models.TextField(_("cards"))
    #: Who entered it. Null for a deck from before that was recorded.
    owner = models.ForeignKey(
        Player, models.SET_NULL, null=True, related_name="decks", verbose_name=_("entered by")
    )

    objects = DeckQuerySet.as_manager()

    class Meta:
        verbose_name = _("Kod deck")
        verbose_name_plural = _("Kod decks")
        ordering = ["name"]
        permissions = [("enter_deck", "Can enter decks, and change their own")]

    def __str__(self) -> str:
        return self.name
