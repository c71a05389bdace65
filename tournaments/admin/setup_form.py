"""The form for a tournament's setup. Its house rules are those that each game declares."""

import hashlib
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import astuple
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from foundation.forms import FreshForm
from foundation.refusals import Refusal
from foundation.text import isolate
from games.admin.house_rules import rule_field
from games.clocks import DAY, Clock
from games.models.deck import standard_deck
from games.registry import GAMES
from games.terms import TermsRequest
from stolik import AnyGame
from tournaments import decks
from tournaments.eligible import why_no_tournaments
from tournaments.models import Tournament, TournamentFormat
from tournaments.models.tournament import NAME_LENGTH
from tournaments.pure.plans import MOST_ENTRANTS, ROUND_ROBIN, TABLE_SIZES
from tournaments.pure.schedule import CYCLES, FIELD_SIZES
from tournaments.setups import Setup

_CLOCKS = (
    *(Clock(per_move_seconds=seconds) for seconds in (30, 60, 300, DAY, 3 * DAY)),
    Clock(initial_seconds=300, increment_seconds=3),
    Clock(initial_seconds=600, increment_seconds=5),
)
_GAMES_AS_BUTTONS = 4
#: What was filled in before the formats were compared, and comes back with the choice.
CARRIED = ("name", "place", "clock", "is_private")
_MINUTE = "%Y-%m-%dT%H:%M"
#: This form's fields, by the names that refusals give them.
_FIELDS = {
    "maxEntrants": "max_entrants",
    "overTheBoard": "place",
    "playoffPlaces": "playoff_places",
    "startsAt": "starts_at",
    "swissRounds": "swiss_rounds",
    "tableSize": "table_size",
}
_OF_A_FORMAT = ("swiss_rounds", "table_size", "groups", "finalists")
_LATE_ENTRY = _("Players may join after the start")
_LATE_ENTRY_HELP = _(
    "A Swiss has room until its last round is drawn, and an odd round robin has the resting place."
)


class NameForm(FreshForm, forms.Form):
    name = forms.CharField(
        label=_("Name"), max_length=NAME_LENGTH, widget=forms.TextInput({"autofocus": True})
    )

    def changes(self) -> dict[str, Any]:
        """For `change_tournament`."""
        return {"name": self.cleaned_data["name"]}

    def refuse(self, refusal: Refusal) -> None:
        name = _FIELDS.get(refusal.field or "", refusal.field)
        self.add_error(name if name in self.fields else None, refusal.message)


class LateEntryForm(NameForm):
    """All that can change in an online tournament that has started."""

    late_entry = forms.BooleanField(label=_LATE_ENTRY, required=False, help_text=_LATE_ENTRY_HELP)

    def changes(self) -> dict[str, Any]:
        return {**super().changes(), "late_entry": self.cleaned_data["late_entry"]}


