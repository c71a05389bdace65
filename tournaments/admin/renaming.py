"""Putting an entrant's name right."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from foundation.refusals import Refusal
from tournaments import services
from tournaments.admin.page import TournamentPage
from tournaments.admin.setup_form import NameForm
from tournaments.wording import plain_name


class Rename(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self._show(self._form(None))

    def post(self, request: HttpRequest) -> HttpResponse:
        with self.locked():
            form = self._form(request.POST)
            if form.is_valid():
                try:
                    id, name = self.entrant.pk, form.cleaned_data["name"]
                    services.rename_entrant(player=self.player, entrant_id=id, name=name)
                    return self.done(_("The name is changed."))
                except Refusal as refusal:
                    form.refuse(refusal)
        return self._show(form)

    def _form(self, data: Any) -> NameForm:
        form = NameForm(data, initial={"name": self.entrant.name})
        form.fields["name"].label = _("Entrant")
        return form

    def _show(self, form: NameForm) -> HttpResponse:
        title = _("Rename %(name)s") % {"name": plain_name(self.entrant)}
        return self.show("admin/rename", title, form=form)
