"""What players may agree to change before a game. Forms and API types are built from this."""

import dataclasses
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Self, TypeVar, Union, get_args, get_origin, get_type_hints

import msgspec

from stolik import limits
from stolik.decks import Deck
from stolik.errors import InvalidSetup
from stolik.phrases import Phrase as _

T = TypeVar("T")

_LARGEST = 2**31 - 1


def option(
    default: T,
    label: str = "",
    *,
    help: str = "",
    least: float | None = None,
    most: float | None = None,
    choices: Mapping[Any, str] | None = None,
) -> T:
    """A house rule. `label` is for players, `help` for programmers, and `choices` labels values."""
    about = {"label": label, "help": help, "least": least, "most": most, "choices": choices}
    return dataclasses.field(default=default, metadata=about)


@dataclass(frozen=True, kw_only=True)
class Option:
    """A house rule as it was declared."""

    name: str
    label: str
    help: str
    #: bool, int, float, str, an `Enum` or a `Deck`. Of a list, it is the type of an item.
    kind: type
    is_list: bool
    is_optional: bool
    default: Any
    least: float | None
    most: float | None
    #: The label of each value that it can have. Empty if they are not listed.
    choices: Mapping[Any, str]

    @property
    def is_deck(self) -> bool:
        return issubclass(self.kind, Deck)

    def check(self, value: Any) -> None:
        if value is None:
            return
        if self.is_list and len(value) > limits.OPTION_ITEMS:
            raise self._wrong(
                _("“%(rule)s” takes at most %(most)s items."), most=limits.OPTION_ITEMS
            )
        for item in value if self.is_list else [value]:
            self._check_item(item)

    def _check_item(self, item: Any) -> None:
        if self.choices and item not in self.choices:
            names = tuple(map(str, self.choices))
            raise self._wrong(_("“%(rule)s” must be one of: %(names)s."), names=names)
        if self.kind is str and (len(item) > limits.OPTION_TEXT_LENGTH or not item.isprintable()):
            sentence = _("“%(rule)s” takes one line of at most %(most)s characters.")
            raise self._wrong(sentence, most=limits.OPTION_TEXT_LENGTH)
        if self.kind in (int, float):
            least = -_LARGEST if self.least is None else self.least
            most = _LARGEST if self.most is None else self.most
            if not least <= item <= most:
                sentence = _("“%(rule)s” must be from %(least)s to %(most)s.")
                raise self._wrong(sentence, least=least, most=most)

    def _wrong(self, sentence: str, **details: object) -> InvalidSetup:
        return InvalidSetup(sentence, rule=_(self.label), **details)


@dataclass(frozen=True, kw_only=True)
class HouseRules:
    """Subclass it as a frozen dataclass. Built with no arguments, it is the standard game.

    A `__post_init__` of its own calls this one, and raises `InvalidSetup` for rules that clash.
    """

    def __post_init__(self) -> None:
        for name, declared in self.options().items():
            declared.check(getattr(self, name))

    @classmethod
    def options(cls) -> Mapping[str, Option]:
        return _options(cls)  # type: ignore[arg-type]

    def dump(self) -> dict[str, Any]:
        """As JSON data."""
        return {name: _dump(getattr(self, name)) for name in self.options()}

    @classmethod
    def load(cls, data: Mapping[str, Any]) -> Self:
        """From JSON data, with defaults for what is left out."""
        options, types = cls.options(), _types(cls)
        values = {}
        for name, value in data.items():
            # A misspelt name would otherwise leave the standard rule in force without a word.
            if name not in options:
                raise InvalidSetup(_("This game has no house rule %(name)s."), name=repr(name))
            if not options[name].is_deck:
                values[name] = _convert(name, _dump(value), types[name])
            elif value is not None:
                written = _convert(name, value, _WrittenDeck)
                values[name] = types[name].parse(written.name, written.cards)
        return cls(**values)


@dataclass
class _WrittenDeck:
    name: str
    cards: str


def _dump(value: object) -> Any:
    if isinstance(value, Deck):
        return {"name": value.name, "cards": str(value)}
    if isinstance(value, tuple | list):
        return [*map(_dump, value)]
    return value.value if isinstance(value, Enum) else value


def _convert(name: str, data: object, kind: Any) -> Any:
    try:
        return msgspec.convert(data, kind)
    except (msgspec.ValidationError, UnicodeError) as error:
        sentence = _("The house rule %(name)s is wrong: %(cause)s.")
        raise InvalidSetup(sentence, name=name, cause=error) from error


_types: Callable[[type], dict[str, Any]] = cache(get_type_hints)


@cache
def _options(rules: type[HouseRules]) -> dict[str, Option]:
    types = _types(rules)
    return {field.name: _option(field, types[field.name]) for field in dataclasses.fields(rules)}


def _option(field: "dataclasses.Field[Any]", kind: Any) -> Option:
    about, members = field.metadata, set(get_args(kind))
    is_optional = get_origin(kind) in (Union, UnionType) and len(members - {NoneType}) == 1
    if is_optional:
        (kind,) = members - {NoneType}
    is_list = get_origin(kind) is list or (get_origin(kind) is tuple and ... in get_args(kind))
    if is_list:
        kind = get_args(kind)[0]
    choices = dict(about.get("choices") or {})
    if get_origin(kind) is Literal:
        choices = {value: choices.get(value, str(value)) for value in get_args(kind)}
        kind = type(get_args(kind)[0])
    if not isinstance(kind, type) or not issubclass(kind, int | float | str | Enum | Deck):
        raise TypeError(
            f"the house rule {field.name} must be a bool, int, float, str, Literal or Enum, "
            "or a tuple[…, ...] of one of those"
        )
    if issubclass(kind, Enum):
        choices = {value: choices.get(value, _in_words(value.name).lower()) for value in kind}
    if field.default is MISSING and field.default_factory is MISSING:
        raise TypeError(f"the house rule {field.name} needs a default")
    return Option(
        name=field.name,
        label=about.get("label") or _in_words(field.name),
        help=about.get("help", ""),
        kind=kind,
        is_list=is_list,
        is_optional=is_optional,
        default=field.default if field.default_factory is MISSING else field.default_factory(),
        least=about.get("least"),
        most=about.get("most"),
        choices=choices,
    )


def _in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()