class SetupForm(NameForm):
    game = forms.ChoiceField(label=_("Game"), initial=next(iter(GAMES)), widget=forms.RadioSelect)
    place = forms.ChoiceField(
        label=_("Where is it played?"),
        choices=[("board", _("Over the board")), ("online", _("Online"))],
        initial="board",
        widget=forms.RadioSelect,
        help_text=_("Over the board, you enter names and results. Online, it runs by itself."),
    )
    clock = forms.ChoiceField(label=_("Clock"), required=False)
    format = forms.ChoiceField(
        label=_("Format"),
        choices=TournamentFormat.choices,
        initial=ROUND_ROBIN,
        required=False,
        widget=forms.RadioSelect,
    )
    swiss_rounds = forms.IntegerField(
        label=_("Number of rounds"),
        min_value=1,
        required=False,
        help_text=_("At most half the field. Empty means as many as suit it: 6 for 30 entrants."),
    )
    table_size = forms.TypedChoiceField(
        label=_("Entrants at a table"),
        choices=[(size, size) for size in TABLE_SIZES],
        initial=TABLE_SIZES[0],
        coerce=int,
        empty_value=None,
        required=False,
    )
    groups = forms.IntegerField(
        label=_("Number of groups"),
        min_value=1,
        required=False,
        help_text=_("Each plays a round robin of its own, and finals follow. Empty means none."),
    )
    finalists = forms.IntegerField(
        label=_("Number of finalists"),
        min_value=1,
        required=False,
        help_text=_(
            "So many of the table, or of each group, go on to a knock-out. Empty means no finals."
        ),
    )
    late_entry = forms.TypedChoiceField(
        label=_LATE_ENTRY,
        choices=[("", _("As usual: only in a Swiss")), ("yes", _("Yes")), ("no", _("No"))],
        coerce=lambda answer: answer == "yes",
        empty_value=None,
        required=False,
        help_text=_LATE_ENTRY_HELP,
    )
    cycles = forms.TypedChoiceField(
        label=_("Games between each two entrants"), coerce=int, empty_value=None, required=False
    )
    playoff_places = forms.IntegerField(
        label=_("Places to play off"),
        min_value=1,
        max_value=MOST_ENTRANTS,
        required=False,
        help_text=_(
            "With 3, only ties that reach the top three are played off. Empty means all in a round "
            "robin, and first place in a Swiss. A tie for a place in the finals always is."
        ),
    )
    max_entrants = forms.IntegerField(
        label=_("Cap on entrants"),
        min_value=FIELD_SIZES[0],
        max_value=MOST_ENTRANTS,
        required=False,
        help_text=_("Empty means the most: 128 in a round robin, and 1,024 otherwise."),
    )
    starts_at = forms.DateTimeField(
        label=_("Start by itself at"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format=_MINUTE),
    )
    is_private = forms.BooleanField(
        label=_("Private"),
        required=False,
        help_text=_("It is not listed, and only those who have its link or code can see it."),
    )

    def __init__(self, data: Any, tournament: Tournament | None = None) -> None:
        super().__init__(data, initial=_initial(tournament) if tournament else {})
        self._tournament = tournament
        own = tournament.terms.clock if tournament else _CLOCKS[1]
        self._clocks = {str(astuple(clock)): clock for clock in (*_CLOCKS, own)}
        fields: dict[str, Any] = self.fields
        fields["clock"].choices = [(key, describe_clock(c)) for key, c in self._clocks.items()]
        fields["clock"].initial = str(astuple(own))
        games = [game for game in GAMES.values() if not why_no_tournaments(game)]
        self._offer_games(games)
        usual = _("As usual for the game")
        fields["cycles"].choices = [("", usual), *((count, count) for count in CYCLES)]
        fields["starts_at"].help_text = _(
            "It is now %(time)s. If fewer than two have entered by the start, it is cancelled."
        ) % {"time": timezone.localtime().strftime("%H:%M %Z")}
        for game in games:
            for rule, option in game.house_rules.options().items():
                fields[f"{game.name}-{rule}"] = rule_field(game, option)
        #: The choice that leaves the tournament's copy of a deck alone.
        self._own_deck: str | None = None
        if tournament and (copy := decks.copy_in(tournament)):
            self._offer_own_deck(tournament, copy)

    def _offer_games(self, games: list[type[AnyGame]]) -> None:
        field: Any = self.fields["game"]
        if len(games) > _GAMES_AS_BUTTONS:
            field.widget = forms.Select()
        field.choices = [(game.name, _(game.title)) for game in games]
        seating_more = (game for game in games if set(TABLE_SIZES[1:]) & set(game.seat_counts))
        #: For `data-when`.
        self.games_with_larger_tables = "|".join(game.name for game in seating_more)
        if others := [str(_(game.title)) for game in GAMES.values() if game not in games]:
            why = _("These are cooperative or need more than four players, so have no tournaments:")
            field.help_text = f"{why} {', '.join(others)}."

    def _offer_own_deck(self, tournament: Tournament, copy: decks.DeckCopy) -> None:
        field: Any = self.fields[f"{tournament.game}-deck"]
        digest = hashlib.sha256(str(tournament.terms.rules.dump()["deck"]).encode()).hexdigest()
        self._own_deck = field.initial = f"copy-{digest[:12]}"
        label = _("%(name)s (this tournament’s copy)") % {"name": isolate(copy.name)}
        field.choices = [(self._own_deck, label), *field.choices]
        field.help_text = describe_deck(copy)
        if copy.source_has_changed:
            field.help_text += " " + str(_("To take the new cards, choose the deck in the list."))

    def suggest(self, asked: Mapping[str, Any]) -> None:
        """Fill in what a link asks for. Empty clears a setting, and nonsense is passed over."""
        # Another form says what is stored, as a field that is once read keeps its initial value.
        self.initial["seen"] = SetupForm(None, self._tournament)["seen"].initial
        values = {}
        for name in (*CARRIED, "game", "format", "cycles", *_OF_A_FORMAT):
            if name in asked:
                with suppress(forms.ValidationError):
                    values[name] = self.fields[name].clean(asked[name])
        if not values.get("format"):
            values.pop("format", None)
        elif values["format"] != self.initial.get("format"):
            self.initial.update(dict.fromkeys(_OF_A_FORMAT))
        self.initial.update(values)
        self.is_suggested = bool(values)

    def house_rules(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (game, [each for each in self if each.name.startswith(f"{game}-")]) for game in GAMES
        ]

    def setup(self) -> Setup:
        data = self.cleaned_data
        game = data["game"]
        rules = {
            rule: value
            for rule, option in GAMES[game].house_rules.options().items()
            if (value := data[f"{game}-{rule}"]) is not None or option.is_optional
            if not (option.is_deck and value == self._own_deck)
        }
        clock = self._clocks.get(data["clock"])
        return Setup(
            name=data["name"],
            terms=TermsRequest(game=game, clock=clock, house_rules={game: rules}),
            over_the_board=data["place"] == "board",
            format=data["format"] or ROUND_ROBIN,
            **{name: data[name] for name in (*_OF_A_FORMAT, "late_entry")},
            cycles=data["cycles"],
            playoff_places=data["playoff_places"],
            max_entrants=data["max_entrants"],
            is_private=data["is_private"],
            starts_at=data["starts_at"],
        )

    def changes(self) -> dict[str, Any]:
        changes = dict(vars(self.setup()))
        terms = changes.pop("terms")
        if self["starts_at"].data == self["starts_at"].initial:
            del changes["starts_at"]  # the stored one may have seconds, or have just passed
        return {
            **changes,
            "game": terms.game,
            "clock": terms.clock,
            "house_rules": terms.house_rules,
        }


