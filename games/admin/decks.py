"""Entering the cards of a deck, with a look at them before they are saved."""

from typing import Any, cast

from django import forms
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.html import escape
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminTextareaWidget

import stolik
from foundation.rates import Quota
from foundation.refusals import Refusal
from foundation.text import clean_line, fold, isolate
from games.admin import keywords
from games.models import Deck
from games.models.deck import NAME_LENGTH, games_with_decks, standard_deck
from games.wording import deck_label
from players.admin.fresh import FreshAdmin
from players.models import Player
from stolik import InvalidSetup, Picture, UnreadableDeck

OWN_DECKS = Quota("OWN_DECKS", _("decks entered by one organiser"), 100)


class DeckForm(forms.ModelForm[Deck]):
    cards = forms.CharField(
        label=_("Cards"),
        max_length=10_000,
        strip=False,  # or lines would be numbered differently from what was typed
        widget=UnfoldAdminTextareaWidget({"rows": 14, "spellcheck": "false"}),
    )

    class Meta:
        model = Deck
        fields = ["game", "name", "cards"]
        help_texts = {"name": _("A match or a tournament asks for the deck by this name.")}

    #: Who is adding it, if their decks are limited in number.
    limited_owner: Player | None = None

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        games = dict(games_with_decks())
        if choice := self.fields.get("game"):
            choice.required, choice.disabled = False, bool(self.instance.pk) or len(games) == 1
            self.instance.game = (
                self["game"].value() if self["game"].value() in games else self.instance.game
            )
        self.standard = _standard(self.instance.game)
        if cards := self.fields.get("cards"):
            shown = games if choice and not choice.disabled else [self.instance.game]
            guides = (
                keywords.to_shown(d, gettext(d.guide)) for d in map(_standard, shown) if d.guide
            )
            cards.help_text = " ".join(map(escape, guides))
            self.initial["cards"] = keywords.to_shown(self.standard, self.instance.cards)

    def clean_game(self) -> str:
        return self.instance.game

    def clean_name(self) -> str:
        if self.cleaned_data["name"] == self.instance.name:
            return self.instance.name
        try:
            name = clean_line(self.cleaned_data["name"], field="name", max_length=NAME_LENGTH)
        except Refusal as refusal:
            raise ValidationError(refusal.message) from None
        game, standard = self.instance.game, self.standard.name
        if fold(name) in (fold(standard), fold(deck_label(game, standard))):
            raise ValidationError(_("This is the name of the built-in deck. Choose another."))
        _wait_for_other_namings()
        if other := Deck.objects.filter(game=game).exclude(pk=self.instance.pk).named(name):
            message = _("A deck called “%(name)s” already exists. Choose another name.")
            raise ValidationError(message % {"name": isolate(other.name)})
        return name

    def clean_cards(self) -> str:
        text = keywords.to_stored(self.standard, self.cleaned_data["cards"].lstrip("\ufeff"))
        try:
            self.standard.parse("", text)
        except UnreadableDeck as error:
            raise ValidationError(
                [
                    _("Line %(line)d: %(problem)s") % {"line": line, "problem": self._explain(bad)}
                    for line, bad in error.problems
                ]
            ) from None
        except InvalidSetup as error:
            raise ValidationError(self._explain(error)) from None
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

    def preview(self) -> list[tuple[Picture, str, str]]:
        text = self.cleaned_data.get("cards") if self.is_bound else self.instance.cards
        return [
            (
                card,
                keywords.to_shown(self.standard, card.text),
                ": ".join(map(gettext, card.caption)),
            )
            for card in (self.standard.parse("", text).pictures() if text else ())
        ]

    def _explain(self, error: InvalidSetup) -> str:
        return keywords.to_shown(self.standard, error.explain(gettext))


class DeckAdmin(FreshAdmin):
    """With the right to enter decks, one sees all of them and changes one's own."""

    form = DeckForm
    list_display = ("name", "game", "size", "owner")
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
        return len(deck.parsed().pictures())


def _standard(game: str) -> stolik.Deck:
    deck = standard_deck(game)
    assert deck
    return deck


def _may_enter(request: HttpRequest) -> bool:
    return request.user.has_perm("games.enter_deck")


def _is_own(request: HttpRequest, deck: Deck | None) -> bool:
    return _may_enter(request) and (deck is None or deck.owner_id == request.user.pk)


def _wait_for_other_namings() -> None:
    """No index can hold "the same name", so those who name a deck queue on one row."""
    kind = ContentType.objects.get_for_model(Deck)
    list(ContentType.objects.filter(pk=kind.pk).select_for_update(no_key=True))
