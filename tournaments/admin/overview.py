"""A tournament's one page: its state, the next thing to do, and its tables."""

from dataclasses import replace
from functools import cached_property
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from foundation.origins import shared_origin
from foundation.text import isolate, searchable
from stolik import Level
from tournaments import clubs, decks, reading
from tournaments.admin import crosstables, displays, outline
from tournaments.admin.brackets import shown_bracket
from tournaments.admin.next_step import next_step, redraw_offer
from tournaments.admin.page import STATUS_TONES, TournamentPage
from tournaments.admin.paging import Part
from tournaments.admin.setup_form import describe_clock, describe_deck
from tournaments.admin.swiss import rounds_to_excuse
from tournaments.admin.undoing import may_reopen
from tournaments.models import OPEN, Entrant, PairingStatus, Round, TournamentStatus
from tournaments.models.entrant import SHOWN_NAME_LENGTH
from tournaments.services import rounds
from tournaments.wording import entrant_name, round_title

#: A smaller field needs no search.
_SMALLEST_SEARCHED = 17
#: A larger crosstable is left to its own page.
_LARGEST_CROSSTABLE = 32


class Overview(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        tournament, field = self.tournament, self.snapshot.entrants
        unbegun = rounds.unbegun(tournament)
        public = urlsplit(shared_origin(request) + tournament.get_absolute_url())
        return self.show(
            "admin/overview",
            isolate(tournament.name),
            tone=STATUS_TONES[TournamentStatus(tournament.status)],
            clock=describe_clock(tournament.terms.clock),
            public_url=public.geturl(),
            projector_url=public._replace(query="projector").geturl(),
            facts=outline.facts(tournament),
            step=next_step(self.snapshot),
            unbegun=unbegun,
            offer=redraw_offer(self.snapshot, unbegun),
            search=self._search,
            has_search=self._search or len(field) >= _SMALLEST_SEARCHED,
            entrants=field,
            listed=Part(request, "entrants", [each for each in field if self._finds(each)]),
            has_room=self.snapshot.has_room_for_latecomer,
            may_reopen=may_reopen(tournament),
            may_excuse=bool(rounds_to_excuse(tournament, len(field))),
            # Nobody cancelled one that ended when its last entrant left.
            may_reinstate=not tournament.is_cancelled or all(each.withdrawal for each in field),
            switched_off=reading.switched_off_entrants().filter(tournament=tournament),
            deck=describe_deck(decks.copy_in(tournament)),
            bot_levels=zip(Level, (_("Easy"), _("Medium"), _("Hard")), strict=True),
            **(self._tables() if tournament.started_at else {}),
        )

    def _tables(self) -> dict[str, Any]:
        snapshot = self.snapshot
        asked = self.request.GET.get("round")
        chosen = next((round for round in snapshot.rounds if str(round.number) == asked), None)
        statuses = set(self.tournament.pairings.values_list("round", "status").distinct())
        unfinished = {round_id for round_id, status in statuses if status in OPEN}
        counting = {round_id for round_id, status in statuses if status != PairingStatus.VOID}
        void = {round_id for round_id, _status in statuses} - counting
        last = max(snapshot.rounds, key=lambda r: (r.pk not in void, r.number), default=None)
        shown = chosen or snapshot.current_round or last
        is_small = len(snapshot.entrants) <= _LARGEST_CROSSTABLE
        return {
            **(self._round(shown) if shown else {}),
            "rounds": [
                (each, round_title(each, self.tournament), each.pk in unfinished, each.pk in void)
                for each in snapshot.rounds
            ],
            "bracket": shown_bracket(snapshot),
            **self._standings(),
            "club": self.club,
            "clubs": clubs.clubs_of(snapshot.entrants),
            "has_forfeits": snapshot.ranking.tally.has_forfeits,
            "playoffs": displays.shown_playoffs(snapshot),
            "crosstable": crosstables.shown_crosstable(snapshot) if is_small else None,
        }

    def _round(self, round: Round) -> dict[str, Any]:
        (shown,) = displays.shown_rounds(self.snapshot, [round])
        games = [game for game in shown.pairings if self._finds(*game.entrants)]
        part = Part(self.request, "rounds", games)
        return {"round": replace(shown, pairings=part.rows), "whole_round": shown, "games": part}

    def _standings(self) -> dict[str, Any]:
        whole, *groups = displays.shown_tables(self.snapshot, self.club)
        if self._search:
            rows = displays.shown_standings(self.snapshot, self.club)
            whole = displays.ShownTable(None, [row for row in rows if self._finds(row[0].entrant)])
            groups = []
        part = Part(self.request, "standings", whole.rows)
        return {"tables": [replace(whole, rows=part.rows), *groups], "places": part}

    @cached_property
    def _search(self) -> str:
        return self.request.GET.get("q", "").strip()[:SHOWN_NAME_LENGTH]

    @cached_property
    def _found(self) -> set[Entrant]:
        words = searchable(self._search).split()
        return {
            entrant
            for entrant in self.snapshot.entrants
            if all(word in searchable(f"{entrant_name(entrant)} {entrant.club}") for word in words)
        }

    def _finds(self, *entrants: Entrant) -> bool:
        return not self._found.isdisjoint(entrants)
