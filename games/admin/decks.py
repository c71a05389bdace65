"""Entering the cards of a Kod deck, with a look at them before they are saved."""

from collections.abc import Sequence

from django import forms
from django.contrib import admin
from django.core.exceptions import ValidationError
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextareaWidget

from foundation.refusals import Refusal
from foundation.text import clean_line, fold
from games.models import Deck
from games.rules import InvalidSetup, kod
from games.rules.kod.cards import UnreadableDeck
from games.terms import DECK_NAME_LENGTH
from players.admin.fresh import FreshAdmin


class DeckForm(forms.ModelForm[Deck]):
    cards = forms.CharField(
        label=_("Cards"),
        max_length=10_000,
        strip=False,  # or lines would be numbered differently from what was typed
        widget=UnfoldAdminTextareaWidget({"rows": 14, "spellcheck": "false"}),
        help_text=format_lazy(
            _(
                "Draw each card as rows of “#” and “.” with five “#” in all, then name its "
                "forbidden colour: RED, YELLOW, BLUE or GREEN. Give each row a line, or part them "
                "with “/”, as in “{example}”."
            ),
            example=kod.STANDARD_DECK.cards[0],
        ),
    )

    class Meta:
        model = Deck
        fields = ["name", "cards"]
        help_texts = {"name": _("A match or a tournament asks for the deck by this name.")}

    def clean_name(self) -> str:
        try:
            name = clean_line(self.cleaned_data["name"], field="name", max_length=DECK_NAME_LENGTH)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None
        if fold(name) == kod.STANDARD_DECK.name:
            raise ValidationError(_("This is the name of the built-in deck. Choose another."))
        return name

    def clean_cards(self) -> str:
        text: str = self.cleaned_data["cards"].lstrip("\ufeff")
        try:
            _cards(text)
        except UnreadableDeck as error:
            raise ValidationError(
                [
                    _("Line %(line)d: %(problem)s")
                    % {"line": line, "problem": bad.explain(gettext)}
                    for line, bad in error.problems
                ]
            ) from None
        except InvalidSetup as error:
            raise ValidationError(error.explain(gettext)) from None
        return text

    def is_valid(self) -> bool:
        """The admin shows a form again unless it is valid, which is all that a preview needs."""
        return super().is_valid() and "_preview" not in self.data

    def preview(self) -> Sequence[kod.Card]:
        text = self.cleaned_data.get("cards") if self.is_bound else self.instance.cards
        return _cards(text) if text else ()


class DeckAdmin(FreshAdmin):
    form = DeckForm
    list_display = ("name", "size")
    search_fields = ("name",)
    change_form_after_template = "games/admin/deck_preview.html"

    class Media:
        css = {"all": ["games/admin.css"]}

    @admin.display(description=_("cards"))
    def size(self, deck: Deck) -> int:
        return len(_cards(deck.cards))


def _cards(text: str) -> Sequence[kod.Card]:
    return kod.Deck.parse("", text).cards
