"""The form for one game's result, in the admin and on the page that a score slip opens."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _

from foundation.refusals import Refusal
from stolik import AnyGame
from tournaments.models import Pairing
from tournaments.pure.results import Forfeit, Result, drawn_points, has_teams
from tournaments.scoring import read_result

NOT_PLAYED = "not played"


def result_form(data: Any, pairing: Pairing, game: type[AnyGame]) -> "ResultForm":
    kind = TableOfTwoForm if len(pairing.seating) == 2 else LargerTableForm
    return kind(data, pairing, game)


class ResultForm(forms.Form):
    #: The pairing's version when the page was made, so that a change meanwhile is noticed.
    version = forms.IntegerField(widget=forms.HiddenInput)
    outcome = forms.ChoiceField(choices=[(NOT_PLAYED, NOT_PLAYED)], required=False)

    fields_template: str

    def __init__(self, data: Any, pairing: Pairing, game: type[AnyGame]) -> None:
        super().__init__(data, prefix=str(pairing.pk), initial={"version": pairing.version})
        self.pairing, self.game = pairing, game
        # A template would call the game's class instead of reading from it.
        self.max_points, self.allows_draws = game.max_points, game.allows_draws
        #: None if the form was left empty.
        self.result: Result | None = None

    @property
    def clears(self) -> bool:
        return bool(self.cleaned_data["outcome"] == NOT_PLAYED)

    @property
    def hint(self) -> str:
        """How to fill it in."""
        raise NotImplementedError

    def catch_up(self) -> None:
        """An error has told of the result that stands, so a second try is an informed one."""
        if self.errors:
            self.data = data = self.data.copy()  # type: ignore[attr-defined]
            data[self.add_prefix("version")] = self.pairing.version

    def clean(self) -> None:
        if self.errors or self.clears:
            return
        try:
            self.result = self._read()
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def _read(self) -> Result | None:
        raise NotImplementedError


class LargerTableForm(ResultForm):
    """Tap the winner, or all who drew, and mark who is absent."""

    top = forms.TypedMultipleChoiceField(coerce=int, required=False)
    absent = forms.TypedMultipleChoiceField(coerce=int, required=False)
    #: Only in a game of teams can several at the top mean either a win or a draw.
    is_draw = forms.BooleanField(required=False)

    fields_template = "tournaments/parts/result_of_more.html"

    def __init__(self, data: Any, pairing: Pairing, game: type[AnyGame]) -> None:
        super().__init__(data, pairing, game)
        self._seats = range(len(pairing.seating))
        self._leavers = frozenset() if pairing.result else pairing.absent_seats
        self.has_teams = has_teams(game)
        self.losers_score = len(game.losing_points) > 1
        for name in ("top", "absent"):
            boxes: Any = self.fields[name]
            boxes.choices = [(seat, seat) for seat in self._seats]
        for seat in self._seats:
            self.fields[f"points{seat}"] = forms.IntegerField(required=False)
        if result := pairing.result:
            self._start_from(result)

    @property
    def hint(self) -> str:
        if self.has_teams:
            return _("Tap everyone on the winning team.")
        return _("Tap the winner, or all who drew.") if self.allows_draws else _("Tap the winner.")

    def rows(self) -> list[dict[str, Any]]:
        top, absent = (set(map(str, self[name].value() or ())) for name in ("top", "absent"))
        return [
            {
                "seat": seat,
                "entrant": entrant,
                "is_top": str(seat) in top,
                "is_absent": str(seat) in absent,
                "has_left": seat in self._leavers,
                "points": self[f"points{seat}"],
            }
            for seat, entrant in enumerate(self.pairing.entrants)
        ]

    def _start_from(self, result: Result) -> None:
        best = max(result.points)
        top = [seat for seat in self._seats if best and result.points[seat] == best]
        is_draw = 0 < best < self.max_points
        self.initial.update(top=top, absent=sorted(result.absent), is_draw=is_draw)
        for seat in set(self._seats) - set(top) - result.absent:
            self.initial[f"points{seat}"] = result.points[seat]

    def _read(self) -> Result | None:
        data, size = self.cleaned_data, len(self._seats)
        top, absent = set(data["top"]), {*data["absent"], *self._leavers}
        typed = [data[f"points{seat}"] for seat in self._seats]
        if not (top or data["absent"] or any(typed)):
            return None
        if top & absent:
            raise forms.ValidationError(_("Whoever is absent, or has withdrawn, scores 0."))
        if size - len(absent) < 2:
            return Result.forfeited(self.game, size, absent)
        if not top:
            raise forms.ValidationError(self.hint)
        is_draw = data["is_draw"] if self.has_teams else len(top) > 1
        if is_draw and not self.allows_draws:
            raise forms.ValidationError(_("This game has no draws, so tap only the winner."))
        best = drawn_points(self.game)[0] if is_draw else self.max_points
        least = min(self.game.losing_points)
        points = [
            best if seat in top else 0 if seat in absent else least if given is None else given
            for seat, given in enumerate(typed)
        ]
        return read_result(self.game, size, points, None, absent)


class TableOfTwoForm(ResultForm):
    """Pick the winner and tick what the loser took, or type the points."""

    outcome = forms.ChoiceField(
        choices=[(each, each) for each in ("first", "second", "draw", *Forfeit, NOT_PLAYED)],
        required=False,
    )
    prizes = forms.TypedMultipleChoiceField(coerce=int, required=False)
    first_points = forms.IntegerField(required=False)
    second_points = forms.IntegerField(required=False)

    fields_template = "tournaments/parts/result_of_two.html"

    def __init__(self, data: Any, pairing: Pairing, game: type[AnyGame]) -> None:
        super().__init__(data, pairing, game)
        self.prizes_title = _(game.prizes_title)
        prizes: Any = self.fields["prizes"]
        prizes.choices = [(index, name) for index, (name, _points) in enumerate(game.prizes)]
        # A correction starts from the result that stands, as often only a part of it was wrong.
        if game.prizes and pairing.result and not pairing.result.absent:
            first, second = pairing.result.points
            outcome = _outcome_of(first, second)
            self.initial.update(first_points=first, second_points=second, outcome=outcome)

    @property
    def hint(self) -> str:
        if self.game.prizes:
            return _("Pick the winner and tick what the loser scored for, or type the points.")
        return _("Pick the winner, or the draw.")

    @property
    def is_forfeit(self) -> bool:
        return self["outcome"].value() in list(Forfeit)

    def prize_boxes(self) -> list[tuple[str, int, bool]]:
        ticked = self["prizes"].value() or ()
        return [
            (_(name), points, str(index) in ticked)
            for index, (name, points) in enumerate(self.game.prizes)
        ]

    def _read(self) -> Result | None:
        outcome = self.cleaned_data["outcome"]
        if outcome in list(Forfeit):
            return read_result(self.game, 2, None, Forfeit(outcome))
        points = self._points(outcome)
        return read_result(self.game, 2, points) if points else None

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


def _outcome_of(first: int, second: int) -> str:
    return "first" if first > second else "second" if first < second else "draw"
