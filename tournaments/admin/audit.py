"""The audit log, in words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Max, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import yesno
from django.utils import timezone
from django.utils.translation import gettext as _

from foundation.text import isolate
from games.models import game_choices
from games.wording import describe_rule
from tournaments.admin.page import TournamentPage
from tournaments.admin.setup_form import SetupForm
from tournaments.models import Action, AuditEntry, TournamentFormat, Withdrawal
from tournaments.pure.results import Result
from tournaments.services.reports import ACCEPTED_REASON
from tournaments.snapshots import Snapshot
from tournaments.wording import concerned, person, round_title, shortened, spell, tie_name, versus

_PAGE_SIZE = 100
_ABOUT_A_GAME = (
    *(Action.RECORDED, Action.CORRECTED, Action.CORRECTION_UNDONE, Action.REPORT_DISMISSED),
    *(Action.MATCH_ABORTED, Action.MATCH_FORFEITED),
)


@dataclass(frozen=True)
class ShownEntry:
    entry: AuditEntry
    actor: str
    subject: str
    before: str
    after: str

    @property
    def reason(self) -> str:
        """The server's own reasons are stored in English."""
        entry, reason = self.entry, self.entry.reason
        deleted_at = entry.player and entry.player.deleted_at
        has_left = entry.action in (Action.REMOVED, Action.WITHDREW) and not entry.before
        if has_left and deleted_at and deleted_at <= entry.at and not entry.actor:
            return _("The account was deleted.")
        is_ours = entry.action == Action.CANCELLED or reason == ACCEPTED_REASON
        return _(reason) if is_ours else reason


class AuditLog(TournamentPage):
    def get(self, request: HttpRequest) -> HttpResponse:
        entries = with_people(self.tournament.audit.all())
        page = Paginator(entries, _PAGE_SIZE).get_page(request.GET.get("page"))
        return self.show(
            "admin/audit", _("Audit log"), page=page, entries=shown_entries(page, self.snapshot)
        )


def with_people(entries: QuerySet[AuditEntry]) -> QuerySet[AuditEntry]:
    """Newest first."""
    return entries.select_related("actor", "player", "pairing__round").order_by("-id")


def shown_entries(entries: Iterable[AuditEntry], snapshot: Snapshot) -> list[ShownEntry]:
    entries = list(entries)
    snapshot.with_entrants(entry.pairing for entry in entries if entry.pairing)
    reopenings = snapshot.tournament.audit.filter(action=Action.ENTRIES_REOPENED)
    reopened = reopenings.aggregate(last=Max("pk", default=0))["last"]

    def shown(entry: AuditEntry) -> ShownEntry:
        # Once entries are open again, a seed may come to be someone else's.
        state = partial(_state, snapshot=snapshot, knows_seeds=entry.pk > reopened)
        is_taken_back = entry.action == Action.CORRECTED and not entry.after
        return ShownEntry(
            entry,
            person(entry.actor, snapshot) if entry.actor else "Stolik",
            _subject(entry, snapshot),
            state(entry.before),
            _("not played yet") if is_taken_back else state(entry.after),
        )

    return [shown(entry) for entry in entries]


def _subject(entry: AuditEntry, snapshot: Snapshot) -> str:
    state = {**entry.before, **entry.after}
    if entry.pairing:
        return f"{round_title(entry.pairing.round, snapshot.tournament)}: {versus(entry.pairing)}"
    if entry.action in _ABOUT_A_GAME:
        return _("A game that has since been taken back")
    if "round" in state:
        return _("Round %(number)d") % {"number": state["round"]}
    parts = [tie_name(state["slot"])] if "slot" in state else []
    if state.get("stage"):
        parts.append(_("stage %(stage)s") % state)
    return ", ".join(parts) or concerned(entry, snapshot)


def _state(state: Mapping[str, Any], *, snapshot: Snapshot, knows_seeds: bool) -> str:
    if "points" in state:
        return spell(Result.load(dict(state)))
    if "seeds" in state and knows_seeds:
        return shortened([snapshot.by_seed[seed] for seed in state["seeds"]])
    if "seeds" in state:
        return _("Seeds at the time: %(seeds)s") % {"seeds": _numbers(state["seeds"])}
    if "round" in state:
        return ""
    if "rounds" in state:
        return _("Rounds: %(rounds)s") % {"rounds": _numbers(state["rounds"]) or "–"}
    if "club" in state:
        return isolate(state["club"]) or "–"
    if "seeded_by" in state:
        orders = {"LIST": _("As on the list"), "RATING": _("By rating"), "HAND": _("By hand")}
        return orders[state["seeded_by"]]
    if "withdrawal" in state:
        return str(Withdrawal(state["withdrawal"]).label)
    return "; ".join(
        _setting(state.get("game", snapshot.tournament.game), *each) for each in state.items()
    )


def _numbers(numbers: Iterable[int]) -> str:
    return ", ".join(map(str, numbers))


def _setting(game: str, name: str, value: Any) -> str:
    if name == "house_rules":
        return "; ".join(describe_rule(game, rule, chosen) for rule, chosen in value.items())
    if name == "starts_at" and value:
        value = timezone.localtime(datetime.fromisoformat(value)).strftime("%Y-%m-%d %H:%M %Z")
    elif name == "game":
        value = dict(game_choices()).get(value, value)
    elif name == "format":
        value = TournamentFormat(value).label
    labels = {
        **{name: field.label for name, field in SetupForm.base_fields.items()},
        "over_the_board": _("Over the board"),
        "per_move_seconds": _("Seconds for a move"),
        "initial_seconds": _("Seconds for a game"),
        "increment_seconds": _("Seconds added by a move"),
    }
    shown = yesno(value) if isinstance(value, bool) else "–" if value is None else value
    return f"{labels[name]}: {isolate(shown)}"
