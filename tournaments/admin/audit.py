"""The audit log, in words."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.defaultfilters import yesno
from django.utils import timezone
from django.utils.translation import gettext as _

from foundation.text import isolate
from games.models import game_choices
from games.wording import describe_rule, plain_player_name
from players.models import Player
from tournaments.admin.page import TournamentPage
from tournaments.admin.setup_form import SetupForm
from tournaments.models import Action, AuditEntry, Withdrawal
from tournaments.pure.results import Result
from tournaments.services.reports import ACCEPTED_REASON
from tournaments.snapshots import Snapshot
from tournaments.wording import listed, plain_name, spell, versus

_PAGE_SIZE = 100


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
    return [
        ShownEntry(
            entry,
            _person(entry.actor, snapshot) if entry.actor else "Stolik",
            _subject(entry, snapshot),
            _state(entry.before, snapshot),
            _after(entry, snapshot),
        )
        for entry in entries
    ]


def _after(entry: AuditEntry, snapshot: Snapshot) -> str:
    is_taken_back = entry.action == Action.CORRECTED and not entry.after
    return _("not played yet") if is_taken_back else _state(entry.after, snapshot)


def _subject(entry: AuditEntry, snapshot: Snapshot) -> str:
    if entry.pairing:
        round = _("Round %(number)d") % {"number": entry.pairing.round.number}
        return f"{round}: {versus(entry.pairing)}"
    return concerned(entry, snapshot)


def concerned(entry: AuditEntry, snapshot: Snapshot) -> str:
    """The entrant whom the entry is about, who may have been removed since."""
    return _person(entry.player, snapshot) if entry.player else isolate(entry.written_name)


def _person(player: Player, snapshot: Snapshot) -> str:
    entrant = snapshot.entrant_of(player)
    return plain_name(entrant) if entrant else plain_player_name(player)


def _state(state: Mapping[str, Any], snapshot: Snapshot) -> str:
    if "points" in state:
        return spell(Result.load(dict(state)))
    if "seeds" in state:
        return listed(snapshot.by_seed[seed] for seed in state["seeds"])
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


def _setting(game: str, name: str, value: Any) -> str:
    if name == "house_rules":
        return "; ".join(describe_rule(game, rule, chosen) for rule, chosen in value.items())
    if name == "starts_at" and value:
        value = timezone.localtime(datetime.fromisoformat(value)).strftime("%Y-%m-%d %H:%M %Z")
    elif name == "game":
        value = dict(game_choices()).get(value, value)
    labels = {
        **{name: field.label for name, field in SetupForm.base_fields.items()},
        "over_the_board": _("Over the board"),
        "per_move_seconds": _("Seconds for a move"),
        "initial_seconds": _("Seconds for a game"),
        "increment_seconds": _("Seconds added by a move"),
    }
    shown = yesno(value) if isinstance(value, bool) else "–" if value is None else value
    return f"{labels[name]}: {isolate(shown)}"
