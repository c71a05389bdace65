"""Creating matches and taking seats."""

import re
from collections import Counter
from uuid import uuid4

import pytest

from games.models import Deck, Match
from games.services.sweep import sweep
from tests.support.database import at_once


def test_the_creator_sits_first_then_the_bots_then_those_who_join(site):
    host, guest = site.guest("Łucja"), site.guest("大輔")
    match = host.create("KOD", seats=4, bots=["EASY", "EASY"], firstSeat=3)["match"]
    assert (match["status"], match["view"], match["toMove"]) == ("OPEN", None, [])

    match = guest.join(match["id"])["match"]

    names = [seat["player"]["name"] for seat in match["seats"]]
    assert names == ["Łucja", "Easy bot", "Easy bot 2", "大輔"]
    assert (match["status"], match["mySeat"], match["toMove"]) == ("ACTIVE", 3, [3])


def test_joining_twice_is_harmless(site):
    id, host, guest = site.match()
    before = guest.match(id)
    assert guest.join(id)["match"]["version"] == before["version"]
    assert host.join(code=before["inviteCode"])["match"]["mySeat"] == 0


def test_an_invite_code_can_be_read_aloud_and_typed_carelessly(site):
    match = site.guest().create(isPrivate=True)["match"]
    assert re.fullmatch(r"[^01IOL]{3}-[^01IOL]{3}-[^01IOL]{3}", match["inviteCode"])
    typed = f" {match['inviteCode'].lower().replace('-', ' ')} "
    assert site.guest().join(code=typed)["match"]["id"] == match["id"]


def test_ten_players_join_the_last_seat_at_once_and_one_is_seated(site):
    id = site.guest().create()["match"]["id"]
    guests = [site.guest() for _ in range(10)]
    answers = at_once(*(lambda guest=guest: guest.join(id) for guest in guests))
    codes = Counter(answer["error"] and answer["error"]["code"] for answer in answers)
    assert codes == {None: 1, "MATCH_FULL": 9}


def test_the_first_mover_is_drawn_at_random(site):
    guest = site.guest()
    drawn = {guest.create("KOD", bots=["EASY"])["match"]["firstSeat"] for _ in range(30)}
    assert drawn == {0, 1}


def test_a_seat_that_is_given_up_can_be_taken_again(site):
    host, first, second = site.guest(), site.guest(), site.guest()
    id = host.create("KOD", seats=3)["match"]["id"]
    first.join(id)
    assert first.act("abortMatch", id)["error"]["code"] == "WRONG_STATE"
    assert first.act("leaveMatch", id)["match"]["mySeat"] is None
    assert second.join(id)["match"]["mySeat"] == 1
    assert host.act("leaveMatch", id)["match"]["status"] == "ABORTED"


def test_an_open_match_that_nobody_joins_expires(site, clock):
    host = site.guest()
    id = host.create()["match"]["id"]
    clock.advance(23 * 3600)
    sweep()
    assert host.match(id)["status"] == "OPEN"
    clock.advance(3601)
    clock.advance(0)
    sweep()
    assert host.match(id)["outcome"] == {"reason": "ABORTED", "winner": None}
    assert site.guest().join(id)["error"]["code"] == "WRONG_STATE"


def test_a_match_keeps_its_copy_of_a_deck_that_is_later_deleted(site):
    cards = [f"#.#.#/#...# {color}" for color in ("RED", "YELLOW", "BLUE", "GREEN")]
    deck = Deck.objects.create(name="Pudełko", cards="\n".join(cards))
    id, host, _guest = site.match("KOD", kod={"deck": "Pudełko", "moveLimit": 20})
    deck.delete()
    assert host.match(id)["view"]["cards"][0]["pattern"] == ["#.#.#", "#...#"]
    rules = host.match(id, "rules { ... on KodRules { moveLimit deck { name } } }")["rules"]
    assert rules == {"moveLimit": 20, "deck": {"name": "Pudełko"}}


@pytest.mark.parametrize(
    ("options", "field", "cause"),
    [
        ({"game": "KOD", "seats": 5}, "seats", "2, 3, 4"),
        ({"seats": 3}, "seats", "3 seats"),
        ({"seats": -1}, "seats", "-1 seats"),
        ({"bots": ["EASY", "EASY"]}, "bots", "at most 1"),
        ({"firstSeat": 2}, "firstSeat", "0 to 1"),
        ({"firstSeat": -1}, "firstSeat", "0 to 1"),
        ({"clock": {"perMoveSeconds": 0}}, "clock", "perMoveSeconds"),
        ({"clock": {"initialSeconds": 2**31 - 1}}, "clock", "initialSeconds"),
        ({"clock": {"initialSeconds": 60, "incrementSeconds": -1}}, "clock", "incrementSeconds"),
        ({"clock": {"initialSeconds": 60, "perMoveSeconds": 5}}, "clock", "either"),
        ({"clock": {"perMoveSeconds": 60, "incrementSeconds": 5}}, "clock", "either"),
        ({"clock": {}}, "clock", "either"),
        ({"kod": {}}, "kod", "not for Flotylla"),
        ({"game": "KOD", "kod": {"moveLimit": 19}}, "kod", "20 to 2000"),
        ({"game": "KOD", "kod": {"deck": "lost"}}, "deck", "lost"),
        ({"game": "KOD", "kod": {"deck": "a\0b"}}, "deck", "NUL"),
        ({"key": "k" * 256}, "key", "255"),
        ({"key": "a\0b"}, "key", "printable"),
    ],
)
def test_bad_input_names_its_cause_and_creates_nothing(site, options, field, cause):
    error = site.guest().create(**options)["error"]
    assert (error["code"], error["field"]) == ("INVALID_INPUT", field)
    assert cause in error["message"]
    assert not Match.objects.exists()


@pytest.mark.parametrize("id", [str(uuid4()), "", "17", "a\0b", "ż" * 10_000], ids=range(5))
def test_an_unknown_id_or_code_is_not_found(site, id):
    guest = site.guest()
    assert guest.match(id) is None
    answers = [guest.join(id), guest.join(code=id), guest.play(id, "A1"), guest.act("resign", id)]
    assert {answer["error"]["code"] for answer in answers} == {"NOT_FOUND"}


def test_changing_a_match_needs_a_token_and_a_seat(site):
    id, _host, _guest = site.match("KOD")
    assert site.client().create()["error"]["code"] == "UNAUTHENTICATED"
    assert site.client().play(id, "R@D5")["error"]["code"] == "UNAUTHENTICATED"
    assert site.guest().play(id, "R@D5")["error"]["code"] == "FORBIDDEN"
    assert site.guest().act("resign", id)["error"]["code"] == "FORBIDDEN"


def test_a_match_stores_every_house_rule_so_that_a_new_default_cannot_change_it(site):
    site.guest().create()
    assert Match.objects.get().house_rules == {
        "ships_may_touch": True,
        "extra_shot_on_hit": False,
        "sunk_report": "PLAIN",
    }


def test_an_id_in_capitals_goes_with_its_invite_code(site):
    match = site.guest().create(isPrivate=True)["match"]
    assert site.guest().join(match["id"].upper(), match["inviteCode"])["error"] is None
