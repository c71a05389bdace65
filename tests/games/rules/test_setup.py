"""Seats, first movers and house rules."""

from random import Random

import pytest

from stolik import InvalidSetup
from stolik_flotylla import Flotylla
from stolik_flotylla.rules import FlotyllaRules
from stolik_kod import Kod
from stolik_kod.rules import KodRules


def deal(kind, seats, first_seat):
    return kind.deal(kind.house_rules(), seats=seats, first_seat=first_seat, rng=Random(1))


@pytest.mark.parametrize(
    ("kind", "seats"), [(Flotylla, 1), (Flotylla, 3), (Kod, -1), (Kod, 1), (Kod, 5), (Kod, 99)]
)
def test_flotylla_is_for_two_and_kod_for_two_to_four(kind, seats):
    with pytest.raises(InvalidSetup, match=f"cannot have {seats} seats"):
        deal(kind, seats, 0)


def test_any_seat_at_the_table_may_move_first():
    assert [deal(Kod, 4, first).to_move for first in range(4)] == [(0,), (1,), (2,), (3,)]


@pytest.mark.parametrize("kind", [Flotylla, Kod])
@pytest.mark.parametrize("first_seat", [-1, 2])
def test_a_seat_that_is_not_there_cannot_move_first(kind, first_seat):
    with pytest.raises(InvalidSetup, match="from 0 to 1"):
        deal(kind, 2, first_seat)


def test_house_rules_that_are_left_out_take_their_defaults():
    assert FlotyllaRules.load({}) == FlotyllaRules()
    assert KodRules.load({"must_claim": True, "deck": None}) == KodRules(must_claim=True)


@pytest.mark.parametrize("limit", [20, 2000])
def test_the_move_limit_is_from_20_to_2000(limit):
    assert KodRules.load({"move_limit": limit}).move_limit == limit


@pytest.mark.parametrize(
    ("rules", "data", "cause"),
    [
        (KodRules, {"move_limit": 19}, "from 20 to 2000"),
        (KodRules, {"move_limit": 2001}, "from 20 to 2000"),
        (KodRules, {"move_limit": 10**30}, "from 20 to 2000"),
        (KodRules, {"move_limit": "300"}, "move_limit"),
        (KodRules, {"must_claim": None}, "must_claim"),
        (KodRules, {"mustClaim": True}, "mustClaim"),
        (KodRules, {"deck": {"name": "mine"}}, "cards"),
        (KodRules, {"deck": {"name": "mine", "cards": ""}}, "4 to 64 cards"),
        (FlotyllaRules, {"sunk_report": "LOUD"}, "sunk_report"),
        (FlotyllaRules, {"sunk_report": "\ud800"}, "sunk_report is wrong"),
        (FlotyllaRules, {"ships_may_touch": 1}, "ships_may_touch"),
        (FlotyllaRules, {"move_limit": 300}, "move_limit"),
    ],
)
def test_a_bad_house_rule_is_refused_with_its_cause(rules, data, cause):
    with pytest.raises(InvalidSetup, match=cause):
        rules.load(data)
