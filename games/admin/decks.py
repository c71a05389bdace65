"""Entering the cards of a Kod deck, with a look at them before they are saved."""

from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextareaWidget

from foundation.rates import Quota
from foundation.refusals import Refusal
from foundation.text import clean_line, fold, isolate
from games.admin import colours
from games.models import Deck
from games.rules import InvalidSetup, kod
from games.rules.kod.cards import UnreadableDeck
from games.terms import DECK_NAME_LENGTH
from games.wording import deck_label
from players.admin.fresh import FreshAdmin
from players.models import Player

OWN_DECKS = Quota("OWN_DECKS", _("decks entered by one organiser"), 100)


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

    #: Who is adding it, if their decks are limited in number.
    limited_owner: Player | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if cards := self.fields.get("cards"):
            cards.help_text = colours.to_shown(str(cards.help_text))
            self.initial["cards"] = colours.to_shown(self.instance.cards)

    def clean_name(self) -> str:
        if self.cleaned_data["name"] == self.instance.name:
            return self.instance.name
        try:
            name = clean_line(self.cleaned_data["name"], field="name", max_length=DECK_NAME_LENGTH)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None
        standard = kod.STANDARD_DECK.name
        if fold(name) in (fold(standard), fold(deck_label(standard))):
            raise ValidationError(_("This is the name of the built-in deck. Choose another."))
        _wait_for_other_namings()
        if other := Deck.objects.exclude(pk=self.instance.pk).named(name):
            message = _("A deck called “%(name)s” already exists. Choose another name.")
            raise ValidationError(message % {"name": isolate(other.name)})
        return name

    def clean_cards(self) -> str:
        text = colours.to_stored(self.cleaned_data["cards"].lstrip("\ufeff"))
        try:
            _cards(text)
        except UnreadableDeck as error:
            raise ValidationError(
                [
                    _("Line %(line)d: %(problem)s") % {"line": line, "problem": _explain(bad)}
                    for line, bad in error.problems
                ]
            ) from None
        except InvalidSetup as error:
            raise ValidationError(_explain(error)) from None
        return text

    def clean(self) -> None:
        super().clean()
        try:
            if self.limited_owner:
                OWN_DECKS.check(self.limited_owner.decks.count)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None

    def is_valid(self) -> bool:
        """The admin shows a form again unless it is valid, which is all that a preview needs."""
        return super().is_valid() and "_preview" not in self.data

    def preview(self) -> list[tuple[kod.Card, str]]:
        text = self.cleaned_data.get("cards") if self.is_bound else self.instance.cards
        return [(card, colours.to_shown(str(card))) for card in _cards(text)] if text else []


class DeckAdmin(FreshAdmin):
    """With the right to enter decks, one sees all of them and changes one's own."""

    form = DeckForm
    list_display = ("name", "size", "owner")
    list_select_related = ("owner",)
    search_fields = ("name__loosely_contains",)
    change_form_before_template = "games/admin/draft_notice.html"
    change_form_after_template = "games/admin/deck_preview.html"

    class Media:
        css = {"all": ["games/admin.css"]}
        js = ["games/drafts.js"]

    def has_view_permission(self, request: HttpRequest, obj: Deck | None = None) -> bool:
        return super().has_view_permission(request, obj) or _may_enter(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) or _may_enter(request)

    def has_change_permission(self, request: HttpRequest, obj: Deck | None = None) -> bool:
        return super().has_change_permission(request, obj) or _is_own(request, obj)

    def has_delete_permission(self, request: HttpRequest, obj: Deck | None = None) -> bool:
        return super().has_delete_permission(request, obj) or _is_own(request, obj)

    def get_actions(self, request: HttpRequest) -> Any:
        """Deleting many at once is for those who may delete any."""
        return super().get_actions(request) if super().has_delete_permission(request) else {}

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **options)  # a new class each time
        if obj is None and not super().has_add_permission(request):
            form.limited_owner = request.user
        return form

    def save_model(self, request: HttpRequest, obj: Deck, form: DeckForm, change: bool) -> None:
        if not change:
            obj.owner = cast(Player, request.user)
        super().save_model(request, obj, form, change)

    @admin.display(description=_("cards"))
    def size(self, deck: Deck) -> int:
        return len(_cards(deck.cards))


def _cards(text: str) -> Sequence[kod.Card]:
    return kod.Deck.parse("", text).cards


def _explain(error: InvalidSetup) -> str:
    return colours.to_shown(error.explain(gettext))


def _may_enter(request: HttpRequest) -> bool:
    return request.user.has_perm("games.enter_deck")


def _is_own(request: HttpRequest, deck: Deck | None) -> bool:
    return _may_enter(request) and (deck is None or deck.owner_id == request.user.pk)


def _wait_for_other_namings() -> None:
    """No index can hold "the same name", so those who name a deck queue on one row."""
    kind = ContentType.objects.get_for_model(Deck)
    list(ContentType.objects.filter(pk=kind.pk).select_for_update(no_key=True))
