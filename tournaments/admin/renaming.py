"""Putting an entrant's name and club right."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation.refusals import Refusal
from tournaments import clubs, services
from tournaments.admin.page import TournamentPage
from tournaments.admin.setup_form import NameForm
from tournaments.models.entrant import CLUB_LENGTH
from tournaments.wording import plain_name


class EntrantForm(NameForm):
    club = forms.CharField(
        label=gettext_lazy("Club or class"),
        max_length=CLUB_LENGTH,
        required=False,
        widget=forms.TextInput({"list": "clubs", "autocomplete": "off"}),
    )


class Rename(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self._show(self._form(None))

    def post(self, request: HttpRequest) -> HttpResponse:
        with self.locked():
            form = self._form(request.POST)
            if form.is_valid():
                try:
                    self._save(form.cleaned_data.get("name"), form.cleaned_data["club"])
                    return self.done(_("The entrant is saved."))
                except Refusal as refusal:
                    form.refuse(refusal)
        return self._show(form)

    def _save(self, name: str | None, club: str) -> None:
        id = self.entrant.pk
        if name is None:
            services.set_entrant_club(player=self.player, entrant_id=id, club=club)
        else:
            services.rename_entrant(player=self.player, entrant_id=id, name=name, club=club)

    def _form(self, data: Any) -> EntrantForm:
        entrant = self.entrant
        form = EntrantForm(data, initial={"name": entrant.written_name, "club": entrant.club})
        form.fields["name"].label = _("Entrant")
        if entrant.player_id:  # they have the name of their account
            del form.fields["name"]
        return form

    def _show(self, form: EntrantForm) -> HttpResponse:
        known = clubs.clubs_of(self.snapshot.entrants)
        return self.show("admin/rename", plain_name(self.entrant), form=form, clubs=known)
