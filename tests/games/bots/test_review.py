"""What the review of a finished match says."""

import json
from random import Random

import pytest

from stolik import EndReason, Exit, Level
from stolik_flotylla.review import review as review_flotylla
from stolik_flotylla.rules import GRID, Flotylla, FlotyllaRules
from stolik_kod.review import review as review_kod
from stolik_kod.rules import Card, Kod, KodRules
from tests.games.bots.playing import CUP, ELL, FLEET, kod, play_out, winning_moves


def review_shots(shots, fleet=FLEET, **rules):
    """Seat 0 fires the shots, and seat 1 answers each with a miss along row J."""
    moves = [(1, fleet), (0, FLEET)]
    for column, shot in enumerate(shots.split(), 1):
        moves += [(0, shot), (1, f"J{column}")]
    start = Flotylla.deal(FlotyllaRules(**rules), first_seat=0)
    return review_flotylla(start, moves, [Exit(1, EndReason.RESIGNATION, len(moves))])


def test_a_first_shot_in_the_corner_is_set_beside_one_in_the_middle():
    first, answer = review_shots("A1")
    assert (first["number"], first["seat"], first["cell"]) == (3, 0, "A1")
    assert (answer["number"], answer["seat"], answer["cell"]) == (4, 1, "J1")
    assert first["hit_chance"] == pytest.approx(0.08, abs=0.005)
    assert first["best_chance"] == pytest.approx(0.214, abs=0.007)
    assert first["best_cell"][0] in "DEFG"
    assert first["heat"][GRID.cell(first["best_cell"])] == max(first["heat"])


def test_a_shot_that_had_to_hit_is_the_best_one():
    note = review_shots("B1 A1 A2")[-2]
    assert (note["hit_chance"], note["best_cell"], note["best_chance"]) == (1, "A2", 1)
    assert note["heat"][GRID.cell("A1")] == note["heat"][GRID.cell("B1")] == 0


def test_a_shot_is_judged_only_by_what_the_shooter_knew():
    assert review_shots("F6 A1") == review_shots("F6 A1", "fleet J1-J5 H1-H4 B9-D9 D3-D5 H7-H8")


def test_the_house_rules_count_as_knowledge():
    assert review_shots("I1 I2 H3", ships_may_touch=False)[-2]["hit_chance"] == 0


def test_every_shot_of_a_whole_match_gets_a_note_in_json():
    start = Flotylla.deal(FlotyllaRules(extra_shot_on_hit=True), first_seat=1)
    end, moves = play_out(start, [Level.HARD, Level.EASY])
    notes = review_flotylla(start, moves, end.exits)
    assert [(note["seat"], note["cell"]) for note in notes] == moves[2:]
    assert all(0 <= note["hit_chance"] <= note["best_chance"] <= 1 for note in notes)
    assert json.loads(json.dumps(notes, allow_nan=False)) == notes


#: After these, seat 0 needs only a red or a grey ball on C4.
BUILD_UP = [(0, "R@D5"), (1, "G@E4"), (0, "R@D6"), (1, "G@F4"), (0, "R@D7")]


def test_a_win_that_is_left_open_and_then_missed_is_noted_twice():
    moves = [*BUILD_UP, (1, "B@G4"), (0, "Y@G3")]
    *quiet, careless, blind = review_kod(kod(), moves, [])
    assert not any(note["missed_win"] or note["left_open"] for note in quiet)
    assert careless == {"number": 6, "seat": 1, "missed_win": None, "left_open": "R@C4"}
    assert blind == {"number": 7, "seat": 0, "missed_win": "R@C4", "left_open": None}


def test_a_code_made_without_the_claim_that_it_needs_is_a_missed_win():
    moves = [*BUILD_UP, (1, "B@G4"), (0, "R@C4")]
    assert review_kod(kod(must_claim=True), moves, [])[-1]["missed_win"] == "R@C4!"
    assert review_kod(kod(), moves, [])[-1]["missed_win"] is None


def test_the_next_player_is_the_next_one_still_in():
    start = kod(cards=(ELL, CUP, Card.parse("##/##/#. BLUE")))
    notes = review_kod(start, [*BUILD_UP, (1, "B@G4")], [Exit(2, EndReason.RESIGNATION, 0)])
    assert notes[-1]["left_open"] == "R@C4"


def test_the_notes_on_kod_agree_with_the_referee():
    noted = 0
    for seed in range(6):
        game = Kod.deal(KodRules(), seats=3, first_seat=0, rng=Random(seed))
        end, moves = play_out(game, [Level.EASY] * 3, seed)
        for note, move in zip(review_kod(game, moves, end.exits), moves, strict=True):
            could_win, game = winning_moves(game), game.play(*move)
            missed, left = (set(), set()) if game.outcome else (could_win, winning_moves(game))
            assert note["missed_win"] in (missed or {None})
            assert note["left_open"] in (left or {None})
            noted += bool(left)
    assert noted >= 6
