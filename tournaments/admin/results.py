"""One game's result: forfeiting it, correcting it, and undoing a correction."""

from functools import cached_property, partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from foundation.refusals import Refusal, wrong_state
from players.models import Player
from tournaments import services
from tournaments.admin import audit
from tournaments.admin.page import TournamentPage
from tournaments.admin.result_form import ResultForm, result_form
from tournaments.models import Pairing, Tournament
from tournaments.previews import describe_effects
from tournaments.pure.results import Result
from tournaments.services import checks
from tournaments.services.results import why_not_clear
from tournaments.wording import round_title, spell, versus


class _GamePage(TournamentPage):
    @cached_property
    def pairing(self) -> Pairing:
        found = self.tournament.pairings.filter(pk=self.kwargs["pairing_id"])
        if self.request.method == "POST" and not found:
            raise wrong_state(_("The pairings have changed meanwhile, and that game is gone."))
        return get_object_or_404(found)


class UndoCorrection(_GamePage):
    def get(self, request: HttpRequest) -> HttpResponse:
        pairing = self.pairing
        effects = describe_effects(self.tournament, partial(self._undo, pairing.version))
        now = spell(pairing.result) or _("not played yet")
        return self.show(
            "admin/confirm",
            _("Undo the correction?"),
            follows=[f"{versus(pairing)}: {now} → {spell(_replaced(pairing))}", *effects],
            button=_("Undo the correction"),
            carried=[("version", pairing.version)],
        )

    def post(self, request: HttpRequest) -> HttpResponse:
        if "back" in request.POST:
            return redirect(self.url("game", self.pairing.pk))
        seen = request.POST.get("version", "")
        self._undo(int(seen) if seen.isdecimal() and len(seen) < 10 else -1)
        return self.done(f"{versus(self.pairing)}: {spell(_replaced(self.pairing))}.")

    def _undo(self, version: int) -> Tournament:
        id = self.pairing.pk
        return services.undo_correction(player=self.player, pairing_id=id, version=version)


class OneResult(_GamePage):
    """The form, then what its result would lead to, and only then the change."""

    def get(self, request: HttpRequest) -> HttpResponse:
        checks.not_cancelled(self.tournament)
        return self._show(result_form(None, self.pairing, self.tournament.terms.game))

    def post(self, request: HttpRequest) -> HttpResponse:
        form = result_form(request.POST, self.pairing, self.tournament.terms.game)
        if not form.is_valid() or "back" in request.POST:
            return self._show(form)
        act = partial(record, form, self.player, request.POST.get("reason"))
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
            replaced=None if self.pairing.is_void else _replaced(self.pairing),
            form=form,
            pairing=self.pairing,
            # At a larger table, those who did come still need their result.
            only_forfeits=self.pairing.is_open
            and (len(self.pairing.seating) == 2 or not self.tournament.over_the_board),
            result=spell(self.pairing.result),
            may_clear=self.pairing.result and not why_not_clear(self.pairing),
            round_title=round_title(self.pairing.round, self.tournament),
            reason=self.request.POST.get("reason", ""),
            entries=audit.shown_entries(audit.with_people(self.pairing.audit.all()), self.snapshot),
        )

    def _ask(self, form: ResultForm, follows: list[str]) -> HttpResponse:
        earlier = self.pairing.result
        results = " → ".join(filter(None, [spell(earlier), _spell_new(form)]))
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


def _replaced(pairing: Pairing) -> Result | None:
    return Result.load(pairing.replaced_result) if pairing.replaced_result else None


def _spell_new(form: ResultForm) -> str:
    return spell(form.result) or _("not played yet")


def record(form: ResultForm, player: Player, reason: str | None = None) -> Tournament:
    pairing_id, version = form.pairing.pk, form.cleaned_data["version"]
    if form.result is None:
        return services.clear_result(
            player=player, pairing_id=pairing_id, reason=reason or "", version=version
        )
    return services.record_result(
        player=player,
        pairing_id=pairing_id,
        points=form.result.points,
        absent_seats=form.result.absent,
        reason=reason,
        version=version,
    )
