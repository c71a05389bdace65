"""A tournament's helpers: the organiser adds and removes them, and a helper can step down."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation.origins import shared_origin
from foundation.refusals import Refusal
from games.wording import plain_player_name
from tournaments import services
from tournaments.admin.page import TournamentPage
from tournaments.organisers import has_tournament_pages, open_in_admin


class HelperForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("The name of the helper's account"),
        help_text=gettext_lazy("Someone who has no account can sign up on the main page."),
        widget=forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "none"}),
    )


class Helpers(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        return self._show(HelperForm())

    def post(self, request: HttpRequest) -> HttpResponse:
        if "remove" in request.POST:
            return self._remove(request.POST["remove"])
        form = HelperForm(request.POST)
        if form.is_valid():
            try:
                id, name = self.tournament.pk, form.cleaned_data["name"]
                services.add_helper(player=self.player, tournament_id=id, name=name)
                messages.success(request, _("The helper is added. Send them the link below."))
                return redirect(request.path)
            except Refusal as refusal:
                form.add_error("name", refusal.message)
        return self._show(form)

    def _remove(self, player_id: str) -> HttpResponse:
        id, request = self.tournament.pk, self.request
        services.remove_helper(player=self.player, tournament_id=id, player_id=player_id)
        if open_in_admin(self.player).filter(pk=id).exists():
            messages.success(request, _("The helper is removed."))
            return redirect(request.path)
        if not has_tournament_pages(self.player):
            return redirect("/")
        messages.success(request, _("You no longer help with that tournament."))
        return redirect("admin:index")

    def _show(self, form: HelperForm) -> HttpResponse:
        helpers = [each.player for each in self.tournament.helpers.select_related("player")]
        return self.show(
            "admin/helpers",
            _("Helpers"),
            form=form,
            helpers=[(helper, plain_player_name(helper)) for helper in helpers],
            link=shared_origin(self.request) + self.url("change"),
        )
