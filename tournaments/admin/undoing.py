"""The ways back from a start and from a withdrawal. Each first says what will follow."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from tournaments import services
from tournaments.admin.page import TournamentPage
from tournaments.models import Tournament
from tournaments.previews import describe_effects
from tournaments.services.reopening import why_not_reopen
from tournaments.wording import plain_name


def may_reopen(tournament: Tournament) -> bool:
    is_on = tournament.started_at is not None and not tournament.is_cancelled
    return is_on and not why_not_reopen(tournament)


class Reopen(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        if self.tournament.takes_entries:
            return self.done(_("Entries are open again."))
        follows = describe_effects(self.tournament, self._reopen)
        if self.tournament.over_the_board:
            follows.append(_("Pairings and score slips that are printed will no longer hold."))
        title, button = _("Reopen entries?"), _("Reopen entries")
        return self.show("admin/confirm", title, follows=follows, button=button)

    def post(self, request: HttpRequest) -> HttpResponse:
        self._reopen()
        return self.done(_("Entries are open again."))

    def _reopen(self) -> Tournament:
        return services.reopen_entries(player=self.player, tournament_id=self.tournament.pk)


class Reinstate(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        if not self.entrant.withdrawal:
            return self._done()
        follows = describe_effects(self.tournament, self._reinstate)
        if self.tournament.is_swiss and not self.tournament.is_in_knockout:
            follows.insert(1, _("Rounds that have begun without them stand."))
        title = _("Reinstate %(name)s?") % {"name": plain_name(self.entrant)}
        button = _("Reinstate")
        return self.show("admin/confirm", title, follows=follows, button=button, asks_reason=True)

    def post(self, request: HttpRequest) -> HttpResponse:
        self._reinstate()
        return self._done()

    def _reinstate(self) -> Tournament:
        id, reason = self.entrant.pk, self.request.POST.get("reason")
        return services.reinstate_entrant(player=self.player, entrant_id=id, reason=reason)

    def _done(self) -> HttpResponse:
        name = plain_name(self.entrant)
        return self.done(_("%(name)s is back in the tournament.") % {"name": name})
