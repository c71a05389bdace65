"""Puts entrants, rounds and results into words, in the reader's language."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from foundation.text import isolate
from games.wording import plain_player_name, player_name
from players.models import Player
from tournaments.models import AuditEntry, Entrant, Pairing, Round, Tournament
from tournaments.pure.results import Forfeit, Result
from tournaments.pure.standings import THIRD_PLACE, round_of
from tournaments.snapshots import Snapshot

_MOST_NAMES = 16


def entrant_name(entrant: Entrant) -> str:
    name = player_name(entrant.player) if entrant.player else entrant.written_name
    return entrant.told_apart(name)


def plain_name(entrant: Entrant) -> str:
    """For a line of plain text."""
    name = isolate(entrant_name(entrant))
    return _("%(name)s (guest)") % {"name": name} if entrant.is_guest else name


def listed(entrants: Iterable[Entrant]) -> str:
    return ", ".join(map(plain_name, entrants))


def shortened(entrants: Sequence[Entrant]) -> str:
    """As `listed`, where there may be hundreds."""
    names, more = listed(entrants[:_MOST_NAMES]), len(entrants) - _MOST_NAMES
    return f"{names} (+{more})" if more > 0 else names


def person(player: Player, snapshot: Snapshot) -> str:
    entrant = snapshot.entrant_of(player)
    return plain_name(entrant) if entrant else plain_player_name(player)


def concerned(entry: AuditEntry, snapshot: Snapshot) -> str:
    """The entrant whom the entry is about, who may have been removed since."""
    return person(entry.player, snapshot) if entry.player else isolate(entry.written_name)


def versus(pairing: Pairing) -> str:
    return " – ".join(map(plain_name, pairing.entrants))


def spell(result: Result | None) -> str:
    if result is None:
        return ""
    score = "–".join(map(str, result.points))
    if result.forfeit is Forfeit.BOTH:
        return _("%(score)s, double forfeit") % {"score": score}
    return _("%(score)s, forfeit") % {"score": score} if result.absent else score


def group_name(group: int) -> str:
    return _("Group %(number)d") % {"number": group}


def tie_name(slot: int) -> str:
    """Of one tie of a bracket."""
    names = {4: _("Semi-final"), 8: _("Quarter-final")}
    if slot == THIRD_PLACE:
        return _("Third place")
    return names.get(round_of(slot)) or knockout_round_name(round_of(slot))


def knockout_round_name(size: int) -> str:
    """Each is a phrase of its own, as Polish counts a round's ties and not its entrants."""
    return {
        2: pgettext("round", "Final"),
        4: _("Semi-finals"),
        8: _("Quarter-finals"),
        16: _("Round of 16"),
        32: _("Round of 32"),
        64: _("Round of 64"),
        128: _("Round of 128"),
        256: _("Round of 256"),
        512: _("Round of 512"),
        1024: _("Round of 1,024"),
    }[size]


def round_title(round: Round, tournament: Tournament) -> str:
    details = {"number": round.number, "stage": round.playoff_stage, "game": round.cycle}
    if round.is_regular:
        return _("Round %(number)d") % details
    if not round.is_knockout:
        return _("Round %(number)d: playoff, stage %(stage)d") % details
    parts = [knockout_round_name(round.round_of)]
    if round.playoff_stage:
        parts.append(_("playoff, stage %(stage)d") % details)
    if tournament.cycles > 1:
        parts.append(_("game %(game)d") % details)
    return ", ".join(parts)
