"""Changing a Swiss by hand: excusing, swapping and drawing again. Each says what will follow."""

import hashlib
from functools import cached_property, partial

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from foundation.alphabet import alphabetical
from foundation.refusals import Refusal, wrong_state
from tournaments import services
from tournaments.admin import displays
from tournaments.admin.page import TournamentPage
from tournaments.models import Tournament
from tournaments.previews import describe_effects
from tournaments.services import checks, rounds
from tournaments.wording import plain_name


def rounds_to_excuse(tournament: Tournament, entrants: int) -> range:
    """Those that have not begun."""
    if not tournament.is_swiss or tournament.is_over or tournament.regular_games_are_over:
        return range(0)
    unbegun = rounds.unbegun(tournament)
    first = unbegun.number if unbegun else rounds.drawn(tournament) + 1
    return range(first, tournament.plan.rounds_for(entrants) + 1)


class Excuse(TournamentPage):
    """Only what was ticked or unticked changes, so a stale tab undoes nothing."""

    def get(self, request: HttpRequest) -> HttpResponse:
        checks.not_over(self.tournament)
        excused = set(self.entrant.excused_rounds)
        return self._show(excused, was=excused)

    def post(self, request: HttpRequest) -> HttpResponse:
        ticked, was = self._numbers("round"), self._numbers("was")
        if "back" in request.POST:
            return self._show(ticked, was)
        act, name = partial(self._excuse, ticked, was), {"name": plain_name(self.entrant)}
        try:
            if ticked == was:
                raise wrong_state(_("Tick or untick a round first."))
            if "confirmed" in request.POST:
                act()
                return self.done(_("%(name)s: the excused rounds are saved.") % name)
            follows = describe_effects(self.tournament, act)
        except Refusal as refusal:
            return self._show(ticked, was, problem=refusal.message)
        carried = [*(("round", n) for n in ticked), *(("was", n) for n in was)]
        return self.show(
            "admin/confirm", self._title(), follows=follows, button=_("Save"), carried=carried
        )

    @transaction.atomic
    def _excuse(self, ticked: set[int], was: set[int]) -> Tournament:
        excuse = partial(services.excuse_entrant, player=self.player, entrant_id=self.entrant.pk)
        # The round that is drawn comes last, so that it is drawn again only once all is known.
        for number in sorted(ticked ^ was, reverse=True):
            changed = excuse(round=number, is_excused=number in ticked)
        return changed

    def _numbers(self, name: str) -> set[int]:
        sent = self.request.POST.getlist(name)
        return {int(each) for each in sent if each.isdecimal() and len(each) < 4}

    def _title(self) -> str:
        return _("Excuse %(name)s") % {"name": plain_name(self.entrant)}

    def _show(self, ticked: set[int], was: set[int], problem: str = "") -> HttpResponse:
        numbers = rounds_to_excuse(self.tournament, len(self.snapshot.entrants))
        if not numbers:
            raise wrong_state(_("No Swiss round is left that has not begun."))
        rows = [(number, number in ticked, number in was) for number in numbers]
        return self.show("admin/excuse", self._title(), rows=rows, problem=problem)


class Redraw(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        follows = describe_effects(self.tournament, self._redraw)
        follows.insert(1, _("It follows the table and the entrants as they are now."))
        title, button = _("Draw round %(number)d again?") % self.kwargs, _("Draw again")
        return self.show("admin/confirm", title, follows=follows, button=button)

    def post(self, request: HttpRequest) -> HttpResponse:
        self._redraw()
        return self.done(_("Round %(number)d has been drawn again.") % self.kwargs)

    def _redraw(self) -> Tournament:
        id, number = self.tournament.pk, self.kwargs["number"]
        return services.redraw_round(player=self.player, tournament_id=id, round=number)


class Swap(TournamentPage):
    """It is made only as it was previewed, or a second tab would swap the two back."""

    def get(self, request: HttpRequest) -> HttpResponse:
        return self._show()

    def post(self, request: HttpRequest) -> HttpResponse:
        if "back" in request.POST:
            return self._show()
        try:
            with transaction.atomic():
                with self.locked():
                    follows = describe_effects(self.tournament, self._swap)
                digest = hashlib.sha256("".join(follows).encode()).hexdigest()[:16]
                if request.POST.get("agreed") == digest:
                    self._swap()
                    return self.done(_("The two have changed places."))
        except Refusal as refusal:
            return self._show(problem=refusal.message)
        is_stale = "confirmed" in request.POST
        return self.show(
            "admin/confirm",
            self._title(),
            follows=follows,
            problem=_("The round has changed meanwhile. Check this again.") if is_stale else "",
            agreed=digest,
            button=_("Swap"),
            carried=[("entrant", id) for id in self._ids],
        )

    @cached_property
    def _ids(self) -> list[str]:
        return self.request.POST.getlist("entrant")

    def _swap(self) -> Tournament:
        return services.swap_entrants(
            player=self.player,
            tournament_id=self.tournament.pk,
            round=self.kwargs["number"],
            entrant_ids=self._ids,
        )

    def _title(self) -> str:
        return _("Swap two entrants in round %(number)d") % {"number": self.kwargs["number"]}

    def _show(self, problem: str = "") -> HttpResponse:
        round = rounds.unbegun(self.tournament)
        if not round or round.number != self.kwargs["number"]:
            raise wrong_state(_("Only a Swiss round that has not begun can be changed by hand."))
        (shown,) = displays.shown_rounds(self.snapshot, [round])
        places = dict.fromkeys(shown.resting, _("resting"))
        for game in shown.pairings:
            places |= dict.fromkeys(game.entrants, _("table %(number)d") % {"number": game.table})
        options = [
            (str(entrant.pk), f"{plain_name(entrant)}: {places[entrant]}")
            for entrant in sorted(places, key=lambda entrant: alphabetical(entrant.name))
        ]
        labels = (_("This entrant"), _("changes places with"))
        fields = zip(labels, [*self._ids, "", ""], strict=False)
        return self.show(
            "admin/swap", self._title(), fields=fields, options=options, problem=problem
        )
