"""The matches of an online tournament: starting them, stopping them, and taking their results."""

from collections.abc import Collection
from contextlib import suppress
from uuid import UUID

from django.db.models import Count

from foundation.refusals import Refusal
from games import services, set_aside
from games.changes import settled_now
from games.models import Match, MatchStatus
from players.models import Player
from stolik import EndReason
from stolik import Result as SeatResult
from tournaments import reading, signals
from tournaments.changes import Change
from tournaments.models import Pairing, PairingStatus, Tournament
from tournaments.models.pairing import PairingQuerySet
from tournaments.pure.results import Result

MATCHES_IN_A_STEP = 16


def start_ready(change: Change) -> None:
    """Start each game that is next for all of its entrants, if none is still playing."""
    tournament = change.tournament
    if tournament.over_the_board or tournament.is_over or tournament.has_rows_to_write:
        return
    ready = _ready(tournament)
    if len(ready) > MATCHES_IN_A_STEP:
        change.set(has_rows_to_write=True)
    starting = Pairing.objects.filter(pk__in=ready[:MATCHES_IN_A_STEP]).in_order()
    for pairing in starting:
        players = [entrant.player for entrant in pairing.entrants if entrant.player]
        pairing.match = match = services.start_match(
            terms=tournament.terms,
            players=players,
            first_seat=0,
            is_private=tournament.is_private,
            in_tournament=True,
            is_arranged=True,
            space=tournament.space,
            # Whoever runs the tournament could void a loss, or withdraw the opponent for a win.
            may_be_rated=not any(map(tournament.is_run_by, players)),
        )
        pairing.status = PairingStatus.PLAYING
        pairing.save(update_fields=["match", "status"])
        change.set()
        signals.game_ready.send(Tournament, tournament=tournament, pairing=pairing, match=match)
        if gone := [seat.index for seat in pairing.seating if seat.has_left]:
            # The rest of a large table plays on without its leavers.
            put_out(pairing, gone, EndReason.FORFEIT)


def collect_results(change: Change) -> None:
    """Copy the result of every match that has ended. One that staff called off is played again."""
    if change.tournament.over_the_board:
        return
    for pairing in change.tournament.pairings.awaiting_collection().select_related("match"):
        assert pairing.match is not None
        if pairing.match.status == MatchStatus.ABORTED:
            pairing.status, pairing.match = PairingStatus.PENDING, None
        else:
            pairing.take(result_of(pairing.match))
        pairing.save_result()
        change.set()
        if not pairing.is_open:
            signals.game_finished.send(Tournament, tournament=change.tournament, pairing=pairing)


def put_out(pairing: Pairing, seats: Collection[int], reason: EndReason) -> bool:
    """False if the match had ended by itself or cannot be read, or they were out already."""
    assert pairing.match_id is not None
    locked = Match.objects.select_for_update(no_key=True).get(pk=pairing.match_id)
    if not set_aside.is_readable(locked) or locked.position is None:
        return False
    try:
        still_in = locked.position.still_in
        services.put_out(match_id=locked.pk, seats=set(seats) & set(still_in), reason=reason)
    except Refusal:
        return False
    return True


def lock(pairings: PairingQuerySet) -> list[UUID]:
    """Hold the matches that are being played, so that no move is made in them meanwhile."""
    playing = pairings.filter(status=PairingStatus.PLAYING).values("match")
    running = Match.objects.filter(pk__in=playing).order_by("pk").select_for_update(no_key=True)
    return list(running.values_list("pk", flat=True))


def make_void(pairings: PairingQuerySet) -> None:
    """Strike games out, and call off those that are being played."""
    if match_ids := lock(pairings):
        # All the matches and then all the players, to keep to the order in which locks are taken.
        settled_now(list(Player.objects.filter(seats__match__in=match_ids, bot_level="")))
    for match_id in match_ids:
        with suppress(Refusal):  # it has just ended by itself
            services.call_off(match_id=match_id)
    pairings.update(status=PairingStatus.VOID)


def restore(change: Change, pairings: PairingQuerySet) -> None:
    """Undo `make_void`. A match that was called off is played again."""
    void = pairings.filter(status=PairingStatus.VOID)
    void.scored().walkovers().update(status=PairingStatus.FORFEITED)
    void.scored().update(status=PairingStatus.PLAYED)
    void.filter(match=None).update(status=PairingStatus.PENDING)
    if void.update(status=PairingStatus.PLAYING):
        collect_results(change)


def start_over(change: Change, pairings: PairingQuerySet) -> None:
    """Call their matches off, and leave the games to be played."""
    same = Pairing.objects.filter(pk__in=list(pairings.values_list("pk", flat=True)))
    make_void(same)
    restore(change, same)


def call_off_some(tournament: Tournament) -> bool:
    """False if none was being played."""
    playing = tournament.pairings.filter(status=PairingStatus.PLAYING).values_list("pk", flat=True)
    ids = list(playing[:MATCHES_IN_A_STEP])
    make_void(Pairing.objects.filter(pk__in=ids))
    return bool(ids)


def result_of(match: Match) -> Result:
    seats = match.seating
    if match.end_reason == EndReason.FORFEIT or (match.position and not match.position.still_in):
        absent = [seat.index for seat in seats if seat.result != SeatResult.WON]
        return Result.forfeited(match.terms.game, len(seats), absent)
    exits = match.position.exits if match.position else ()
    stayed_away = frozenset(exit.seat for exit in exits if exit.reason == EndReason.FORFEIT)
    return Result(tuple(seat.points or 0 for seat in seats), stayed_away)


def _ready(tournament: Tournament) -> list[UUID]:
    awaited = reading.awaited_games(tournament)
    candidates = Pairing.objects.filter(pk__in=[id for id, by in awaited.items() if by > 1])
    sizes = candidates.annotate(size=Count("seats")).in_order().values_list("pk", "size")
    return [id for id, size in sizes if size == awaited[id]]
