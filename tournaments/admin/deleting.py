"""Deleting a tournament that never started, after saying what goes with it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from foundation.text import isolate
from tournaments import services
from tournaments.admin.page import TournamentPage
from tournaments.services.deleting import check_never_started


class Delete(TournamentPage):
    is_for_helpers = False

    def get(self, request: HttpRequest) -> HttpResponse:
        check_never_started(self.tournament)
        follows = [
            _("It is removed for good, with its audit log, and its link stops working."),
            _("Entrants who are removed with it: %(count)d.")
            % {"count": self.tournament.entrants.count()},
        ]
        return self.show("admin/delete", _("Delete the tournament?"), follows=follows)

    def post(self, request: HttpRequest) -> HttpResponse:
        name = isolate(self.tournament.name)
        services.delete_tournament(player=self.player, tournament_id=self.tournament.pk)
        messages.success(request, _("“%(name)s” has been deleted.") % {"name": name})
        return redirect("admin:tournaments_tournament_changelist")
