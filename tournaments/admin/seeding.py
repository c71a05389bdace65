"""Seeding the field: as on the list, at random, by rating, or dragged into order."""

from typing import Any

from django import forms
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation.forms import FreshForm
from tournaments import services
from tournaments.admin.page import TournamentPage
from tournaments.models import Entrant
from tournaments.services import SeedOrder, checks, seeding


class OrderForm(FreshForm, forms.Form):
    #: The entrants' ids, with spaces between them.
    order = forms.CharField(label=gettext_lazy("the list of entrants"), required=False)


class Seeds(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        checks.not_started(self.tournament)
        return self._show(self._form(None))

    def post(self, request: HttpRequest) -> HttpResponse:
        if "by" in request.POST:
            return self._order(request.POST["by"])
        with self.locked():
            checks.not_started(self.tournament)
            form = self._form(request.POST)
            if form.is_valid():
                id, ids = self.tournament.pk, form.cleaned_data["order"].split()
                services.set_seeds(player=self.player, tournament_id=id, entrant_ids=ids)
                return self.done(_("The order is saved."))
        return self._show(form)

    def _order(self, by: str) -> HttpResponse:
        if by not in list(SeedOrder):
            raise BadRequest
        services.order_seeds(player=self.player, tournament_id=self.tournament.pk, by=SeedOrder(by))
        if by == SeedOrder.LIST:
            return _seeded(self, _("The seeds follow the list."))
        return _seeded(self, _("The seeds follow the ratings."))

    def _form(self, data: Any) -> OrderForm:
        return OrderForm(data, initial={"order": _ids(self.snapshot.entrants)})

    def _show(self, form: OrderForm) -> HttpResponse:
        """A stale tab keeps the order that was made in it, with any newcomers at the end."""
        places = {id: at for at, id in enumerate((form["order"].value() or "").split())}
        field = sorted(self.snapshot.entrants, key=lambda e: places.get(str(e.pk), len(places)))
        ratings = seeding.ratings_in(self.tournament, field)
        rows = [(each, ratings.get(each.pk), str(each.pk) not in places) for each in field]
        shown = {"rows": rows, "order": _ids(field), "has_ratings": bool(ratings)}
        return self.show("admin/seeds", _("Seeds"), form=form, **shown)


class Shuffle(TournamentPage):
    def post(self, request: HttpRequest) -> HttpResponse:
        services.shuffle_seeds(player=self.player, tournament_id=self.tournament.pk)
        return _seeded(self, _("The seeds are drawn at random."))


def _ids(field: list[Entrant]) -> str:
    return " ".join(str(entrant.pk) for entrant in field)


def _seeded(page: TournamentPage, message: str) -> HttpResponse:
    messages.success(page.request, message)
    return redirect(page.url("seeds"))
