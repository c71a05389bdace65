"""What leaves the admin: pages to print, and CSV files."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from foundation.refusals import wrong_state
from tournaments import exports
from tournaments.admin import displays
from tournaments.admin.brackets import shown_bracket
from tournaments.admin.page import TournamentPage
from tournaments.admin.score_slips import slips_for
from tournaments.snapshots import Snapshot


class Print(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        match self.kwargs["paper"]:
            case "pairings":
                return self.show("print/pairings", _("Pairings"), rounds=self._rounds())
            case "slips":
                slips = slips_for(request, self.tournament, self._rounds())
                return self.show("print/slips", _("Score slips"), **slips)
            case "table":
                return self.show(
                    "print/table",
                    _("Final table") if self.tournament.winner else _("Standings"),
                    standings=displays.shown_standings(self.snapshot, self.club),
                    club=self.club,
                    has_forfeits=self.snapshot.ranking.tally.has_forfeits,
                    playoffs=[
                        p for p in displays.shown_playoffs(self.snapshot) if not p["is_void"]
                    ],
                )
            case "crosstable":
                crosstable = displays.shown_crosstable(self.snapshot)
                return self.show("print/crosstable", _("Crosstable"), crosstable=crosstable)
            case "bracket":
                if not (bracket := shown_bracket(self.snapshot)):
                    raise wrong_state(_("No bracket has been drawn."))
                return self.show("print/bracket", _("Bracket"), bracket=bracket)
        raise Http404

    def _rounds(self) -> list[displays.ShownRound]:
        """The one that is asked for, or else all that count."""
        asked = self.request.GET.get("round")
        rounds = [round for round in self.snapshot.rounds if asked in (None, str(round.number))]
        return [
            round for round in displays.shown_rounds(self.snapshot, rounds) if not round.is_void
        ]


class Export(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        table = self.kwargs["table"]
        writers: dict[str, Callable[[Snapshot], bytes]] = {
            "standings": partial(exports.standings_csv, club=self.club),
            "results": exports.results_csv,
        }
        if table not in writers:
            raise Http404
        title = _("Standings") if table == "standings" else _("Results")
        title += f" {self.club}" if self.club and table == "standings" else ""
        name = f"{slugify(f'{self.tournament.name} {title}', allow_unicode=True)}.csv"
        return HttpResponse(
            writers[table](self.snapshot),
            content_type="text/csv; charset=utf-8",
            headers={"Content-Disposition": content_disposition_header(True, name)},
        )
