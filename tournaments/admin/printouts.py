"""What leaves the admin: pages to print, and CSV files."""

from collections.abc import Callable
from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from foundation.refusals import wrong_state
from tournaments import clubs, exports
from tournaments.admin import crosstables, displays
from tournaments.admin.brackets import shown_bracket
from tournaments.admin.diplomas import USUAL_PLACES, diplomas
from tournaments.admin.page import TournamentPage
from tournaments.admin.score_slips import slips_for
from tournaments.by_name import by_name
from tournaments.models import TournamentFormat
from tournaments.pure.plans import MOST_ENTRANTS
from tournaments.setups import check_range
from tournaments.snapshots import Snapshot
from tournaments.wording import round_title

_SEATS_ACROSS_AN_UPRIGHT_PAGE = 16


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
                    tables=displays.shown_tables(self.snapshot, self.club),
                    club=self.club,
                    has_forfeits=self.snapshot.ranking.tally.has_forfeits,
                    playoffs=[
                        p for p in displays.shown_playoffs(self.snapshot) if not p["is_void"]
                    ],
                )
            case "crosstable":
                return self._crosstable()
            case "bracket":
                if not (bracket := shown_bracket(self.snapshot)):
                    raise wrong_state(_("No bracket has been drawn."))
                return self.show("print/bracket", _("Bracket"), bracket=bracket)
            case "by-name":
                return self._by_name()
            case "diplomas":
                return self._diplomas()
        raise Http404

    def _crosstable(self) -> HttpResponse:
        if self.tournament.format == TournamentFormat.KNOCKOUT:
            raise wrong_state(_("A knock-out has no crosstable. Print its bracket."))
        grids = crosstables.shown_crosstable(self.snapshot, on_paper=True)
        columns = max((len(grid.columns) for grid in grids), default=0)
        is_wide = columns * self.tournament.table_size > _SEATS_ACROSS_AN_UPRIGHT_PAGE
        return self.show("print/crosstable", _("Crosstable"), crosstable=grids, is_wide=is_wide)

    def _by_name(self) -> HttpResponse:
        """Of the round that is asked for, or else the one being played, or else the last."""
        snapshot = self.snapshot
        if asked := self.request.GET.get("round"):
            round = next((each for each in snapshot.rounds if str(each.number) == asked), None)
        else:
            round = snapshot.current_round or next(reversed(snapshot.rounds), None)
        if round is None:
            raise wrong_state(_("This round has not been drawn."))
        return self.show(
            "print/by_name",
            _("Find my table"),
            round_title=round_title(round, self.tournament),
            lines=by_name(snapshot, round, snapshot.with_entrants(round.pairings.all())),
        )

    def _diplomas(self) -> HttpResponse:
        if not self.tournament.winner_id:
            raise wrong_state(_("Diplomas can be printed once the tournament has its winner."))
        asked = self.request.GET.get("places") or str(USUAL_PLACES)
        places = int(asked) if asked.isdecimal() and len(asked) < 10 else 0
        check_range("places", places, range(1, MOST_ENTRANTS + 1), _("The number of places"))
        return self.show(
            "print/diplomas",
            _("Diplomas"),
            diplomas=diplomas(self.snapshot, places, self.club),
            places=places,
            most_places=MOST_ENTRANTS,
            club=self.club,
            clubs=clubs.clubs_of(self.snapshot.entrants),
        )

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
