"""Entering a whole round's results, a page of tables at a time."""

from functools import cached_property

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from foundation.refusals import Refusal, wrong_state
from tournaments.admin import displays
from tournaments.admin.page import TournamentPage
from tournaments.admin.result_form import ResultForm, result_form
from tournaments.admin.results import record
from tournaments.services import checks

TABLES_ON_A_PAGE = 64


class RoundResults(TournamentPage):
    """Saves every result that is filled in, or none of them."""

    @cached_property
    def round(self) -> displays.ShownRound:
        found = self.tournament.rounds.filter(number=self.kwargs["number"])
        if self.request.method == "POST" and not found:
            raise wrong_state(_("That round has been taken back meanwhile, so nothing is saved."))
        return displays.shown_rounds(self.snapshot, [get_object_or_404(found)])[0]

    def get(self, request: HttpRequest) -> HttpResponse:
        checks.not_cancelled(self.tournament)
        if not self.tournament.over_the_board:
            raise wrong_state(
                _("An online game gets its points from its match. It can be forfeited.")
            )
        return self._show([])

    def post(self, request: HttpRequest) -> HttpResponse:
        game, pairings = self.tournament.terms.game, self.round.pairings
        sent = (each for each in pairings if f"{each.pk}-version" in request.POST)
        forms = [result_form(request.POST, pairing, game) for pairing in sent]
        if _filled_in(request.POST) - {form.prefix for form in forms}:
            message = _(
                "Nothing is saved yet: the pairings have changed meanwhile, and a game that you "
                "filled in is gone. Check the tables below."
            )
            messages.error(request, message)
            return self._show(forms)
        with transaction.atomic():
            saved = sum(self._save(form) for form in forms)
            has_failed = any(form.errors for form in forms)
            transaction.set_rollback(has_failed)
        if has_failed:
            messages.error(request, _("Nothing is saved yet. See the games marked below."))
            return self._show(forms)
        if not saved:
            messages.warning(request, _("No result was filled in. Pick a winner first."))
            return redirect(request.get_full_path())
        message = ngettext("%(count)d result saved.", "%(count)d results saved.", saved)
        if len(pairings) > TABLES_ON_A_PAGE and saved < len(self.round.open_pairings):
            messages.success(request, message % {"count": saved})
            return redirect(request.get_full_path())
        return self.done(message % {"count": saved})

    def _save(self, form: ResultForm) -> bool:
        if not (form.is_valid() and form.result):
            return False
        try:
            record(form, self.player)
        except Refusal as refusal:
            form.add_error(None, refusal.message)
        return True

    def _show(self, sent_forms: list[ResultForm]) -> HttpResponse:
        game, sent = self.tournament.terms.game, {form.pairing: form for form in sent_forms}
        for form in sent_forms:
            form.catch_up()
        pages = Paginator(self.round.pairings, TABLES_ON_A_PAGE)
        shown = pages.get_page(self.request.GET.get("page"))
        games = [(each, sent.get(each) or result_form(None, each, game)) for each in shown]
        hints = dict.fromkeys(form.hint for pairing, form in games if pairing.is_open)
        return self.show(
            "admin/round",
            self.round.title,
            round=self.round,
            games=games,
            has_open=bool(hints),
            hint=" ".join(hints),
            pages=[
                {
                    "number": page.number,
                    "first": page[0].table,
                    "last": page[-1].table,
                    "is_shown": page.number == shown.number,
                    "is_over": not any(pairing.is_open for pairing in page),
                }
                for page in pages
                if page
            ],
            has_next=self.round.number < len(self.snapshot.rounds),
        )


def _filled_in(data: QueryDict) -> set[str]:
    """The prefixes of the games for which something was picked or typed."""
    fields = (name.rpartition("-") for name, value in data.items() if value)
    return {prefix for prefix, _dash, field in fields if prefix and field != "version"}
