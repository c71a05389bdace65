"""A tournament's one page: its state, the next thing to do, and its tables."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from foundation.text import isolate
from stolik import Level
from tournaments import clubs, decks, reading
from tournaments.admin import crosstables, displays
from tournaments.admin.page import STATUS_TONES, TournamentPage
from tournaments.admin.setup_form import describe_clock, describe_deck
from tournaments.models import OPEN, PairingStatus, Round, TournamentStatus
from tournaments.pure.schedule import FIELD_SIZES
from tournaments.wording import plain_name, round_title

#: A larger crosstable is left to its own page.
_LARGEST_CROSSTABLE = 32


@dataclass(frozen=True)
class Step:
    """What to do next. The first of the links is the main one."""

    heading: str
    advice: str
    links: tuple[tuple[str, str], ...] = ()


class Overview(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        tournament = self.tournament
        return self.show(
            "admin/overview",
            isolate(tournament.name),
            tone=STATUS_TONES[TournamentStatus(tournament.status)],
            clock=describe_clock(tournament.terms.clock),
            public_url=request.build_absolute_uri(tournament.get_absolute_url()),
            step=self._next_step(),
            entrants=self.snapshot.entrants,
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
        last = max(snapshot.rounds, key=lambda round: (round.pk in counting, round.number))
        is_small = len(snapshot.entrants) <= _LARGEST_CROSSTABLE
        return {
            "round": displays.shown_rounds(snapshot, [chosen or snapshot.current_round or last])[0],
            "rounds": [
                (round, round.pk in unfinished, round.pk in counting) for round in snapshot.rounds
            ],
            "standings": displays.shown_standings(snapshot, self.club),
            "club": self.club,
            "clubs": clubs.clubs_of(snapshot.entrants),
            "has_forfeits": snapshot.ranking.tally.has_forfeits,
            "playoffs": displays.shown_playoffs(snapshot),
            "crosstable": crosstables.shown_crosstable(snapshot) if is_small else None,
        }

    def _next_step(self) -> Step:
        tournament = self.tournament
        if tournament.takes_entries:
            return self._before_the_start()
        if tournament.winner:
            return Step(
                _("The winner is %(name)s") % {"name": plain_name(tournament.winner)},
                _("If a result turns out to be wrong, correct it, and the table will follow."),
                ((_("Print the final table"), self.url("print", "table")),),
            )
        if (round := self.snapshot.current_round) and tournament.over_the_board:
            return self._enter_results(round)
        if tournament.is_cancelled:
            return Step(_("Cancelled"), _("Its results are kept, and can no longer change."))
        left = tournament.pairings.open().count()
        return Step(
            _("Nothing to do: it runs by itself"),
            ngettext("%(count)d game is left.", "%(count)d games are left.", left)
            % {"count": left},
            ((_("Watch it live"), tournament.get_absolute_url()),),
        )

    def _before_the_start(self) -> Step:
        entered = len(self.snapshot.entrants)
        if entered in FIELD_SIZES:
            return Step(
                _("Start when everyone is in"),
                _("Starting closes the list and draws the pairings."),
                ((_("Start the tournament"), self.url("start")),),
            )
        if self.tournament.over_the_board:
            return Step(
                _("Add the entrants"),
                _("Type or paste their names, or upload a list from Excel."),
                ((_("Add entrants"), self.url("import")),),
            )
        advice = _("Send them the link below, where they join for themselves. Bots can play too.")
        return Step(_("Invite the players"), advice)

    def _enter_results(self, round: Round) -> Step:
        advice = (
            _("Some entrants are level on points, so they play off for their places.")
            if round.playoff_stage
            else _("Results can come in any order, and need not all come at once.")
        )
        return Step(
            round_title(round, self.tournament),
            advice,
            (
                (_("Enter results"), self.url("round", round.number)),
                (_("Print pairings"), f"{self.url('print', 'pairings')}?round={round.number}"),
                (_("Print score slips"), f"{self.url('print', 'slips')}?round={round.number}"),
            ),
        )
