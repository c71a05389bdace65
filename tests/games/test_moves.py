"""Playing moves, once each, whatever is retried or sent at the same instant."""

from collections import Counter
from hashlib import sha256
from uuid import uuid4

import pytest
from django.db import connection

from games.models import Match
from players.keys import forget_old_keys
from tests.notifications.calls import watch
from tests.support.client import FLEET, FLEET_CELLS
from tests.support.database import at_once
from tests.support.matches import assert_replays, shooting

SHIPS = [
    {"kind": kind, "at": at, "direction": "ACROSS"}
    for kind, at in zip(
        ("CUTTER", "SUBMARINE", "FRIGATE", "BATTLESHIP", "CARRIER"),
        ("i1", "G 1", "E1", "C1", "A1"),
        strict=True,
    )
]


def test_two_people_play_flotylla_to_the_end(site):
    id, host, guest = shooting(site)
    for cell in FLEET_CELLS:
        last = host.play(id, cell)
        refused = guest.play(id, cell)["error"]
    assert last["move"]["shot"] == {"cell": "I2", "result": "SUNK", "ship": None}
    assert last["match"]["outcome"] == {"reason": "FLEET_SUNK", "winner": 0}
    assert [seat["points"] for seat in last["match"]["seats"]] == [17, 15]
    assert refused["code"] == "WRONG_STATE"
    assert_replays(Match.objects.get())


@pytest.mark.parametrize("game", ["FLOTYLLA", "KOD"])
def test_anyone_can_check_afterwards_that_no_secret_was_changed(site, game):
    id, host, guest = site.match(game)
    if game == "FLOTYLLA":
        assert [seat["commitment"] for seat in host.match(id)["seats"]] == [None, None]
        host.play(id, "fleet random"), guest.play(id, "fleet random")
    during = site.client().match(id)["seats"]
    host.act("resign", id)
    after = site.client().match(id)

    assert [seat["secret"] for seat in during] == [None, None]
    secrets = [seat["secret"] for seat in after["seats"]]
    assert [sha256(s.encode()).hexdigest() for s in secrets] == [s["commitment"] for s in during]
    salts, texts = zip(*(secret.split(":") for secret in secrets), strict=True)
    assert [len(bytes.fromhex(salt)) for salt in set(salts)] == [16, 16]
    shown = [move["notation"] for move in after["moves"]] or [
        f"{'/'.join(card['pattern'])} {card['forbidden']}" for card in after["view"]["cards"]
    ]
    assert list(texts) == shown


def test_a_move_in_parts_is_stored_in_notation(site):
    id, host, guest = site.match()
    assert host.play(id, {"fleet": SHIPS})["move"]["notation"] == FLEET
    guest.play(id, FLEET)
    assert host.play(id, {"shot": "b 7"})["move"]["notation"] == "B7"

    id, host, guest = site.match("KOD")
    played = [
        host.play(id, {"place": {"color": "RED", "at": "d5"}}),
        guest.play(id, {"slide": {"from": "D4", "to": "C5"}}),
        host.play(id, {"swap": {"at": "D5", "color": "GREY", "claim": True}}),
    ]
    assert [answer["move"]["notation"] for answer in played] == ["R@D5", "D4-C5", "D5=W!"]
    assert played[-1]["match"]["outcome"] == {"reason": "FALSE_CLAIM", "winner": 1}


@pytest.mark.parametrize(
    ("move", "code", "rule"),
    [
        ("B7", "ILLEGAL_MOVE", "FLEET_FIRST"),
        ("K11", "ILLEGAL_MOVE", "OFF_BOARD"),
        ("fleet A1-A5 A1-A4 E1-E3 G1-G3 I1-I2", "ILLEGAL_MOVE", "SHIPS_OVERLAP"),
        ({"fleet": []}, "ILLEGAL_MOVE", "FLEET_INCOMPLETE"),
        ({"fleet": [*SHIPS[:2], SHIPS[1], *SHIPS[3:]]}, "ILLEGAL_MOVE", "FLEET_INCOMPLETE"),
        ({"fleet": [{**SHIPS[0], "at": "J10"}, *SHIPS[1:]]}, "ILLEGAL_MOVE", "SHIP_OFF_BOARD"),
        ({"shot": "fleet random"}, "INVALID_INPUT", "UNREADABLE_MOVE"),
        ({"place": {"color": "RED", "at": "D5"}}, "INVALID_INPUT", "UNREADABLE_MOVE"),
        ("", "INVALID_INPUT", "UNREADABLE_MOVE"),
        ("A\x001", "INVALID_INPUT", "UNREADABLE_MOVE"),
    ],
)
def test_a_refused_move_names_its_rule_and_changes_nothing(site, move, code, rule):
    id, host, _guest = site.match()
    before = host.match(id, "version moveCount deadline")
    error = host.play(id, move)["error"]
    assert (error["code"], error["rule"], error["field"]) == (code, rule, "move")
    assert host.match(id, "version moveCount deadline") == before


