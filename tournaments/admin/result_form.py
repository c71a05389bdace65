"""The form for one game's result: pick the winner and tick what the loser took, or type points."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from foundation.refusals import Refusal
from stolik import AnyGame
from tournaments.models import Pairing
from tournaments.pure.results import Forfeit, Result, drawn_points
from tournaments.scoring import read_result

NOT_PLAYED = "not played"


class ResultForm(forms.Form):
    #: The pairing's version when the page was made, so that a change meanwhile is noticed.
    version = forms.IntegerField(widget=forms.HiddenInput)
    outcome = forms.ChoiceField(
        choices=[(each, each) for each in ("first", "second", "draw", *Forfeit, NOT_PLAYED)],
        required=False,
    )
    prizes = forms.TypedMultipleChoiceField(coerce=int, required=False)
    first_points = forms.IntegerField(required=False)
    second_points = forms.IntegerField(required=False)

    def __init__(self, data: Any, pairing: Pairing, game: type[AnyGame]) -> None:
        super().__init__(data, prefix=str(pairing.pk), initial=_initial(pairing, game))
        self.pairing, self.game = pairing, game
        # A template would call the game's class instead of reading from it.
        self.max_points, self.allows_draws = game.max_points, game.allows_draws
        self.prizes_title = _(game.prizes_title)
        #: None if the form was left empty.
        self.result: Result | None = None
        prizes: Any = self.fields["prizes"]
        prizes.choices = [(index, name) for index, (name, _points) in enumerate(game.prizes)]

    @property
    def clears(self) -> bool:
        return bool(self.cleaned_data["outcome"] == NOT_PLAYED)

    @property
    def is_forfeit(self) -> bool:
        return self["outcome"].value() in list(Forfeit)

    @property
    def arguments(self) -> dict[str, Any]:
        """The result, as the services take it."""
        assert self.result is not None
        forfeit = self.result.forfeit
        return {"points": None if forfeit else self.result.points, "forfeit": forfeit}

    def catch_up(self) -> None:
        """An error has told of the result that stands, so a second try is an informed one."""
        if self.errors:
            self.data = data = self.data.copy()  # type: ignore[attr-defined]
            data[self.add_prefix("version")] = self.pairing.version

    def prize_boxes(self) -> list[tuple[str, int, bool]]:
        ticked = self["prizes"].value() or ()
        return [
            (_(name), points, str(index) in ticked)
            for index, (name, points) in enumerate(self.game.prizes)
        ]

    def clean(self) -> None:
        if self.errors:
            return
        outcome = self.cleaned_data["outcome"]
        try:
            if outcome in list(Forfeit):
                self.result = Result.forfeited(self.game, 2, Forfeit(outcome).seats)
            elif outcome != NOT_PLAYED and (points := self._points(outcome)):
                self.result = read_result(self.game, 2, points)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def _points(self, outcome: str) -> list[int] | None:
        data = self.cleaned_data
        typed = [data["first_points"], data["second_points"]]
        ticked = sum(self.game.prizes[index][1] for index in set(data["prizes"]))
        # Of what a correction starts from, the part left alone gives way to the part changed.
        if "outcome" in self.initial and outcome and None not in typed:
            if not {"first_points", "second_points"} & set(self.changed_data):
                return self._completed(outcome, [None, None], ticked or min(typed))
            if "outcome" not in self.changed_data:
                outcome = ""
        if not outcome:
            if typed == [None, None] and not ticked:
                return None
            if None in typed:
                raise forms.ValidationError(_("Pick the winner, or type both scores."))
            outcome = _outcome_of(*typed)
        if None in typed or ticked:
            return self._completed(outcome, typed, ticked)
        if _outcome_of(*typed) != outcome:
            raise self._at_odds()
        return typed

    def _completed(self, outcome: str, typed: list[int | None], ticked: int) -> list[int]:
        loser = ticked or typed[outcome == "first"] or 0
        points = {
            "first": [self.game.max_points, loser],
            "second": [loser, self.game.max_points],
            "draw": list(drawn_points(self.game)),
        }[outcome]
        if any(given not in (None, due) for given, due in zip(typed, points, strict=True)):
            raise self._at_odds()
        return points

    def _at_odds(self) -> forms.ValidationError:
        return forms.ValidationError(_("The points typed do not agree with what is picked."))


def _initial(pairing: Pairing, game: type[AnyGame]) -> dict[str, Any]:
    """A correction starts from the result that stands, as often only a part of it was wrong."""
    initial: dict[str, Any] = {"version": pairing.version}
    if game.prizes and pairing.result and not pairing.forfeit:
        first, second = pairing.result.points
        initial.update(first_points=first, second_points=second, outcome=_outcome_of(first, second))
    return initial


def _outcome_of(first: int, second: int) -> str:
    return "first" if first > second else "second" if first < second else "draw"
