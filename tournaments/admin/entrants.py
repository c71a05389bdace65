"""Filling the field with bots."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from stolik import Level
from tournaments import services
from tournaments.admin.page import TournamentPage


class AddBot(TournamentPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        level = request.POST.get("level", "")
        if level not in list(Level):
            raise BadRequest
        services.add_bot_entrant(player=self.player, tournament_id=self.tournament.pk, level=level)
        return self.done(_("The bot is added."))
