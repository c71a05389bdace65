"""Steps that cannot be taken back. Each first says what will follow."""

from functools import partial

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from tournaments import reading, services
from tournaments.admin.page import TournamentPage
from tournaments.models import Entrant, Pairing, PairingStatus
from tournaments.previews import describe_effects
from tournaments.pure.schedule import round_robin
from tournaments.services import checks, leavers
from tournaments.wording import listed, plain_name


class Start(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        tournament, field = self.tournament, self.snapshot.entrants
        checks.can_start(tournament)
        draws = round_robin(field, tournament.cycles)
        games = sum(len(draw.tables) for draw in draws)
        size = {"entrants": len(field), "rounds": len(draws), "games": games}
        follows = [
            _("Entry closes: nobody can be added later, and the rules are fixed."),
            _("Entrants: %(entrants)d. Rounds: %(rounds)d. Games: %(games)d.") % size,
        ]
        if places := tournament.playoff_places:
            message = _("A tie is played off if it reaches place %(place)d or a higher one.")
            follows.append(message % {"place": places})
        else:
            follows.append(
                _(
                    "Every tie is played off, even for last place. To limit that, change "
                    "“Places to play off” in the settings first."
                )
            )
        if draws[0].resting:
            follows.append(_("The field is odd, so one entrant rests in each round."))
        if not tournament.over_the_board:
            follows.append(_("The first games begin at once, and so do their clocks."))
        if absent := reading.switched_off_entrants().filter(tournament=tournament):
            message = _("These cannot play, as their accounts are switched off: %(names)s.")
            follows.append(message % {"names": listed(absent)})
        title, button = _("Start the tournament?"), _("Start")
        return self.show("admin/confirm", title, follows=follows, button=button)

    def post(self, request: HttpRequest) -> HttpResponse:
        services.start_tournament(player=self.player, tournament_id=self.tournament.pk)
        return self.done(_("The tournament has started."))


class Cancel(TournamentPage):
    is_for_helpers = False

    def get(self, request: HttpRequest) -> HttpResponse:
        checks.not_over(self.tournament)
        follows = [
            _("It ends for good, with no winner. This cannot be undone."),
            _("The results so far are kept, and games without a result become void."),
        ]
        if self.tournament.pairings.filter(status=PairingStatus.PLAYING).exists():
            follows.append(_("The matches in play are aborted."))
        title, button = _("Cancel the tournament?"), _("Cancel the tournament")
        return self.show("admin/confirm", title, follows=follows, button=button, is_grave=True)

    def post(self, request: HttpRequest) -> HttpResponse:
        id, reason = self.tournament.pk, request.POST.get("reason")
        services.cancel_tournament(player=self.player, tournament_id=id, reason=reason)
        return self.done(_("The tournament has been cancelled."))


class Withdraw(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        entrant = self.entrant
        if self.tournament.takes_entries:
            title, button = _("Remove %(name)s?"), _("Remove")
            follows = [_("They are taken off the list, and those below move up a seed.")]
        else:
            title, button = _("Withdraw %(name)s?"), _("Withdraw")
            act = partial(services.withdraw_entrant, player=self.player, entrant_id=entrant.pk)
            follows = [
                _("This cannot be undone."),
                self._played(entrant),
                *describe_effects(self.tournament, act),
            ]
            games = Pairing.objects.of(entrant)
            if not games.open().exists():
                needless = _("They have no game left to play, so they can go without withdrawing.")
                follows.insert(0, needless)
        title %= {"name": plain_name(entrant)}
        return self.show("admin/confirm", title, follows=follows, button=button, is_grave=True)

    def post(self, request: HttpRequest) -> HttpResponse:
        with self.locked():
            if request.POST.get("takes_entries") and not self.tournament.takes_entries:
                message = _("The tournament has started meanwhile, so this is now a withdrawal.")
                messages.warning(request, message)
                return redirect(request.path)
            entrant, reason = self.entrant, request.POST.get("reason")
            services.withdraw_entrant(player=self.player, entrant_id=entrant.pk, reason=reason)
        return self.done(_("%(name)s is out of the tournament.") % {"name": plain_name(entrant)})

    def _played(self, entrant: Entrant) -> str:
        attendance = leavers.attendance(self.tournament, entrant)
        played = _("Played %(played)d of %(total)d.") % attendance._asdict()
        if self.tournament.over_the_board:  # a game that the withdrawal makes void stays void
            played += " " + _("Enter any results still on paper first.")
        return played