def describe_clock(clock: Clock) -> str:
    if clock.per_move_seconds:
        return _("%(time)s a move") % {"time": _duration(clock.per_move_seconds)}
    return _("%(time)s a game, plus %(extra)s a move") % {
        "time": _duration(clock.initial_seconds or 0),
        "extra": _duration(clock.increment_seconds or 0),
    }


def describe_deck(copy: decks.DeckCopy | None) -> str:
    if copy is None:
        return ""
    sentences = [_("It is played with its own copy of the deck “%(name)s”.")]
    if copy.source_name is None:
        sentences.append(_("That deck has since been deleted."))
    elif copy.source_name != copy.name:
        sentences.append(_("That deck is now called “%(source)s”."))
    if copy.source_has_changed:
        sentences.append(_("Its cards have changed since the copy was made."))
    names = {"name": isolate(copy.name), "source": isolate(copy.source_name)}
    return " ".join(sentence % names for sentence in sentences)


def _duration(seconds: int) -> str:
    for unit, length in (("h", 3600), ("min", 60)):
        if seconds and seconds % length == 0:
            return f"{seconds // length} {unit}"
    return f"{seconds} s"


def _initial(tournament: Tournament) -> dict[str, Any]:
    """Each value is as a browser sends it back, so that an untouched field is seen to be so."""
    game, start = tournament.game, tournament.starts_at
    rules, is_swiss = tournament.house_rules.items(), tournament.is_swiss
    places, cap = tournament.playoff_places, tournament.max_entrants
    return {
        **vars(tournament),
        **{
            f"{game}-{rule}": value
            for rule, value in rules
            if rule != "deck" or not standard_deck(game)
        },
        "cycles": (
            None if tournament.cycles == tournament.terms.game.default_cycles else tournament.cycles
        ),
        # A default is left empty, so that it follows a change of format.
        "late_entry": (
            "" if tournament.late_entry == is_swiss else "yes" if tournament.late_entry else "no"
        ),
        "playoff_places": None if is_swiss and places == 1 else places,
        "max_entrants": None if cap == tournament.plan.most_entrants else cap,
        "place": "board" if tournament.over_the_board else "online",
        "starts_at": start and timezone.localtime(start).strftime(_MINUTE),
    }
