"""Writes schedules down as rounds and pairings, and takes back those that have not begun."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count, groupby

from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from foundation import statements, steps
from foundation.rates import Quota, Rate
from tournaments import schedule_rows
from tournaments.changes import Change
from tournaments.models import OPEN, Pairing, PairingStatus, Playoff, Round, Tournament
from tournaments.models.pairing import PairingQuerySet
from tournaments.pure.schedule import ScheduledRound, side_by_side
from tournaments.pure.standings import THIRD_PLACE, Tie
from tournaments.services import matches

# A game takes a kilobyte, and the largest tournament has 32,768.
DRAWN_GAMES = Rate("DRAWN_GAMES", _("games drawn for one organiser"), 100_000, 24 * 3600)
UNPLAYED_GAMES = Quota("UNPLAYED_GAMES", _("unplayed games for one organiser"), 100_000)
_UNPLAYED = (PairingStatus.PENDING, PairingStatus.VOID)

#: As in `Round.unwritten`.
_Games = list[list[int | None]]


def reserve(tournament: Tournament, games: int) -> None:
    """Count games against the organiser's limits, before any is written."""
    theirs = Pairing.objects.filter(tournament__organiser=tournament.organiser_id)
    UNPLAYED_GAMES.check(theirs.filter(status__in=_UNPLAYED, version=0).count, more=games)
    DRAWN_GAMES.use(tournament.organiser_id, games)


def schedule_regular_rounds(change: Change, schedule: Sequence[ScheduledRound[int]]) -> None:
    _append(change.tournament, schedule, [_games(round, {}, count(1)) for round in schedule])
    _write(change, schedule)


def schedule_playoffs(change: Change, ties: Sequence[Tie], *, at_once: bool) -> None:
    """Knock-out ties too. Unless they are needed `at_once`, many games are written in steps."""
    tournament = change.tournament
    games = sum(len(t.seeds) * (len(t.seeds) - 1) // 2 * tournament.cycles for t in ties)
    if change.actor and games > steps.ROWS:  # corrections could draw them again and again
        DRAWN_GAMES.use(tournament.organiser_id, games)
    written = []
    ordered = sorted(ties, key=lambda tie: (_kind(tie), tie.slot == THIRD_PLACE))
    for _same, together in groupby(ordered, _kind):
        playoffs = Playoff.objects.bulk_create(
            Playoff(tournament=tournament, stage=tie.stage, seeds=list(tie.seeds), slot=tie.slot)
            for tie in together
        )
        schedule = side_by_side((playoff.seeds for playoff in playoffs), tournament.cycles)
        ids = {seed: playoff.pk for playoff in playoffs for seed in playoff.seeds}
        if (tie := playoffs[0].tie).slot:
            _join_knockout_rounds(tournament, schedule, ids, tie)
        else:
            seated = [_games(round, ids, count(1)) for round in schedule]
            _append(tournament, schedule, seated, stage=tie.stage)
        written += schedule
    _write(change, written, at_once=at_once)


def void_playoff(playoff: Playoff) -> None:
    """Make a playoff void. Others that share its rounds go on."""
    playoff.is_void = True
    playoff.save(update_fields=["is_void"])
    matches.make_void(playoff.pairings.all())
    rounds = list(Round.objects.filter(pk__in=playoff.pairings.values("round")))
    for round in rounds:
        round.resting_seeds = [seed for seed in round.resting_seeds if seed not in playoff.seeds]
    Round.objects.bulk_update(rounds, ["resting_seeds"])


def restore_playoff(change: Change, playoff: Playoff) -> None:
    matches.restore(change, playoff.pairings.all())
    playoff.is_void = False
    playoff.save(update_fields=["is_void"])
    for round in Round.objects.filter(pk__in=playoff.pairings.values("round")):
        seated = set(
            playoff.pairings.filter(round=round).values_list("seats__entrant__seed", flat=True)
        )
        round.resting_seeds += [seed for seed in playoff.seeds if seed not in seated]
        round.save(update_fields=["resting_seeds"])


def delete_playoffs(tournament: Tournament, playoffs: Iterable[Playoff]) -> None:
    """Remove void playoffs, and the rounds that only they had."""
    Playoff.objects.filter(pk__in=[playoff.pk for playoff in playoffs]).delete()
    tournament.rounds.filter(pairings=None).exclude(playoff_stage=0, round_of=0).delete()
    for number, round in enumerate(tournament.rounds.all(), start=1):
        if round.number != number:
            Round.objects.filter(pk=round.pk).update(number=number)


def have_begun(pairings: PairingQuerySet, *, locks: bool = True) -> bool:
    """One has a move, or a result that did not just follow from a withdrawal."""
    if locks:
        matches.lock(pairings)
    if pairings.filter(match__move_count__gt=0).exists():
        return True
    return not all(map(_is_by_withdrawal, pairings.scored().iterator()))


def _is_by_withdrawal(pairing: Pairing) -> bool:
    stayers = [seat for seat in pairing.seating if not seat.has_left]
    return len(stayers) < 2 and bool(pairing.absent_seats or pairing.match_id)


def _kind(tie: Tie) -> tuple[bool, int, int]:
    """Ties of one kind share their rounds. Those that come earlier sort first."""
    return bool(tie.slot), -tie.round_of, tie.stage


def _append(
    tournament: Tournament,
    schedule: Sequence[ScheduledRound[int]],
    games: Sequence[_Games],
    *,
    stage: int = 0,
    round_of: int = 0,
) -> None:
    first = tournament.rounds.count() + 1
    statements.insert_many(
        [
            Round(
                tournament=tournament,
                number=first + index,
                cycle=round.cycle,
                playoff_stage=stage,
                round_of=round_of,
                resting_seeds=round.resting,
                unwritten=games[index] or None,
            )
            for index, round in enumerate(schedule)
        ]
    )


def _join_knockout_rounds(
    tournament: Tournament,
    schedule: Sequence[ScheduledRound[int]],
    playoff_ids: Mapping[int, int],
    kind: Tie,
) -> None:
    """Each tie is drawn as soon as it is known, but all the semi-finals are one round."""
    rounds = list(tournament.rounds.filter(round_of=kind.round_of, playoff_stage=kind.stage))
    # Ties of several rounds are played at once, so each needs a table that no other is using.
    in_use = tournament.pairings.filter(Q(round__in=rounds) | Q(status__in=OPEN))
    taken = set(in_use.values_list("table", flat=True))
    taken.update(game[0] for round in tournament.rounds.all() for game in round.unwritten or ())
    games = [
        _games(round, playoff_ids, (table for table in count(1) if table not in taken))
        for round in schedule
    ]
    if not rounds:
        _append(tournament, schedule, games, stage=kind.stage, round_of=kind.round_of)
    for round, more in zip(rounds, games, strict=False):
        round.unwritten = more
        round.save(update_fields=["unwritten"])


def _games(
    round: ScheduledRound[int], playoff_ids: Mapping[int, int], tables: Iterable[int]
) -> _Games:
    seated = zip(round.tables, tables, strict=False)
    return [[table, playoff_ids.get(seeds[0]), *seeds] for seeds, table in seated]


def _write(
    change: Change, schedule: Sequence[ScheduledRound[int]], *, at_once: bool = False
) -> None:
    games = sum(len(round.tables) for round in schedule)
    if games > schedule_rows.GAMES_IN_A_STEP and not at_once:
        change.set(has_rows_to_write=True)
    elif games:
        while schedule_rows.write_some(change.tournament):
            pass
