"""Each game's house rules, as clients read, set and change them."""

import re
from collections.abc import Callable
from enum import Enum, StrEnum
from typing import Any, Self

import strawberry
from django.utils.translation import gettext as _
from strawberry import UNSET, Private
from strawberry.scalars import JSON

import stolik
from api.types import declared
from api.types.describe import REST_FIELDS, enum, field, in_rest, input, output, resolver
from api.types.plugins import API_TYPES
from games.records.names import camel
from games.registry import GAMES
from stolik import AnyGame, schema
from stolik.house_rules import Option

#: In front of attributes' names, which may otherwise be Python's or a library's own.
_PREFIX = "own_"


class HouseRuleKind(StrEnum):
    BOOLEAN = "BOOLEAN"
    INT = "INT"
    FLOAT = "FLOAT"
    STRING = "STRING"


enum(
    HouseRuleKind,
    "The type of a house rule's value in JSON.",
    BOOLEAN="True or false.",
    INT="A whole number.",
    FLOAT="Any number.",
    STRING="A text, the name of an enum's value, or the name of a deck.",
)
_KINDS = {bool: HouseRuleKind.BOOLEAN, int: HouseRuleKind.INT, float: HouseRuleKind.FLOAT}


@in_rest("value label")
@output
class HouseRuleChoice:
    """One of the values that a house rule can have."""

    value: str = field("As text, even if the rule is a number.")
    label: str = field("For players, in the language of `Accept-Language`.")


@in_rest("name label kind isList isOptional least most choices")
@output
class HouseRuleInfo:
    """What a form needs to know of a house rule."""

    name: str = field("Its field in the game's input, and its key in `AnyRules.values`.")
    label: str = field("For players, in the language of `Accept-Language`.")
    kind: HouseRuleKind = field("The type of its value, or of each item of a list.")
    is_list: bool = field("It holds several values.")
    is_optional: bool = field("It may be null.")
    least: float | None = field("The lowest number.")
    most: float | None = field("The highest number.")
    choices: list[HouseRuleChoice] = field("Empty if any value within the bounds will do.")

    @classmethod
    def of(cls, option: Option, decks: Callable[[], dict[str, str]]) -> Self:
        choices = decks() if option.is_deck else {v: _(text) for v, text in option.choices.items()}
        return cls(
            name=camel(option.name),
            label=_(option.label),
            kind=_KINDS.get(option.kind, HouseRuleKind.STRING),
            is_list=option.is_list,
            is_optional=option.is_optional,
            least=option.least,
            most=option.most,
            choices=[HouseRuleChoice(value=str(_plain(v)), label=t) for v, t in choices.items()],
        )


@strawberry.interface(description="The house rules of any game.")
class AnyRules:
    rules: Private[stolik.HouseRules]

    @resolver
    def values(self) -> JSON:
        """Each rule by its name, as the game's input takes it."""
        return JSON({camel(name): _plain(value) for name, value in vars(self.rules).items()})


@in_rest("__typename values")
@output
class NoRules(AnyRules):
    """The house rules of a game that has none."""


def _plain(value: object) -> Any:
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    return value.name if isinstance(value, Enum | stolik.Deck) else value


def _pascal(game: type[AnyGame]) -> str:
    return "".join(word.capitalize() for word in re.split("_+", game.name))


def _kind(game: type[AnyGame], option: Option) -> Any:
    """As it is sent."""
    kind: Any = str if option.is_deck else option.kind
    if issubclass(kind, Enum) and kind not in schema.ENUMS:
        labels = {value.name: label for value, label in option.choices.items()}
        name = _pascal(game) + kind.__name__
        if not hasattr(kind, "__strawberry_definition__"):
            declared.adopt_enum(game, kind, name, f"{option.label}.", labels)
    kind = declared.adopt(game, kind)
    kind = list[kind] if option.is_list else kind
    return kind | None if option.is_optional else kind


