"""What becomes of leavers' games. It follows from the results, so a correction can change it."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any

from django.db.models import Case, F, When

from games import set_aside
from games.models import Move
from stolik import EndReason
from tournaments.changes import Change
from tournaments.models import (
    OPEN,
    Action,
    Entrant,
    Pairing,
    PairingStatus,
    Seat,
    Tournament,
    Withdrawal,
)
from tournaments.pure.formats import FORMATS
from tournaments.pure.state import Attendance
from tournaments.services import matches, rounds


def record(
    change: Change, entrants: Sequence[Entrant], *, are_cut_short: bool = False, **logged: Any
) -> None:
    """Mark them as leavers, all at one moment, so that none gains by another's going."""
    tournament = change.tournament
    _stop_playing(change, entrants)
    drawn, entered = rounds.drawn(tournament), tournament.entrants.count()
    for entrant in entrants:
        entrant.rounds_at_leaving, entrant.entrants_at_leaving = drawn, entered
        attended = attendance(tournament, entrant)
        if are_cut_short:
            attended = attended._replace(is_complete=False)
        by_format = FORMATS[tournament.format].withdrawal(attended)
        entrant.withdrawal = Withdrawal.DURING_KNOCKOUT if tournament.is_in_knockout else by_format
        entrant.save(update_fields=["withdrawal", "rounds_at_leaving", "entrants_at_leaving"])
        change.note(Action.WITHDREW, entrant, after={"withdrawal": entrant.withdrawal}, **logged)
    _void_games(tournament, entrants)
    forfeit_open_games(change)


def reconsider(change: Change, entrants: Iterable[Entrant]) -> None:
    """Treat each leaver among them as if their games had been as they are now when they left."""
    tournament, changed = change.tournament, []
    leavers = [entrant for entrant in entrants if entrant.withdrawal]
    if not leavers:
        return
    _mark_seats(leavers)
    table_stands = tournament.regular_games_are_over
    for entrant in leavers:
        was, attended = entrant.withdrawal, attendance(tournament, entrant)
        now = FORMATS[tournament.format].withdrawal(attended)
        if now != was and not (was == Withdrawal.DURING_KNOCKOUT and table_stands):
            entrant.withdrawal = now
            entrant.save(update_fields=["withdrawal"])
            change.note(
                Action.WITHDREW, entrant, before={"withdrawal": was}, after={"withdrawal": now}
            )
            changed.append(entrant)
    if changed:
        restore_games(change, changed)
    _void_games(tournament, leavers)
    forfeit_open_games(change)


def withdraw_the_deleted(change: Change, called: Iterable[Entrant]) -> bool:
    """An account deleted after the end keeps its place, until it is called to play."""
    gone = [
        entrant
        for entrant in called
        if entrant.player and entrant.player.deleted_at and not entrant.withdrawal
    ]
    if gone:
        record(change, gone)
    return bool(gone)


def restore_games(change: Change, entrants: Collection[Entrant]) -> None:
    """Bring back their regular games, but for those that a withdrawal still makes void."""
    early = change.tournament.entrants.filter(withdrawal=Withdrawal.BEFORE_HALF)
    struck_out = Seat.objects.filter(entrant__in=early).values("pairing")
    matches.restore(change, Pairing.objects.of(*entrants).regular().exclude(pk__in=struck_out))


def forfeit_open_games(change: Change) -> None:
    """Every leaver forfeits. A table of three or four goes on while two are left at it."""
    tournament = change.tournament
    gone = list(tournament.entrants.exclude(withdrawal=""))
    _stop_playing(change, gone)
    pending = tournament.pairings.filter(status=PairingStatus.PENDING)
    Seat.objects.filter(entrant__in=gone, points=None, pairing__in=pending).update(is_absent=True)
    walkovers = pending.of(*gone).walkovers()
    most = tournament.terms.game.max_points
    Seat.objects.filter(pairing__in=walkovers).update(
        points=Case(When(is_absent=True, then=0), default=most)
    )
    walkovers.update(status=PairingStatus.FORFEITED, version=F("version") + 1)


def attendance(tournament: Tournament, entrant: Entrant) -> Attendance:
    """Of one who has not left, it is what it would be if they left now."""
    games = Pairing.objects.of(entrant).regular()
    if entrant.entrants_at_leaving and not tournament.is_swiss:  # a later latecomer is not counted
        games = games.exclude(seats__entrant__seed__gt=entrant.entrants_at_leaving)
    walkovers = set(games.walkovers().values_list("pk", flat=True))
    seats = list(entrant.seats.filter(pairing__in=games).select_related("pairing"))
    drawn = (
        rounds.drawn(tournament) if entrant.rounds_at_leaving is None else entrant.rounds_at_leaving
    )
    played, is_complete = 0, drawn >= (tournament.planned_rounds or 0)
    for seat in seats:
        game = seat.pairing
        # A game that was played stays played, even if an opponent's leaving has made it void.
        was_played = seat.points is not None and not seat.is_absent and game.pk not in walkovers
        if seat.has_left or game.is_open:
            if game.match_id:  # they walked out of it
                moves = Move.objects.filter(match=game.match_id, seat=seat.index)
                was_played = game.pk not in walkovers and moves.exists()
            # Otherwise it has points only if its slip came in late.
            is_complete = is_complete and was_played and not game.match_id
        played += was_played
    return Attendance(played, len(seats), is_complete)


def _mark_seats(entrants: Collection[Entrant]) -> None:
    unplayed = Seat.objects.filter(entrant__in=entrants, points=None, pairing__status__in=OPEN)
    unplayed.filter(has_left=False).update(has_left=True)


def _stop_playing(change: Change, entrants: Collection[Entrant]) -> None:
    """Take them out of the playoffs and the matches that are under way."""
    tournament, seeds = change.tournament, {entrant.seed for entrant in entrants}
    for playoff in tournament.playoffs.filter(pairings__status__in=OPEN).distinct():
        if leaving := sorted(seeds.intersection(playoff.seeds).difference(playoff.leavers)):
            playoff.leavers += leaving
            playoff.save(update_fields=["leavers"])
    _mark_seats(entrants)
    playing = Pairing.objects.of(*entrants).filter(status=PairingStatus.PLAYING)
    matches.lock(playing)
    for pairing in playing:
        seats = [seat.index for seat in pairing.seating if seat.has_left]
        all_leave = len(seats) == len(pairing.seating)
        reason = EndReason.FORFEIT if all_leave else EndReason.RESIGNATION
        if pairing.match and set_aside.is_readable(pairing.match):
            matches.put_out(pairing, seats, reason)
        else:  # it cannot be resigned, so the game is forfeited
            matches.start_over(change, playing.filter(pk=pairing.pk))
    matches.collect_results(change)


def _void_games(tournament: Tournament, entrants: Collection[Entrant]) -> None:
    if early := [each for each in entrants if each.withdrawal == Withdrawal.BEFORE_HALF]:
        matches.make_void(tournament.pairings.of(*early).regular())
