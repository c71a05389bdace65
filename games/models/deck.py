"""Decks of cards that organisers have entered."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from games.terms import DECK_NAME_LENGTH


class Deck(models.Model):
    """A match copies its deck, so editing or deleting one changes no match."""

    name = models.CharField(_("name"), max_length=DECK_NAME_LENGTH, unique=True)
    cards = models.TextField(_("cards"))

    class Meta:
        verbose_name = _("Kod deck")
        verbose_name_plural = _("Kod decks")
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name