def _about(option: Option) -> str:
    bounds = {"From": option.least, "Up to": option.most}
    sentences = [option.help or f"{option.label}."]
    sentences += [f"{word} {bound}." for word, bound in bounds.items() if bound is not None]
    if option.choices and not issubclass(option.kind, Enum):
        sentences.append(f"One of: {', '.join(map(str, option.choices))}.")
    return " ".join(sentences)


def _type(game: type[AnyGame], suffix: str, about: str, body: dict[str, Any], *bases: type) -> type:
    name = declared.claim(game, _pascal(game) + suffix)
    return type(name, bases, {"__doc__": about, "__module__": __name__, **body})


def _read_type(game: type[AnyGame]) -> type:
    def reading(option: Option) -> Any:
        show, kind, about = None, _kind(game, option), _about(option)
        if option.is_deck:
            show = API_TYPES[game.name].deck or _plain
            kind = str if show is _plain else declared.adopt(game, declared.returned(show))
            about = "The deck, as it was when these rules were fixed."

        def value(self: AnyRules) -> Any:
            found = getattr(self.rules, option.name)
            return show(found) if show else found

        return declared.as_resolver(value, kind, about, name=camel(option.name))

    options = game.house_rules.options()
    body = {_PREFIX + name: reading(option) for name, option in options.items()}
    cls: type = output(_type(game, "Rules", f"{game.title}'s house rules.", body, AnyRules))
    REST_FIELDS[cls] = ["__typename", *map(camel, options)]
    return cls


def _input_type(game: type[AnyGame], *, is_change: bool) -> type:
    body: dict[str, Any] = {"__annotations__": {}}
    for name, option in game.house_rules.options().items():
        kind, about, default = _kind(game, option), _about(option), option.default
        if option.is_deck:
            about, default = "The name of a deck from `games`, which is copied as it is now.", None
        if is_change or option.is_deck:
            kind = kind | None
        default = UNSET if is_change else tuple(default) if isinstance(default, list) else default
        body["__annotations__"][_PREFIX + name] = kind
        body[_PREFIX + name] = field(about, name=camel(name), default=default)
    if is_change:
        about = f"The house rules of {game.title} to change. The others stay."
        return input(_type(game, "RulesChanges", about, body))
    about = f"{game.title}'s house rules. The defaults are the standard game."
    return input(_type(game, "RulesInput", about, body))


_WITH_RULES = [game for game in GAMES.values() if game.house_rules.options()]
_READ_TYPES = {game.name: _read_type(game) for game in _WITH_RULES}

HouseRules: Any = declared.union(
    "HouseRules", "What was agreed before a game.", *_READ_TYPES.values(), NoRules
)


def show_rules(game: str, rules: stolik.HouseRules) -> HouseRules:
    return _READ_TYPES.get(game, NoRules)(rules=rules)


def rules_field(game: type[AnyGame]) -> str | None:
    """The field of an input that holds a game's house rules."""
    return camel(game.name) if game in _WITH_RULES else None


def with_house_rules(
    *, are_changes: bool = False
) -> Callable[[type[declared.T]], type[declared.T]]:
    """Gives an input a field for each game that has house rules. `given_rules` reads them."""
    return declared.with_fields(
        [
            (
                game,
                _PREFIX + game.name,
                _input_type(game, is_change=are_changes) | None,
                field(f"House rules, for {game.title}.", name=camel(game.name), default=None),
            )
            for game in _WITH_RULES
        ]
    )


def given_rules(given: object) -> dict[str, dict[str, Any]]:
    """By the name of each game. A rule that was left out of a change is not among them."""
    return {
        game.name: {
            name: value
            for name, option in game.house_rules.options().items()
            if (value := getattr(rules, _PREFIX + name)) is not UNSET
            and (value is not None or option.is_optional or option.is_deck)
        }
        for game in _WITH_RULES
        if (rules := getattr(given, _PREFIX + game.name))
    }
