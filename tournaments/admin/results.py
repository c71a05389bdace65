"""Entering a whole round's results, and forfeiting or correcting one game."""

from functools import cached_property, partial

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from foundation.refusals import Refusal, wrong_state
from players.models import Player
from tournaments import services
from tournaments.admin import audit, displays
from tournaments.admin.dry_run import describe_effects
from tournaments.admin.page import TournamentPage
from tournaments.admin.result_form import ResultForm
from tournaments.models import Pairing, Tournament
from tournaments.services import checks
from tournaments.services.results import why_not_clear
from tournaments.wording import round_title, spell, versus


class RoundResults(TournamentPage):
    """Saves every result that is filled in, or none of them."""

    @cached_property
    def round(self) -> displays.ShownRound:
        round = get_object_or_404(self.tournament.rounds, number=self.kwargs["number"])
        return displays.shown_rounds(self.snapshot, [round])[0]

    def get(self, request: HttpRequest) -> HttpResponse:
        checks.not_cancelled(self.tournament)
        if not self.tournament.over_the_board:
            raise wrong_state(
                _("An online game gets its points from its match. It can be forfeited.")
            )
        return self._show([])

    def post(self, request: HttpRequest) -> HttpResponse:
        game = self.tournament.terms.game
        sent = (each for each in self.round.pairings if f"{each.pk}-version" in request.POST)
        forms = [ResultForm(request.POST, pairing, game) for pairing in sent]
        with transaction.atomic():
            saved = sum(self._save(form) for form in forms)
            has_failed = any(form.errors for form in forms)
            transaction.set_rollback(has_failed)
        if has_failed:
            messages.error(request, _("Nothing is saved yet. See the games marked below."))
            return self._show(forms)
        if not saved:
            messages.warning(request, _("No result was filled in. Pick a winner first."))
            return redirect(request.path)
        message = ngettext("%(count)d result saved.", "%(count)d results saved.", saved)
        return self.done(message % {"count": saved})

    def _save(self, form: ResultForm) -> bool:
        if not (form.is_valid() and form.result):
            return False
        try:
            _record(form, self.player)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        return True

    def _show(self, forms: list[ResultForm]) -> HttpResponse:
        game, sent = self.tournament.terms.game, {form.pairing: form for form in forms}
        for form in forms:
            form.catch_up()
        games = [
            (each, sent.get(each) or ResultForm(None, each, game)) for each in self.round.pairings
        ]
        return self.show(
            "admin/round",
            self.round.title,
            round=self.round,
            games=games,
            has_prizes=bool(game.prizes),
            has_next=self.round.number < len(self.snapshot.rounds),
        )


class OneResult(TournamentPage):
    """The form, then what its result would lead to, and only then the change."""

    @cached_property
    def pairing(self) -> Pairing:
        return get_object_or_404(self.tournament.pairings, pk=self.kwargs["pairing_id"])

    def get(self, request: HttpRequest) -> HttpResponse:
        checks.not_cancelled(self.tournament)
        return self._show(ResultForm(None, self.pairing, self.tournament.terms.game))

    def post(self, request: HttpRequest) -> HttpResponse:
        form = ResultForm(request.POST, self.pairing, self.tournament.terms.game)
        if not form.is_valid() or "back" in request.POST:
            return self._show(form)
        act = partial(_record, form, self.player, request.POST.get("reason"))
        is_confirmed = "confirmed" in request.POST
        try:
            # Once confirmed, the result that stands is the one that another tab has just saved.
            is_old = form.result == self.pairing.result and not is_confirmed
            if is_old or not (form.result or form.clears):
                raise wrong_state(_("Choose the new result."))
            if not is_confirmed:
                return self._ask(form, describe_effects(self.tournament, act))
            act()
        except Refusal as refusal:
            form.add_error(None, refusal.message)
            return self._show(form)
        return self.done(f"{versus(self.pairing)}: {_spell_new(form)}.")

    def _show(self, form: ResultForm) -> HttpResponse:
        form.catch_up()
        return self.show(
            "admin/game",
            _("Correct a result") if self.pairing.result else _("Forfeit a game"),
            form=form,
            pairing=self.pairing,
            result=spell(self.pairing.result),
            may_clear=self.pairing.result and not why_not_clear(self.pairing),
            round_title=round_title(self.pairing.round, self.tournament),
            reason=self.request.POST.get("reason", ""),
            entries=audit.shown_entries(audit.with_people(self.pairing.audit.all()), self.snapshot),
        )

    def _ask(self, form: ResultForm, follows: list[str]) -> HttpResponse:
        earlier = self.pairing.result
        results = " → ".join(filter(None, [spell(earlier), _spell_new(form)]))
        if self.pairing.is_open and self.pairing.match_id:
            follows.insert(0, _("The match that is in play ends at once."))
        return self.show(
            "admin/confirm",
            _("Correct this result?") if earlier else _("Record this result?"),
            follows=[f"{versus(self.pairing)}: {results}", *follows],
            button=_("Correct") if earlier else _("Record"),
            carried=[
                (name, value)
                for name, values in self.request.POST.lists()
                for value in values
                if name != "csrfmiddlewaretoken"
            ],
        )


def _spell_new(form: ResultForm) -> str:
    return spell(form.result) or _("not played yet")


def _record(form: ResultForm, player: Player, reason: str | None = None) -> Tournament:
    pairing_id, version = form.pairing.pk, form.cleaned_data["version"]
    if form.result is None:
        return services.clear_result(
            player=player, pairing_id=pairing_id, reason=reason or "", version=version
        )
    return services.record_result(
        player=player,
        pairing_id=pairing_id,
        points=None if form.result.forfeit else form.result.points,
        forfeit=form.result.forfeit,
        reason=reason,
        version=version,
    )
