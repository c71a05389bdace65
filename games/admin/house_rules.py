"""A form's field for a house rule, built from what the game declares."""

from enum import Enum
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from games.models import Deck
from games.wording import deck_label
from stolik import AnyGame
from stolik.house_rules import Option


def rule_field(game: type[AnyGame], option: Option) -> forms.Field:
    """It cleans to a value for `TermsRequest`, or to None if it is left empty."""
    common: dict[str, Any] = {"label": _(option.label), "required": False}
    if option.is_deck:
        entered = Deck.objects.filter(game=game.name).values_list("name", flat=True)
        choices = [(name, deck_label(game.name, name)) for name in (option.default.name, *entered)]
        return forms.TypedChoiceField(
            choices=choices, initial=option.default.name, empty_value=None, **common
        )
    common["initial"] = game.house_rules().dump()[option.name]
    if option.choices:
        return _choice_field(option, common)
    if option.is_list:
        return _ListField(_plain_field(option, {}), help_text=_("Part them with commas."), **common)
    return _plain_field(option, common)


def _choice_field(option: Option, common: dict[str, Any]) -> forms.Field:
    values = {str(v.value if isinstance(v, Enum) else v): v for v in option.choices}
    choices = [(text, _(option.choices[value])) for text, value in values.items()]
    if option.is_list:
        boxes = forms.CheckboxSelectMultiple
        return forms.TypedMultipleChoiceField(
            choices=choices, coerce=values.get, widget=boxes, **common
        )
    none = [("", "—")] if option.is_optional else []
    return forms.TypedChoiceField(
        choices=none + choices, coerce=values.get, empty_value=None, **common
    )


def _plain_field(option: Option, common: dict[str, Any]) -> forms.Field:
    """Bounds are left to the game's own check, as only the chosen game's rules count."""
    if option.kind is bool:
        is_plain = not (option.is_optional or option.is_list)
        return (forms.BooleanField if is_plain else forms.NullBooleanField)(**common)
    if option.kind is str:
        return forms.CharField(empty_value=None if option.is_optional else "", **common)
    return (forms.IntegerField if option.kind is int else forms.FloatField)(**common)


class _ListField(forms.CharField):
    def __init__(self, item: forms.Field, **options: Any) -> None:
        super().__init__(**options)
        self._item = item

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[Any]:
        return [self._item.clean(part.strip()) for part in (value or "").split(",") if part.strip()]
