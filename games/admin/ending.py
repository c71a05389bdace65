"""The form with which staff end a match that is stuck."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminRadioSelectWidget, UnfoldAdminTextInputWidget

from games import services, set_aside
from games.models import Match
from games.rules import EndReason

_ABORT, _EVERYONE = "abort", "everyone"


class EndingForm(forms.Form):
    way = forms.ChoiceField(label=_("How it ends"), widget=UnfoldAdminRadioSelectWidget)
    reason = forms.CharField(
        label=_("Reason"),
        help_text=_("It is kept in the match’s history, with your name."),
        max_length=200,
        widget=UnfoldAdminTextInputWidget,
    )

    def __init__(self, data: Any, *, match: Match) -> None:
        super().__init__(data)
        self.match = match
        is_readable = set_aside.is_readable(match)
        self.still_in = match.position.still_in if is_readable and match.position else ()
        ways = {
            str(seat): _("%(name)s (seat %(seat)d) forfeits")
            % {"name": match.players[seat].name, "seat": seat}
            for seat in self.still_in
        }
        if match.in_tournament and is_readable:  # its table needs a result
            ways[_EVERYONE] = str(_("Both forfeit, and nobody scores"))
        else:
            ways = {_ABORT: str(_("Abort it, with no result")), **ways}
        field: Any = self.fields["way"]
        field.choices = list(ways.items())

    def carry_out(self) -> str:
        """End the match, and say for the log what was done. It names no player, who may leave."""
        way, reason = self.cleaned_data["way"], self.cleaned_data["reason"]
        if way == _ABORT:
            services.call_off(match_id=self.match.pk)
            return _("Aborted. Reason: %(reason)s") % {"reason": reason}
        seats = self.still_in if way == _EVERYONE else (int(way),)
        services.put_out(match_id=self.match.pk, seats=seats, reason=EndReason.FORFEIT)
        done = _("Forfeit of seat %(seats)s. Reason: %(reason)s")
        return done % {"seats": ", ".join(map(str, seats)), "reason": reason}
