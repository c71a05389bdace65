"""The reported results that wait on the overview, and the buttons that settle them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments import services
from tournaments.admin.page import TournamentPage
from tournaments.templatetags.reports import reported_games


class Reports(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        """Only the list, which the overview's script asks for every few seconds."""
        context = reported_games(self.tournament)
        return render(request, "tournaments/parts/reported_games.html", context)

    def post(self, request: HttpRequest) -> HttpResponse:
        """Each button's value holds the ids that were on screen, so nothing unseen is settled."""
        if chosen := request.POST.get("accept", "").split():
            services.accept_report(player=self.player, report_id=chosen[0], seen=chosen[1:])
            return self._accepted(1)
        if "dismiss" in request.POST:
            services.dismiss_report(player=self.player, report_id=request.POST["dismiss"])
            return self.done(_("The reported result is dismissed."))
        shown = request.POST.get("accept_all", "").split()
        _tournament, count = services.accept_undisputed_reports(
            player=self.player, tournament_id=self.tournament.pk, report_ids=shown
        )
        if count < len(shown):
            messages.warning(request, _("Some were left out: they are settled, or now disputed."))
        return self._accepted(count) if count else redirect(self.url("change"))

    def _accepted(self, count: int) -> HttpResponse:
        message = ngettext("%(count)d result saved.", "%(count)d results saved.", count)
        return self.done(message % {"count": count})
