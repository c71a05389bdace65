"""Starting, cancelling and withdrawing. Each first says what will follow."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from foundation.alphabet import alphabetical
from foundation.refusals import ErrorCode, Refusal
from tournaments import reading, services
from tournaments.admin.outline import format_name, outline
from tournaments.admin.page import TournamentPage
from tournaments.admin.setup_form import SetupForm
from tournaments.models import Entrant, Pairing, PairingStatus, Tournament
from tournaments.plan_checks import FITTED_SETTINGS
from tournaments.previews import describe_effects
from tournaments.services import checks, leavers
from tournaments.wording import entrant_name, listed, plain_name, shortened


class Start(TournamentPage):
    """Settings that the field cannot play give way to the nearest, if their owner agrees."""

    def get(self, request: HttpRequest) -> HttpResponse:
        tournament, entrants = self.tournament, len(self.snapshot.entrants)
        misfit, nearest = self._misfit(), self._nearest()
        changes = [
            f"{SetupForm.base_fields[name].label}: {getattr(tournament, name)} → {value or '–'}"
            for name, value in nearest.items()
        ]
        vars(tournament).update(nearest)  # only to describe them
        follows = [
            *changes,
            _("Format: %(format)s.") % {"format": format_name(tournament)},
            *outline(tournament.plan, entrants),
        ]
        if not tournament.over_the_board:
            follows.append(_("The first games begin at once, and so do their clocks."))
        if absent := reading.switched_off_entrants().filter(tournament=tournament):
            message = _("These cannot play, as their accounts are switched off: %(names)s.")
            follows.append(message % {"names": listed(absent)})
        follows.append(
            _("The rules are fixed. Until a game has a result or a move, you can reopen entries.")
        )
        is_owner = tournament.is_owned_by(self.player)
        return self.show(
            "admin/confirm",
            _("Start the tournament?"),
            follows=follows,
            problem=misfit,
            agreed=_agreement(nearest),
            button=_("Start with the nearest settings") if misfit else _("Start"),
            aside=is_owner and (_("Change the settings"), self.url("settings")),
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        id = self.tournament.pk
        with transaction.atomic():
            with self.locked():
                nearest = self._nearest() if self._misfit() else {}
            if request.POST.get("agreed", "") != _agreement(nearest):
                messages.warning(request, _("The entrants or the settings have changed meanwhile."))
                return redirect(request.path)
            if nearest:
                services.change_tournament(player=self.player, tournament_id=id, changes=nearest)
            services.start_tournament(player=self.player, tournament_id=id)
        return self.done(_("The tournament has started."))

    def _misfit(self) -> str | None:
        """It raises what other settings would not mend, and what a helper cannot."""
        try:
            checks.can_start(self.tournament)
        except Refusal as refusal:
            if refusal.code != ErrorCode.INVALID_INPUT or not self.tournament.is_owned_by(
                self.player
            ):
                raise
            return refusal.message
        return None

    def _nearest(self) -> dict[str, int | None]:
        plan = self.tournament.plan
        asked, fitted = vars(plan), vars(plan.fitted(self.tournament.entrants.count()))
        return {name: fitted[name] for name in FITTED_SETTINGS if fitted[name] != asked[name]}


def _agreement(settings: dict[str, int | None]) -> str:
    return " ".join(f"{name}={value}" for name, value in settings.items())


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


class _Withdrawing(TournamentPage):
    def ask(self, title: str, follows: list[str], **context: Any) -> HttpResponse:
        if self.tournament.takes_entries:
            button = _("Remove")
        else:
            button = _("Withdraw")
            follows.append(_("You can reinstate them, as far as nothing is played meanwhile."))
        return self.show(
            "admin/confirm", title, follows=follows, button=button, is_grave=True, **context
        )

    def has_started_meanwhile(self) -> bool:
        if self.request.POST.get("takes_entries") and not self.tournament.takes_entries:
            message = _("The tournament has started meanwhile, so this is now a withdrawal.")
            messages.warning(self.request, message)
            return True
        return False


class Withdraw(_Withdrawing):
    def get(self, request: HttpRequest) -> HttpResponse:
        entrant, name = self.entrant, {"name": plain_name(self.entrant)}
        if self.tournament.takes_entries:
            follows = [_("They are taken off the list, and those below move up a seed.")]
            return self.ask(_("Remove %(name)s?") % name, follows)
        if entrant.withdrawal:
            return self.done(_("%(name)s is out of the tournament.") % name)
        act = partial(services.withdraw_entrant, player=self.player, entrant_id=entrant.pk)
        follows = [*self._so_far(entrant), *describe_effects(self.tournament, act)]
        together = f"{self.url('withdraw_several')}?entrant={entrant.pk}"
        aside = _("Is anyone else leaving? Withdraw them together"), together
        return self.ask(_("Withdraw %(name)s?") % name, follows, aside=aside)

    def post(self, request: HttpRequest) -> HttpResponse:
        with self.locked():
            if self.has_started_meanwhile():
                return redirect(request.path)
            entrant, reason = self.entrant, request.POST.get("reason")
            services.withdraw_entrant(player=self.player, entrant_id=entrant.pk, reason=reason)
        return self.done(_("%(name)s is out of the tournament.") % {"name": plain_name(entrant)})

    def _so_far(self, entrant: Entrant) -> list[str]:
        tournament, sentences = self.tournament, []
        attendance = leavers.attendance(tournament, entrant)
        is_one_table = not (tournament.finalists or tournament.is_in_knockout)
        has_games = Pairing.objects.of(entrant).open().exists()
        if is_one_table and attendance.is_complete and not has_games:
            sentences.append(
                _("They have no game left to play, so they can go without withdrawing.")
            )
        elif tournament.is_swiss and not attendance.is_complete:
            sentences.append(_("If they will be back, excuse them from some rounds instead."))
        played = []
        if not (tournament.is_swiss or tournament.is_in_knockout):  # only there does half matter
            played.append(_("Played %(played)d of %(total)d.") % attendance._asdict())
        if tournament.over_the_board and has_games:
            played.append(_("Enter any results still on paper first."))
        return [*sentences, " ".join(played)] if played else sentences


class WithdrawSeveral(_Withdrawing):
    """The list to tick, then what would follow, and only then the change."""

    def get(self, request: HttpRequest) -> HttpResponse:
        checks.not_over(self.tournament)
        return self._show(request.GET.getlist("entrant"))

    def post(self, request: HttpRequest) -> HttpResponse:
        ids = request.POST.getlist("entrant")
        if "back" in request.POST:
            return self._show(ids)
        try:
            leaving = checks.entrants_of(self.tournament, ids)
            if "confirmed" in request.POST:
                with self.locked():
                    if not self.has_started_meanwhile():
                        self._withdraw(ids)
                        message = _("Out of the tournament: %(names)s.")
                        return self.done(message % {"names": shortened(leaving)})
            follows = describe_effects(self.tournament, partial(self._withdraw, ids))
        except Refusal as refusal:
            return self._show(ids, problem=refusal.message)
        if not self.tournament.takes_entries and self.tournament.over_the_board:
            follows.insert(0, _("Enter any results still on paper first."))
        carried = [("entrant", id) for id in ids]
        return self.ask(self._title(), follows, carried=carried)

    def _withdraw(self, ids: Sequence[str]) -> Tournament:
        reason = self.request.POST.get("reason")
        return services.withdraw_entrants(player=self.player, entrant_ids=ids, reason=reason)

    def _title(self) -> str:
        return _("Remove several") if self.tournament.takes_entries else _("Withdraw several")

    def _show(self, ticked: Sequence[str], problem: str = "") -> HttpResponse:
        chosen, field = set(ticked), self.snapshot.entrants
        rows = [(each, str(each.pk) in chosen) for each in field if not each.withdrawal]
        rows.sort(key=lambda row: alphabetical(entrant_name(row[0])))
        return self.show("admin/withdraw", self._title(), rows=rows, problem=problem)
