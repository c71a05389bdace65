"""The matches of an online tournament: starting them, stopping them, and taking their results."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress

from django.db.models import OuterRef, Subquery

from foundation.refusals import Refusal
from games import services
from games.changes import settled_now
from games.models import Match, MatchStatus
from players.models import Player
from stolik import EndReason
from tournaments import signals
from tournaments.changes import Change
from tournaments.models import Entrant, Pairing, PairingStatus, Tournament
from tournaments.models.pairing import PairingQuerySet
from tournaments.pure.results import Forfeit, Result

MATCHES_IN_A_STEP = 16

FORFEIT_BY_WINNER = {0: Forfeit.SECOND, 1: Forfeit.FIRST, None: Forfeit.BOTH}


def start_ready(change: Change) -> None:
    """Start each game that is next for both of its entrants, if neither is still playing."""
    tournament = change.tournament
    if tournament.over_the_board or tournament.is_over or tournament.has_rows_to_write:
        return
    ready = _ready(tournament)
    if len(ready) > MATCHES_IN_A_STEP:
        change.set(has_rows_to_write=True)
    for pairing in ready[:MATCHES_IN_A_STEP]:
        first, second = pairing.first.player, pairing.second.player
        assert first is not None
        assert second is not None
        pairing.match = match = services.start_match(
            terms=tournament.terms,
            players=[first, second],
            first_seat=0,
            is_private=tournament.is_private,
            in_tournament=True,
            # Whoever runs the tournament could void a loss, or withdraw the opponent for a win.
            may_be_rated=not (tournament.is_run_by(first) or tournament.is_run_by(second)),
        )
        pairing.status = PairingStatus.PLAYING
        pairing.save(update_fields=["match", "status"])
        change.set()
        signals.game_ready.send(Tournament, tournament=tournament, pairing=pairing, match=match)


def collect_results(change: Change) -> None:
    """Copy the result of every match that has ended. One that staff called off is played again."""
    if change.tournament.over_the_board:
        return
    for pairing in change.tournament.pairings.awaiting_collection().select_related("match"):
        assert pairing.match is not None
        if pairing.match.status == MatchStatus.ABORTED:
            pairing.status, pairing.match = PairingStatus.PENDING, None
        else:
            pairing.take(_result_of(pairing.match))
        pairing.save(update_fields=[*Pairing.RESULT_FIELDS, "match"])
        change.set()


def put_out(pairing: Pairing, seats: Collection[int], reason: EndReason) -> bool:
    """False if the match had ended by itself."""
    assert pairing.match_id is not None
    try:
        services.put_out(match_id=pairing.match_id, seats=seats, reason=reason)
    except Refusal:
        return False
    return True


def make_void(pairings: PairingQuerySet) -> None:
    """Strike games out, and call off those that are being played."""
    playing = pairings.filter(status=PairingStatus.PLAYING).values("match")
    running = Match.objects.filter(pk__in=playing).order_by("pk").select_for_update(no_key=True)
    if match_ids := list(running.values_list("pk", flat=True)):
        # All the matches and then all the players, to keep to the order in which locks are taken.
        settled_now(list(Player.objects.filter(seats__match__in=match_ids, bot_level="")))
    for match_id in match_ids:
        with suppress(Refusal):  # it has just ended by itself
            services.call_off(match_id=match_id)
    pairings.update(status=PairingStatus.VOID)


def call_off_some(tournament: Tournament) -> bool:
    """False if none was being played."""
    playing = tournament.pairings.filter(status=PairingStatus.PLAYING).values_list("pk", flat=True)
    ids = list(playing[:MATCHES_IN_A_STEP])
    make_void(Pairing.objects.filter(pk__in=ids))
    return bool(ids)


def _ready(tournament: Tournament) -> list[Pairing]:
    playing = tournament.pairings.filter(status=PairingStatus.PLAYING)
    pending = Pairing.objects.filter(status=PairingStatus.PENDING).order_by("round_id")
    free = (
        Entrant.objects.filter(tournament=tournament)
        .exclude(pk__in=playing.values("first"))
        .exclude(pk__in=playing.values("second"))
    )
    # Each free entrant's next round as either mover is one step down an index.
    next_rounds = {
        entrant_id: min(filter(None, rounds), default=None)
        for entrant_id, *rounds in free.values_list(
            "pk",
            Subquery(pending.filter(first=OuterRef("pk")).values("round_id")[:1]),
            Subquery(pending.filter(second=OuterRef("pk")).values("round_id")[:1]),
        )
    }
    shared = [round for round, waiting in Counter(next_rounds.values()).items() if waiting > 1]
    candidates = pending.filter(round__in=shared, first__in=next_rounds, second__in=next_rounds)
    return [
        pairing
        for pairing in candidates.select_related("first__player", "second__player").in_order()
        if next_rounds[pairing.first_id] == pairing.round_id == next_rounds[pairing.second_id]
    ]


def _result_of(match: Match) -> Result:
    first, second = (seat.points or 0 for seat in match.seating)
    if match.end_reason == EndReason.FORFEIT or (match.position and not match.position.still_in):
        return Result.forfeited(match.terms.game, FORFEIT_BY_WINNER[match.winner])
    return Result((first, second))
