"""The organiser's admin. It has no model form: each page makes its change through a service."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _
from unfold.decorators import display

from games.wording import plain_player_name
from players.admin.lists import LongListAdmin
from tournaments.admin import (
    audit,
    choosing,
    confirming,
    deleting,
    entrants,
    helping,
    importing,
    outline,
    overview,
    printouts,
    renaming,
    reports,
    results,
    round_results,
    seeding,
    setting_up,
    swiss,
    undoing,
)
from tournaments.admin.page import STATUS_TONES, user_of
from tournaments.models import Entrant, Tournament
from tournaments.organisers import has_tournament_pages, may_organise, open_in_admin
from tournaments.wording import plain_name

_PAGES = {
    "add": ("add/", setting_up.Create),
    "choose": ("choose/", choosing.Choose),
    "choose_for": ("<uuid:id>/choose/", choosing.ChooseFor),
    "change": ("<uuid:id>/change/", overview.Overview),
    "history": ("<uuid:id>/history/", audit.AuditLog),
    "settings": ("<uuid:id>/settings/", setting_up.Settings),
    "start": ("<uuid:id>/start/", confirming.Start),
    "cancel": ("<uuid:id>/cancel/", confirming.Cancel),
    "delete": ("<uuid:id>/delete/", deleting.Delete),
    "helpers": ("<uuid:id>/helpers/", helping.Helpers),
    "import": ("<uuid:id>/import/", importing.Import),
    "bots": ("<uuid:id>/bots/", entrants.AddBot),
    "shuffle": ("<uuid:id>/shuffle/", seeding.Shuffle),
    "seeds": ("<uuid:id>/seeds/", seeding.Seeds),
    "rename": ("<uuid:id>/entrants/<uuid:entrant_id>/", renaming.Rename),
    "withdraw": ("<uuid:id>/entrants/<uuid:entrant_id>/withdraw/", confirming.Withdraw),
    "withdraw_several": ("<uuid:id>/withdraw/", confirming.WithdrawSeveral),
    "reinstate": ("<uuid:id>/entrants/<uuid:entrant_id>/reinstate/", undoing.Reinstate),
    "reopen": ("<uuid:id>/reopen/", undoing.Reopen),
    "excuse": ("<uuid:id>/entrants/<uuid:entrant_id>/excuse/", swiss.Excuse),
    "swap": ("<uuid:id>/rounds/<int:number>/swap/", swiss.Swap),
    "redraw": ("<uuid:id>/rounds/<int:number>/redraw/", swiss.Redraw),
    "round": ("<uuid:id>/rounds/<int:number>/", round_results.RoundResults),
    "game": ("<uuid:id>/games/<uuid:pairing_id>/", results.OneResult),
    "undo_correction": ("<uuid:id>/games/<uuid:pairing_id>/undo/", results.UndoCorrection),
    "reports": ("<uuid:id>/reports/", reports.Reports),
    "print": ("<uuid:id>/print/<slug:paper>/", printouts.Print),
    "export": ("<uuid:id>/export/<slug:table>.csv", printouts.Export),
}


@admin.register(Tournament)
class TournamentAdmin(LongListAdmin):
    list_display = (
        "name",
        "state",
        "game",
        "played_as",
        "played",
        "entrant_count",
        "won_by",
        "run_by",
        "created_at",
    )
    list_filter = ("status", "game", "format", "over_the_board")
    list_select_related = ("organiser", "winner__player")
    list_before_template = "tournaments/admin/list_intro.html"
    search_fields = ("name__loosely_contains", "organiser__name__loosely_contains")
    ordering = ("-created_at", "-id")
    actions = None

    show_add_link = False

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        views = {name: (route, page.as_view()) for name, (route, page) in _PAGES.items()}
        return [
            path(route, guard(view), name=f"tournaments_tournament_{name}")
            for name, (route, view) in {**views, "changelist": ("", self.changelist_view)}.items()
        ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        entered = Entrant.objects.filter(tournament=OuterRef("pk")).order_by().values("tournament")
        size = Subquery(entered.annotate(size=Count("pk")).values("size"))
        return open_in_admin(user_of(request)).annotate(size=size)

    def has_module_permission(self, request: HttpRequest) -> bool:
        return has_tournament_pages(user_of(request))

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return has_tournament_pages(user_of(request))

    def has_add_permission(self, request: HttpRequest) -> bool:
        return may_organise(user_of(request))

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    @display(description=_("status"), label=STATUS_TONES)  # type: ignore[untyped-decorator]
    def state(self, tournament: Tournament) -> tuple[str, str]:
        return tournament.status, tournament.get_status_display()

    @admin.display(description=_("format"))
    def played_as(self, tournament: Tournament) -> str:
        return outline.format_name(tournament)

    @admin.display(description=_("where"))
    def played(self, tournament: Tournament) -> str:
        return str(_("over the board") if tournament.over_the_board else _("online"))

    @admin.display(description=_("winner"))
    def won_by(self, tournament: Tournament) -> str | None:
        return plain_name(tournament.winner) if tournament.winner else None

    @admin.display(description=_("organiser"))
    def run_by(self, tournament: Tournament) -> str:
        return plain_player_name(tournament.organiser)

    @admin.display(description=_("entrants"))
    def entrant_count(self, tournament: Any) -> int:
        return tournament.size or 0
