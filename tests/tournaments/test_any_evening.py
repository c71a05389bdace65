"""Whatever an organiser does, in any format and any order, it ends properly and can be undone."""

from contextlib import suppress
from itertools import count
from random import Random

import pytest
from django.db import transaction

from foundation.refusals import Refusal
from games.terms import TermsRequest
from players.models import Player
from tournaments import services
from tournaments.explanations import explain
from tournaments.models import Tournament
from tournaments.setups import Setup
from tournaments.snapshots import Snapshot

FORMATS = {
    "round robin": {},
    "round robin and finals": {"finalists": 3},
    "groups and finals": {"groups": 2, "finalists": 2},
    "Swiss": {"format": "SWISS"},
    "Swiss and finals": {"format": "SWISS", "finalists": 4},
    "tables of three": {"format": "SWISS", "table_size": 3, "playoff_places": 3},
    "tables of four and finals": {"format": "SWISS", "table_size": 4, "finalists": 2},
    "knock-out": {"format": "KNOCKOUT"},
    "knock-out of two games": {"format": "KNOCKOUT", "cycles": 2},
}


class Evening:
    def __init__(self, seed, settings):
        self.rng, self.names = Random(seed), (f"Entrant {n}" for n in count(1))
        self.player = Player.objects.create(name="Organiser", is_guest=True)
        terms, settings = TermsRequest(game="KOD"), {"cycles": 1, **settings}
        setup = Setup(name="Any", terms=terms, over_the_board=True, **settings)
        self.id = services.create_tournament(player=self.player, setup=setup).pk
        size = self.rng.randint(4, 9 if len(settings.keys() - {"finalists"}) > 1 else 6)
        self.do("add_named_entrants", names=[next(self.names) for _ in range(size)])
        self.do("start_tournament")

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.id)

    def do(self, service, **arguments):
        if not {"pairing_id", "entrant_id", "entrant_ids"} & set(arguments) or "swap" in service:
            arguments["tournament_id"] = self.id
        getattr(services, service)(player=self.player, **arguments)

    def seen(self):
        """All that counts. Void games and the numbers of rounds are left out."""
        snapshot = Snapshot(tournament := self.tournament)
        games = snapshot.with_entrants(tournament.pairings.exclude(status="VOID"))
        return (
            (tournament.status, tournament.winner),
            [(s.entrant.name, s.place.rank, s.points, explain(s)) for s in snapshot.standings],
            sorted((str(game), game.status, str(game.result)) for game in games),
        )

    def game(self, games):
        return self.rng.choice(games.in_order()) if games.exists() else None

    def entrants(self, most=1, **which):
        field = list(self.tournament.entrants.filter(**which).values_list("pk", flat=True))
        return self.rng.sample(field, min(len(field), most))

    def score(self, game):
        seats = range(len(game.seating))
        absent = {seat for seat in seats if seat in game.absent_seats or self.rng.random() < 0.07}
        present, points = [seat for seat in seats if seat not in absent], None
        if len(present) > 1:
            top = self.rng.sample(present, self.rng.choice([1, 1, 2]))
            points = [2 // len(top) if seat in top else 0 for seat in seats]
        self.do(
            "record_result", pairing_id=game.pk, points=points, absent_seats=absent, reason="So"
        )

    def play(self):
        if game := self.game(self.tournament.pairings.open()):
            self.score(game)

    def correct(self):
        if game := self.game(self.tournament.pairings.scored().exclude(status="VOID")):
            self.score(game)
            return game if self.tournament.pairings.get(pk=game.pk).version > game.version else None
        return None

    def correct_and_undo(self):
        before = self.seen()
        if game := self.correct():
            self.undo(before, "undo_correction", pairing_id=game.pk)

    def withdraw(self):
        leavers = self.entrants(self.rng.choice([1, 1, 2]), withdrawal="")
        self.do("withdraw_entrants", entrant_ids=leavers)
        return leavers

    def withdraw_and_reinstate(self):
        before = self.seen()
        *others, last = self.withdraw()
        for id in others:
            self.undo(None, "reinstate_entrant", entrant_id=id)
        self.undo(before, "reinstate_entrant", entrant_id=last)

    def undo(self, before, service, **arguments):
        try:
            self.do(service, **arguments)
        except Refusal as refusal:
            pytest.fail(f"{service} was refused at once: {refusal.message}")
        assert before in (None, self.seen())

    def reinstate(self):
        for id in self.entrants(withdrawal__gt=""):
            self.do("reinstate_entrant", entrant_id=id)

    def take_a_result_back(self):
        if game := self.game(self.tournament.pairings.scored()):
            self.do("clear_result", pairing_id=game.pk, reason="Too soon")

    def add_a_latecomer(self):
        self.do("add_named_entrants", names=[next(self.names)])

    def change_a_round(self):
        round = self.tournament.rounds.count()
        match self.rng.randrange(3):
            case 0:
                self.do("swap_entrants", round=round, entrant_ids=self.entrants(2))
            case 1:
                self.do("redraw_round", round=round)
            case 2:
                round += self.rng.randrange(2)
                self.do("excuse_entrant", entrant_id=self.entrants()[0], round=round)

    def meddle(self):
        slips = [self.correct, self.correct_and_undo, self.withdraw_and_reinstate] * 2
        slips += [self.withdraw, self.reinstate, self.take_a_result_back, self.add_a_latecomer]
        slips += [self.change_a_round] * 2 * self.tournament.is_swiss
        with suppress(Refusal), transaction.atomic():
            self.rng.choice(slips)()


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.usefixtures("seeded_lots")
def test_any_evening_ends_with_one_winner_and_doing_then_undoing_changes_nothing(db, format, seed):
    evening, slips = Evening(f"{format} {seed}", FORMATS[format]), 0
    while not (tournament := evening.tournament).is_cancelled:
        if slips < 14 and (tournament.is_over or evening.rng.random() < 0.4):
            slips += 1
            evening.meddle()
        elif tournament.is_over:
            break
        else:
            assert tournament.pairings.open().exists()
            evening.play()

    snapshot = Snapshot(tournament)
    ranks = [standing.place.rank for standing in snapshot.standings if standing.place.rank]
    assert not tournament.pairings.open().exists()
    assert len(snapshot.standings) == len(snapshot.entrants)
    if tournament.is_cancelled:
        assert not tournament.entrants.filter(withdrawal="").exists()
        return
    assert (ranks.count(1), tournament.winner) == (1, snapshot.standings[0].entrant)
    assert all(rank in (index + 1, ranks[index - 1]) for index, rank in enumerate(ranks))
    if format == "round robin":
        assert len(set(ranks)) == len(ranks)
    valid = sorted(playoff.tie for playoff in snapshot.ranking.valid_playoffs)
    assert valid == sorted(playoff.tie for playoff in snapshot.playoffs if not playoff.is_void)
