"""Whatever an organiser does, in whatever order, the tournament ends properly."""

from contextlib import suppress
from random import Random

import pytest

from foundation.refusals import Refusal
from games.terms import TermsRequest
from players.models import Player
from tournaments import services
from tournaments.pure.results import Forfeit
from tournaments.setups import Setup
from tournaments.snapshots import Snapshot

RESULTS = [{"points": p} for p in ((2, 0), (0, 2), (1, 1), (1, 1), (1, 1))]
RESULTS += [{"forfeit": forfeit} for forfeit in Forfeit]


@pytest.mark.parametrize("seed", range(6))
def test_results_corrections_and_withdrawals_in_any_order_end_with_every_place_settled(db, seed):
    rng, player = Random(seed), Player.objects.create(name="Organiser", is_guest=True)
    setup = Setup(name="Any", terms=TermsRequest(game="KOD"), over_the_board=True, cycles=1)
    id = services.create_tournament(player=player, setup=setup).pk
    services.add_named_entrants(
        player=player, tournament_id=id, names="ABCDEF"[: rng.randint(3, 6)]
    )
    tournament = services.start_tournament(player=player, tournament_id=id)

    for step in range(200):
        is_meddling = step < 25 and (tournament.is_over or rng.random() < 0.3)
        if tournament.is_cancelled or (tournament.is_over and not is_meddling):
            break
        if is_meddling and rng.random() < 0.15:
            entrant = rng.choice(tournament.entrants.all())
            with suppress(Refusal):  # it may have ended
                tournament = services.withdraw_entrant(player=player, entrant_id=entrant.pk)
            continue
        games = (
            tournament.pairings.exclude(status="VOID")
            if is_meddling
            else tournament.pairings.open()
        )
        if games:
            pairing, result = rng.choice(games.in_order()), rng.choice(RESULTS)
            tournament = services.record_result(
                player=player, pairing_id=pairing.pk, reason="Why not", **result
            )

    snapshot = Snapshot(tournament)
    assert tournament.is_over
    assert not tournament.pairings.open().exists()
    if not tournament.is_cancelled:
        ranks = [standing.place.rank for standing in snapshot.standings if standing.place.rank]
        assert ranks == list(range(1, len(ranks) + 1))
        assert tournament.winner == snapshot.standings[0].entrant
        assert sorted(each.tie for each in snapshot.ranking.valid_playoffs) == sorted(
            p.tie for p in snapshot.playoffs if not p.is_void
        )
