"""The page that compares the formats. Choosing one opens the setup form with its settings."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from foundation.refusals import Refusal, wrong_state
from games.registry import GAMES
from tournaments import choosing
from tournaments.admin.page import Page, TournamentPage
from tournaments.admin.setup_form import CARRIED
from tournaments.eligible import why_no_tournaments
from tournaments.pure.chooser import Option
from tournaments.pure.estimates import CHANGEOVER_MINUTES

_SETTINGS = ("format", "swiss_rounds", "table_size", "groups", "finalists", "cycles")


def _number(label: Any, allowed: range, if_empty: Any = None) -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        min_value=allowed[0],
        max_value=allowed[-1],
        required=if_empty is None,
        help_text=if_empty or "",
        widget=forms.NumberInput({"inputmode": "numeric"}),
    )


class OccasionForm(forms.Form):
    game = forms.ChoiceField(label=_("Game"))
    entrants = _number(_("Entrants"), choosing.ENTRANTS)
    sets = _number(_("Game sets"), choosing.SETS, _("Empty means enough."))
    minutes = _number(_("Minutes in all"), choosing.MINUTES, _("Empty means no limit."))
    game_minutes = _number(
        _("Minutes a game"), choosing.GAME_MINUTES, _("Empty means our estimate.")
    )

    def __init__(self, data: Any, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        field: Any = self.fields["game"]
        games = (game for game in GAMES.values() if not why_no_tournaments(game))
        field.choices = [(game.name, _(game.title)) for game in games]

    def options(self) -> list[Option]:
        if not self.is_valid():
            return []
        numbers = dict(self.cleaned_data)
        try:
            return choosing.format_options(GAMES[numbers.pop("game")], **numbers)
        except Refusal as refusal:
            self.add_error(refusal.field if refusal.field in self.fields else None, refusal.message)
            return []


@dataclass(frozen=True)
class ShownOption:
    option: Option
    title: str
    summary: str
    why_recommended: str | None
    length: str
    url: str


class Choose(Page):
    def get(self, request: HttpRequest) -> HttpResponse:
        return _compare(self, {}, reverse("admin:tournaments_tournament_add"))


class ChooseFor(TournamentPage):
    is_for_helpers = False

    def get(self, request: HttpRequest) -> HttpResponse:
        if not self.tournament.takes_entries:
            raise wrong_state(
                gettext("The tournament has started, so its entrants and rules are fixed.")
            )
        known: dict[str, Any] = {"game": self.tournament.game}
        if (entered := self.tournament.entrants.count()) in choosing.ENTRANTS:
            known["entrants"] = entered
        return _compare(self, known, self.url("settings"))


def _compare(page: Page, known: dict[str, Any], setup_url: str) -> HttpResponse:
    given = {"game": next(iter(GAMES)), **known, **page.request.GET.dict()}
    form = OccasionForm(given if "entrants" in given else None, given)
    options = sorted(form.options(), key=lambda each: (not each.is_recommended, not each.fits))
    game = GAMES[given["game"]] if options else None
    carried = {name: given[name] for name in CARRIED if name in given}
    return page.show(
        "admin/choose",
        gettext("Choose a format"),
        form=form,
        carried=carried.items(),
        options=[_shown(each, {**carried, "game": given["game"]}, setup_url) for each in options],
        game_minutes=game and (form.cleaned_data["game_minutes"] or game.typical_minutes),
        changeover=CHANGEOVER_MINUTES,
    )


def _shown(option: Option, filled: dict[str, str], setup_url: str) -> ShownOption:
    settings = {name: getattr(option.plan, name) or "" for name in _SETTINGS}
    hours, minutes = divmod(option.minutes, 60)
    parts = (f"{count}\u00a0{unit}" for count, unit in ((hours, "h"), (minutes, "min")) if count)
    return ShownOption(
        option,
        choosing.title(option),
        choosing.summary(option),
        choosing.why_recommended(option),
        " ".join(parts),
        f"{setup_url}?{urlencode({**filled, **settings})}",
    )
