"""Creating a tournament, and changing its settings."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from foundation.refusals import Refusal
from tournaments import services
from tournaments.admin.page import Page, TournamentPage, url_of
from tournaments.admin.setup_form import LateEntryForm, NameForm, SetupForm
from tournaments.admin.undoing import may_reopen
from tournaments.models import TournamentFormat


class Create(Page):
    def get(self, request: HttpRequest) -> HttpResponse:
        form = SetupForm(None)
        form.suggest(request.GET)
        return self._show(form)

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
    """After the start, only the name and late entry can change."""

    is_for_helpers = False

    def get(self, request: HttpRequest) -> HttpResponse:
        if not self.tournament.takes_entries:
            return self._show(self._short_form(None))
        form = SetupForm(None, self.tournament)
        form.suggest(request.GET)
        return self._show(form)

    def post(self, request: HttpRequest) -> HttpResponse:
        with self.locked():
            tournament = self.tournament
            if "game" in request.POST:
                form: NameForm = SetupForm(request.POST, tournament)
            else:
                form = self._short_form(request.POST)
            if form.is_valid():
                try:
                    services.change_tournament(
                        player=self.player, tournament_id=tournament.pk, changes=form.changes()
                    )
                    return self.done(_("The settings are saved."))
                except Refusal as refusal:
                    form.refuse(refusal)
        return self._show(form)

    def _short_form(self, data: QueryDict | None) -> NameForm:
        tournament = self.tournament
        is_closed = tournament.over_the_board or tournament.format == TournamentFormat.KNOCKOUT
        form = NameForm if is_closed else LateEntryForm
        return form(data, initial={"name": tournament.name, "late_entry": tournament.late_entry})

    def _show(self, form: NameForm) -> HttpResponse:
        context = {"form": form, "may_reopen": may_reopen(self.tournament)}
        return self.show("admin/setup", _("Settings"), button=_("Save"), **context)
