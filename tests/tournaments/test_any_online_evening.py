"""Whatever players, clocks, staff and the organiser do online, it never stalls, and ends."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.utils import timezone

from foundation.refusals import Refusal
from games import services as games
from games.models import Match
from games.terms import TermsRequest
from players.models import Player
from stolik import EndReason
from tests.tournaments import test_any_evening as any_evening
from tournaments import services
from tournaments.services import accounts, progress
from tournaments.setups import Setup
from tournaments.snapshots import Snapshot

FORMATS = any_evening.FORMATS


class OnlineEvening(any_evening.Evening):
    def __init__(self, seed, settings):
        self.rng = Random(seed)
        self.player = Player.objects.create(name="Organiser", is_guest=True)
        setup = Setup(name="Any", terms=TermsRequest(game="KOD"), **{"cycles": 1, **settings})
        self.id = services.create_tournament(player=self.player, setup=setup).pk
        for _ in range(self.rng.randint(4, 8 if len(settings.keys() - {"finalists"}) else 5)):
            self.add_a_latecomer()
        self.do("start_tournament")

    def add_a_latecomer(self):
        player = Player.objects.create(name=f"P{Player.objects.count()}", is_guest=True)
        services.join_tournament(player=player, tournament_id=self.id)

    def seen(self):
        status, table, games = super().seen()
        return status, table, [(who, how.replace("PLAYING", "PENDING"), r) for who, how, r in games]

    def advance(self):
        progress.advance(tournament_id=self.id)

    def play(self):
        game = self.game(self.tournament.pairings.filter(status="PLAYING", match__ended_at=None))
        if not game:
            return
        match, luck = game.match, self.rng.random()
        position, players = match.position, match.players
        seat = position.to_move[0]
        if luck < 0.2:
            move = str(self.rng.choice(position.moves_for(seat)))
            with suppress(Refusal):
                games.play(player=players[seat], match_id=match.pk, move=move)
        elif luck < 0.24:
            games.call_off(match_id=match.pk)
        elif luck < 0.35:
            games.put_out(match_id=match.pk, seats=[seat], reason=EndReason.FORFEIT)
        else:
            games.resign(player=players[self.rng.choice(position.still_in)], match_id=match.pk)

    def correct_and_undo(self):
        self.advance()
        super().correct_and_undo()

    def withdraw_and_reinstate(self):
        """A match that has a move is played anew, or goes on without them."""
        self.advance()
        if not Match.objects.filter(ended_at=None, move_count__gt=0).exists():
            super().withdraw_and_reinstate()

    def take_a_result_back(self):
        """Online there is no such thing, so an account is deleted instead."""
        for entrant in self.tournament.entrants.filter(pk__in=self.entrants()):
            Player.objects.filter(pk=entrant.player_id).update(
                deleted_at=timezone.now(), is_active=False
            )
            accounts.forget(player=Player.objects.get(pk=entrant.player_id))

    def check(self):
        tournament = self.tournament
        playing = tournament.pairings.filter(status="PLAYING")
        live = Match.objects.filter(ended_at=None).values_list("pk", flat=True)
        assert set(live) == set(playing.values_list("match", flat=True)), "a stray match"
        assert tournament.is_over != playing.exists(), "stalled"
        busy = Counter(playing.values_list("seats__entrant", flat=True))
        assert max(busy.values(), default=1) == 1
        snapshot = Snapshot(tournament)
        if not tournament.is_cancelled:
            assert not snapshot.ranking.due_playoffs
            valid = sorted(playoff.tie for playoff in snapshot.ranking.valid_playoffs)
            assert valid == sorted(each.tie for each in snapshot.playoffs if not each.is_void)
        for game in playing:
            assert not any(game.entrants[seat].withdrawal for seat in game.match.position.still_in)


@pytest.mark.parametrize(
    "format", ["groups and finals", "tables of three", "knock-out of two games"]
)
@pytest.mark.parametrize("seed", range(1))
@pytest.mark.usefixtures("seeded_lots")
def test_any_online_evening_ends_with_one_winner(db, format, seed):
    evening, slips = OnlineEvening(f"{format} {seed}", FORMATS[format]), 0
    while not (tournament := evening.tournament).is_cancelled:
        if slips < 14 and (tournament.is_over or evening.rng.random() < 0.4):
            slips += 1
            evening.meddle()
        elif tournament.is_over:
            winners = [
                each.entrant for each in Snapshot(tournament).standings if each.place.rank == 1
            ]
            assert winners == [tournament.winner]
            break
        else:
            evening.play()
        if evening.rng.random() < 0.7:
            evening.advance()
            evening.check()
