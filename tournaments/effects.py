"""Puts into sentences what a change has led to, from its log and from the state before it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Self
from uuid import UUID

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.models import MatchStatus
from tournaments.models import (
    COUNTED,
    Action,
    AuditEntry,
    Entrant,
    Pairing,
    PairingStatus,
    Round,
    Tournament,
    Withdrawal,
)
from tournaments.services import rounds
from tournaments.snapshots import Snapshot, Standing
from tournaments.wording import concerned, listed, plain_name, round_title, shortened, tie_name

#: Of each kind. A correction in a large field can move hundreds.
_MOST_LINES = 10

Table = tuple[Entrant, ...]


@dataclass(frozen=True)
class Earlier:
    """What is read before the change."""

    snapshot: Snapshot
    standings: list[Standing]
    logged: int
    playing: list[Pairing]
    #: The last round of a Swiss, if it has not begun, and who sits at its tables.
    unbegun: Round | None
    tables: set[Table]
    was_swapped: bool

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        snapshot, unbegun = Snapshot(tournament), rounds.unbegun(tournament)
        playing = tournament.pairings.filter(status=PairingStatus.PLAYING, match__ended_at=None)
        draws = tournament.audit.filter(action__in=(Action.ROUND_DRAWN, Action.SWAPPED))
        return cls(
            snapshot,
            snapshot.standings,
            tournament.audit.count(),
            snapshot.with_entrants(playing.in_order()),
            unbegun,
            set(_tables(unbegun, snapshot).values()) if unbegun else set(),
            draws.values_list("action", flat=True).last() == Action.SWAPPED,
        )


def describe(earlier: Earlier, now: Snapshot) -> list[str]:
    tournament = now.tournament
    entries = list(tournament.audit.select_related("player")[earlier.logged :])
    # Each lists all of the entrant's excused rounds, so the last says it all.
    for superseded in [entry for entry in entries if entry.action == Action.EXCUSED][:-1]:
        entries.remove(superseded)
    sentences = [
        *_withdrawals(entries, earlier.snapshot),
        *_some(filter(None, (_entry(entry, earlier, now) for entry in entries))),
        *_matches(earlier, tournament),
    ]
    if not tournament.takes_entries:
        sentences += [
            *_swiss_round(entries, earlier, now),
            *_some(_ties(earlier.snapshot, now)),
            *_standings(earlier, now),
        ]
    return sentences


def _some(sentences: Iterable[str]) -> list[str]:
    lines = list(sentences)
    if (count := len(lines) - _MOST_LINES) > 0:
        more = ngettext("And %(count)d more like these.", "And %(count)d more like these.", count)
        lines[_MOST_LINES:] = [more % {"count": count}]
    return lines


def _withdrawals(entries: list[AuditEntry], snapshot: Snapshot) -> Iterator[str]:
    kinds = defaultdict(list)
    for entry in entries:
        if entry.action == Action.WITHDREW and entry.actor_id:
            kinds[entry.after["withdrawal"]].append(concerned(entry, snapshot))
    sentences = {
        Withdrawal.BEFORE_HALF: _(
            "%(names)s: fewer than half of their games are played, so none of their games counts "
            "for anyone. They stay on the list, with no place."
        ),
        Withdrawal.AFTER_HALF: _(
            "%(names)s: at least half of their games are played, so their results stand and their "
            "other games are forfeited. They get no place."
        ),
        Withdrawal.AFTER_LAST_GAME: _(
            "%(names)s: no regular game is left, so they keep their place, last among those they "
            "are level with. They forfeit any playoff, and do not go on to any finals."
        ),
        Withdrawal.BEFORE_LAST_GAME: _(
            "%(names)s: their results stand, they forfeit a game that is drawn and not played, and "
            "they are in no later round. They get no place."
        ),
        Withdrawal.DURING_KNOCKOUT: _(
            "%(names)s: they forfeit any tie that they have left, and keep the place that this "
            "gives them."
        ),
    }
    for kind, names in kinds.items():
        yield sentences[kind] % {"names": ", ".join(names)}
    if sum(map(len, kinds.values())) > 1:
        yield _("They leave at the same moment, so none of them gains by another's going.")


def _entry(entry: AuditEntry, earlier: Earlier, now: Snapshot) -> str | None:
    """None for the change itself, and for what is said elsewhere."""
    state = {**entry.before, **entry.after}
    details = {
        "name": concerned(entry, earlier.snapshot),
        "names": shortened([now.by_seed[seed] for seed in state.get("seeds", ())]),
        "tie": tie_name(state["slot"]) if "slot" in state else "",
        "rounds": ", ".join(map(str, state.get("rounds", ()))),
    }
    if entry.action == Action.WITHDREW and not entry.actor_id:
        return f"{details['name']}: {Withdrawal(state['withdrawal']).label}"
    if entry.action == Action.EXCUSED and not state["rounds"]:
        return _("%(name)s: excused from no round.") % details
    sentences: dict[str, str] = {
        Action.ENTRIES_REOPENED: _(
            "The pairings are discarded, and the entrants and the settings can change again."
        ),
        Action.REMOVED: _("%(name)s is taken off the list."),
        Action.REINSTATED: _("%(name)s is back in the tournament."),
        Action.EXCUSED: _("%(name)s: excused, for no points, from these rounds: %(rounds)s."),
        Action.PLAYOFF_DRAWN: _("A playoff is drawn: %(names)s."),
        Action.PLAYOFF_VOIDED: _("This playoff becomes void: %(names)s."),
        Action.PLAYOFF_RESTORED: _("This playoff comes back, with its results: %(names)s."),
        Action.FINALS_DRAWN: _("The finals are drawn: %(names)s."),
        Action.TIE_DRAWN: _("%(tie)s: a new tie is drawn: %(names)s."),
        Action.TIE_VOIDED: _("%(tie)s: this tie becomes void: %(names)s."),
        Action.TIE_RESTORED: _("%(tie)s: this tie comes back, with its results: %(names)s."),
        Action.LOTS_USED: _("Lots decide between these: %(names)s."),
        Action.REOPENED: _("The tournament reopens."),
        Action.FINISHED: _("The tournament is won by %(name)s."),
        Action.CANCELLED: _("Nobody is left, so the tournament is cancelled."),
    }
    return sentences.get(entry.action, "") % details or None


def _matches(earlier: Earlier, tournament: Tournament) -> list[str]:
    if tournament.over_the_board:
        return []
    games = tournament.pairings.exclude(match=None)
    were = [pairing.match_id for pairing in earlier.playing]
    # Reopening calls its matches off only after the commit.
    kept = games.none() if tournament.takes_entries else games.filter(match__in=were)
    statuses: dict[UUID | None, str] = dict(kept.values_list("match", "match__status"))
    sentences = {
        MatchStatus.FINISHED.value: _("This match ends at once: %(names)s."),
        MatchStatus.ABORTED.value: _("This match is called off: %(names)s."),
    }
    lines = _some(
        sentences[status] % {"names": listed(pairing.entrants)}
        for pairing in earlier.playing
        if (status := statuses.get(pairing.match_id, MatchStatus.ABORTED)) in sentences
    )
    running = games.filter(status=PairingStatus.PLAYING, match__ended_at=None)
    if running.exclude(match__in=were).exists():
        lines.append(_("New matches begin at once, and so do their clocks."))
    return lines


def _swiss_round(entries: list[AuditEntry], earlier: Earlier, now: Snapshot) -> Iterator[str]:
    def numbers(action: Action) -> set[int]:
        return {(e.after or e.before)["round"] for e in entries if e.action == action}

    taken_back, drawn = numbers(Action.ROUND_TAKEN_BACK), numbers(Action.ROUND_DRAWN)
    if now.tournament.has_round_to_draw and entries:  # by a worker, a moment later
        drawn.add(len(now.rounds) + 1)
    for number in sorted(taken_back | drawn):
        if number not in drawn:
            yield _("Round %(number)d has not begun, and is taken back.") % {"number": number}
        elif number in taken_back:
            yield _("Round %(number)d is drawn again.") % {"number": number}
        else:
            yield _("Round %(number)d is drawn.") % {"number": number}
    was = earlier.unbegun
    if was and was.number in taken_back and earlier.was_swapped:
        yield _("The swaps made by hand in that round are lost.")
    if not was or not (round := next((r for r in now.rounds if r.number == was.number), None)):
        return
    if round.number in drawn | numbers(Action.SWAPPED):
        if round.is_regular and not round.unwritten:
            yield from _new_tables(round, earlier, now)
            if now.tournament.over_the_board:
                yield _("Print this round's pairings and score slips again.")
    elif entries and rounds.unbegun(now.tournament) == round and rounds.is_outdated(round):
        message = _("Round %(number)d stays as it is. Until it begins, you can draw it again.")
        yield message % {"number": round.number}


def _new_tables(round: Round, earlier: Earlier, now: Snapshot) -> Iterator[str]:
    new = {n: table for n, table in _tables(round, now).items() if table not in earlier.tables}
    yield from _some(_repeats(round, new.values(), now))
    yield from _some(
        _("Table %(number)d: %(names)s.") % {"number": n, "names": " – ".join(map(plain_name, at))}
        for n, at in new.items()
    )
    assert earlier.unbegun
    if set(round.resting_seeds) == set(earlier.unbegun.resting_seeds):
        if not new:
            yield _("The same entrants meet as before.")
    elif resting := now.resting_in(round):
        yield _("Resting: %(names)s") % {"names": listed(resting)} + "."
        before = {seed for each in now.rounds if each != round for seed in each.resting_seeds}
        if again := [entrant for entrant in resting if entrant.seed in before]:
            yield _("Careful: this is not the first rest for %(names)s.") % {"names": listed(again)}


def _repeats(round: Round, tables: Iterable[Table], now: Snapshot) -> Iterator[str]:
    pairs = [pair for table in tables for pair in combinations(table, 2)]
    theirs = Pairing.objects.of(*{one for one, _other in pairs}).filter(status__in=COUNTED)
    met = {
        frozenset(pair): pairing.round_id
        for pairing in now.with_entrants(theirs.exclude(round=round).in_order())
        for pair in combinations(pairing.entrants, 2)
    }
    titles = {each.pk: round_title(each, now.tournament) for each in now.rounds}
    for pair in pairs:
        if round_id := met.get(frozenset(pair)):
            details = {"names": listed(pair), "round": titles[round_id]}
            yield _("Careful: these have met already: %(names)s (%(round)s).") % details


def _tables(round: Round, snapshot: Snapshot) -> dict[int, Table]:
    pairings = snapshot.with_entrants(round.pairings.in_order())
    return {pairing.table: tuple(pairing.entrants) for pairing in pairings}


def _ties(before: Snapshot, now: Snapshot) -> Iterator[str]:
    winners = {tie.slot: tie.winner for tie in before.ranking.bracket}
    for tie in now.ranking.bracket:
        is_news = len(tie.seeds) == 2 and tie.winner != winners.get(tie.slot)
        if is_news and isinstance(tie.winner, int):
            details = {"tie": tie_name(tie.slot), "name": plain_name(now.by_seed[tie.winner])}
            yield _("%(tie)s: %(name)s wins.") % details


def _standings(earlier: Earlier, snapshot: Snapshot) -> Iterator[str]:
    was, after = {standing.entrant: standing for standing in earlier.standings}, snapshot.standings
    has_finals = earlier.snapshot.tournament.is_in_knockout or snapshot.tournament.is_in_knockout
    in_groups = bool(snapshot.tournament.groups) and not has_finals
    # New points come first, or the places that they move could crowd them out.
    ordered = sorted(after, key=lambda now: now.points == was[now.entrant].points)
    lines = [line for now in ordered if (line := _standing(was[now.entrant], now, in_groups))]
    yield from lines[:_MOST_LINES]
    if (count := len(lines) - _MOST_LINES) > 0:
        yield ngettext(
            "%(count)d more line of the table changes.",
            "%(count)d more lines of the table change.",
            count,
        ) % {"count": count}


def _standing(was: Standing, now: Standing, in_groups: bool) -> str | None:
    changes = [
        f"{what} {'–' if old is None else old} → {'–' if new is None else new}"
        for what, old, new in (
            (_("points"), was.points, now.points),
            (_("place in the group"), was.place.table_rank, now.place.table_rank)
            if in_groups
            else (_("place"), was.place.rank, now.place.rank),
        )
        if old != new
    ]
    return f"{plain_name(now.entrant)}: {', '.join(changes)}" if changes else None