def test_a_move_out_of_turn_or_before_the_start_is_refused(site):
    id, host, guest = shooting(site)
    assert guest.play(id, "A1")["error"]["code"] == "NOT_YOUR_TURN"
    waiting = host.create()["match"]["id"]
    assert host.play(waiting, FLEET)["error"]["code"] == "WRONG_STATE"


def test_a_move_with_another_number_is_stale_but_a_fleet_is_not(site):
    id, host, guest = site.match()
    assert [player.play(id, FLEET, number=1)["error"] for player in (host, guest)] == [None, None]
    assert host.play(id, "A1", number=2)["error"]["code"] == "STALE"
    assert host.play(id, "A1", number=3)["move"]["number"] == 3


def test_both_fleets_sent_at_the_same_instant_are_accepted(site):
    id, host, guest = site.match()
    answers = at_once(lambda: host.play(id, FLEET), lambda: guest.play(id, FLEET))
    assert {answer["move"]["number"] for answer in answers} == {1, 2}
    assert host.match(id)["toMove"] == [0]


def test_of_shots_sent_from_several_devices_at_once_one_is_played(site):
    id, host, _guest = shooting(site)
    answers = at_once(*(lambda n=n: host.play(id, f"J{n}") for n in range(1, 7)))
    codes = Counter(answer["error"] and answer["error"]["code"] for answer in answers)
    assert codes == {None: 1, "NOT_YOUR_TURN": 5}


def test_a_move_that_races_a_resignation_leaves_one_outcome_that_the_moves_agree_with(site):
    for _ in range(5):
        id, host, guest = shooting(site)
        shot, _resigned = at_once(
            lambda id=id, host=host: host.play(id, "A1"),
            lambda id=id, guest=guest: guest.act("resign", id),
        )
        match = host.match(id)
        assert match["outcome"] == {"reason": "RESIGNATION", "winner": 0}
        assert len(match["moves"]) == (2 if shot["error"] else 3)
        assert_replays(Match.objects.get(pk=id))


def test_a_resent_move_gives_the_first_one_back_with_the_match_as_it_is_now(site):
    id, host, guest = shooting(site)
    first = host.play(id, "A1", key="k", number=3)
    guest.play(id, "A1")
    again = host.play(id, "A1", key="k", number=3)
    assert (again["move"], again["match"]["moveCount"]) == (first["move"], 4)
    guest.act("resign", id)
    again = host.play(id, "A1", key="k", number=3)
    assert (again["move"], again["match"]["status"]) == (first["move"], "FINISHED")


def test_twins_with_one_key_at_once_act_once(site):
    id, host, _guest = site.match()
    fleets = at_once(*[lambda: host.play(id, "fleet random", key="fleet")["move"]] * 4)
    created = at_once(*[lambda: host.create(key="match")["match"]["id"]] * 4)
    assert fleets == [fleets[0]] * 4
    assert len(set(created)) == 1
    assert Match.objects.count() == 2


def test_a_key_is_looked_up_before_any_other_check(site):
    id, host, _guest = shooting(site)
    host.play(id, "A1", key="k")
    hidden = site.guest().create(isPrivate=True)["match"]["id"]
    answers = [
        host.play(id, "A2", key="k"),
        host.play(id, "nonsense", key="k"),
        host.play(id, {"shot": "Z99"}, key="k"),
        host.play(hidden, "A1", key="k"),
        host.play(str(uuid4()), "A1", key="k"),
        host.create(seats=9, key="k"),
    ]
    assert {answer["error"]["code"] for answer in answers} == {"KEY_REUSED"}


def test_a_key_belongs_to_one_player_and_is_not_used_up_by_a_refusal(site):
    id, host, guest = shooting(site)
    assert host.play(id, "Z1", key="k")["error"]["code"] == "ILLEGAL_MOVE"
    assert host.play(str(uuid4()), "A1", key="k")["error"]["code"] == "NOT_FOUND"
    assert host.play(id, "A1", key="k")["move"]["number"] == 3
    assert guest.play(id, "A1", key="k")["move"]["number"] == 4


def test_a_key_lasts_seven_days_and_is_then_cleared_away(site, clock):
    guest = site.guest()
    first = guest.create(key="k")["match"]["id"]
    clock.advance(7 * 24 * 3600)
    forget_old_keys()
    assert guest.create(key="k")["match"]["id"] == first
    clock.advance(2 * 24 * 3600)
    forget_old_keys()
    assert guest.create(key="k")["match"]["id"] != first


@pytest.mark.parametrize("is_watched", [True, False])
def test_a_move_takes_the_same_few_statements_however_many_came_before(
    site, count_queries, is_watched
):
    id, host, guest = shooting(site)
    if is_watched:
        watch(host, id), watch(guest, id)
    host.play(id, "H1"), guest.play(id, "H1")
    counts = []
    for column in range(1, 11):
        with count_queries() as queries:
            host.play(id, f"J{column}", key=f"k{column}", fields="version")
        guest.play(id, f"J{column}")
        counts.append(len([sql for sql in queries if not sql.startswith("BEGIN")]))
    watched, unwatched = (5, 11) if connection.vendor == "postgresql" else (6, 10)
    assert set(counts) == {watched if is_watched else unwatched}
