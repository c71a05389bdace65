"""The form with which staff end a match that is stuck."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminRadioSelectWidget, UnfoldAdminTextInputWidget

from foundation.refusals import Refusal
from foundation.text import clean_line, isolate
from games import set_aside
from games.models import Match
from games.services import stuck
from games.wording import plain_player_name
from players.models import Player

_REASON_LENGTH = 200
_ABORT, _EVERYONE = "abort", "everyone"


class EndingForm(forms.Form):
    way = forms.ChoiceField(label=_("How it ends"), widget=UnfoldAdminRadioSelectWidget)
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("It is kept in the match’s history, with your name."),
        max_length=_REASON_LENGTH,
        widget=UnfoldAdminTextInputWidget,
    )

    def __init__(self, data: Any, *, match: Match) -> None:
        super().__init__(data)
        self.match = match
        is_readable = set_aside.is_readable(match)
        self.still_in = match.position.still_in if is_readable and match.position else ()
        ways = {
            str(seat): _("%(name)s (seat %(seat)d) forfeits")
            % {"name": plain_player_name(match.players[seat]), "seat": seat}
            for seat in self.still_in
        }
        if match.in_tournament:
            abort = _("Abort it, and have the game played again from the start")
            self.fields["reason"].help_text = _(
                "It is kept in the match’s history and in the tournament’s log, with your name."
            )
            if is_readable:
                ways[_EVERYONE] = str(_("Both forfeit, and nobody scores"))
        else:
            abort = _("Abort it, with no result")
        field: Any = self.fields["way"]
        field.choices = [(_ABORT, abort), *ways.items()]

    def clean_reason(self) -> str:
        try:
            return clean_line(
                self.cleaned_data["reason"], field="reason", max_length=_REASON_LENGTH
            )
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None

    def carry_out(self, staff: Player) -> str:
        """End the match, and say for the log what was done. It names no player, who may leave."""
        way, reason = self.cleaned_data["way"], self.cleaned_data["reason"]
        seats = () if way == _ABORT else self.still_in if way == _EVERYONE else (int(way),)
        stuck.end_match(staff=staff, match=self.match, forfeiting=seats, reason=reason)
        if seats:
            done = _("Forfeit of seat %(seats)s. Reason: %(reason)s")
        else:
            done = _("Aborted. Reason: %(reason)s")
        return done % {"seats": ", ".join(map(str, seats)), "reason": isolate(reason)}
