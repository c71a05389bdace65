"""Filling the field with bots, and seeding it."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from foundation.refusals import Refusal
from games.bots import Level
from tournaments import services
from tournaments.admin.page import TournamentPage
from tournaments.admin.setup_form import NameForm


class AddBot(TournamentPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        level = request.POST.get("level", "")
        if level not in list(Level):
            raise BadRequest
        services.add_bot_entrant(player=self.player, tournament_id=self.tournament.pk, level=level)
        return self.done(_("The bot is added."))


class Shuffle(TournamentPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        services.shuffle_seeds(player=self.player, tournament_id=self.tournament.pk)
        return self.done(_("The seeds are drawn at random."))


class Rename(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self._show(NameForm(initial={"name": self.entrant.name}))

    def post(self, request: HttpRequest) -> HttpResponse:
        form, id = NameForm(request.POST), self.entrant.pk
        if form.is_valid():
            try:
                name = form.cleaned_data["name"]
                services.rename_entrant(player=self.player, entrant_id=id, name=name)
                return self.done(_("The name is changed."))
            except Refusal as refusal:
                form.refuse(refusal)
        return self._show(form)

    def _show(self, form: NameForm) -> HttpResponse:
        form.fields["name"].label = _("Entrant")
        title = _("Rename %(name)s") % {"name": self.entrant.name}
        return self.show("admin/rename", title, form=form)
