"""Creating a tournament, and changing its settings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from foundation.refusals import Refusal
from tournaments import services
from tournaments.admin.page import Page, TournamentPage, url_of
from tournaments.admin.setup_form import NameForm, SetupForm


class Create(Page):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self._show(SetupForm(None))

    def post(self, request: HttpRequest) -> HttpResponse:
        form = SetupForm(request.POST)
        if form.is_valid():
            try:
                tournament = services.create_tournament(player=self.player, setup=form.setup())
                return redirect(url_of("change", tournament))
            except Refusal as refusal:
                form.refuse(refusal)
        return self._show(form)

    def _show(self, form: SetupForm) -> HttpResponse:
        return self.show("admin/setup", _("New tournament"), form=form, button=_("Create"))


class Settings(TournamentPage):
    """After the start, only the name can change."""

    is_for_helpers = False

    def get(self, request: HttpRequest) -> HttpResponse:
        if self.tournament.takes_entries:
            return self._show(SetupForm(None, self.tournament))
        return self._show(NameForm(initial={"name": self.tournament.name}))

    def post(self, request: HttpRequest) -> HttpResponse:
        with self.locked():
            tournament = self.tournament
            if "game" in request.POST:
                form: NameForm = SetupForm(request.POST, tournament)
            else:
                form = NameForm(request.POST, initial={"name": tournament.name})
            if form.is_valid():
                try:
                    services.change_tournament(
                        player=self.player, tournament_id=tournament.pk, changes=form.changes()
                    )
                    return self.done(_("The settings are saved."))
                except Refusal as refusal:
                    form.refuse(refusal)
        return self._show(form)

    def _show(self, form: NameForm) -> HttpResponse:
        return self.show("admin/setup", _("Settings"), form=form, button=_("Save"))
