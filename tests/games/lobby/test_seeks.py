"""Quick pairing."""

from functools import partial

import pytest

from games.lobby.models import Seek
from games.lobby.tasks import sweep_lobby
from games.models import Match, Seat
from games.ratings.models import Rating
from players.models import Player
from tests.games.lobby.calls import cancel_seek, names, seek, status
from tests.support.database import at_once


@pytest.fixture
def rated(site):
    def rated(value):
        client = site.account(str(value))
        Rating.objects.create(player_id=client.id, game="KOD", mean=value, deviation=9, value=value)
        return client

    return rated


def test_the_second_seeker_is_matched_at_once(ala, ola):
    first = seek(ala, clock={"perMoveSeconds": 30})
    assert (first["seek"]["status"], first["match"]) == ("PENDING", None)
    assert ala.query("{ mySeeks { id } }")["mySeeks"] == [{"id": first["seek"]["id"]}]
    match = seek(ola, clock={"perMoveSeconds": 30})["match"]
    assert (names(match), match["isRated"]) == (["Ala", "Ola"], True)
    assert match["clock"] == {"perMoveSeconds": 30}
    assert status(ala, "seek", first["seek"]["id"]) == "MATCHED"
    assert ala.query("{ mySeeks { id } }")["mySeeks"] == []


@pytest.mark.parametrize(
    "terms", [{"game": "FLOTYLLA"}, {"kod": {"mustClaim": True}}, {"clock": {"perMoveSeconds": 9}}]
)
def test_seeks_on_different_terms_do_not_meet(ala, ola, terms):
    seek(ala)
    assert seek(ola, **terms)["seek"]["status"] == "PENDING"


def test_spelling_out_the_standard_rules_changes_nothing(ala, ola):
    seek(ala)
    assert seek(ola, kod={"moveLimit": 300})["seek"]["status"] == "MATCHED"


def test_engines_meet_only_engines(site, ala, ola):
    engine = site.account("Engine")
    Player.objects.filter(pk__in=[engine.id, ola.id]).update(is_bot=True)
    seek(ala), seek(engine)
    assert names(seek(ola)["match"]) == ["Engine", "Ola"]


def test_one_who_becomes_an_engine_while_waiting_meets_no_person(ala, ola):
    seek(ala)
    Player.objects.filter(pk=ala.id).update(is_bot=True)
    assert seek(ola)["match"] is None


def test_the_range_of_ratings_widens_with_the_wait(clock, rated):
    seek(rated(1500)), seek(rated(1900))
    for seconds, matches in ((9, 0), (1, 1)):
        clock.advance(seconds)
        sweep_lobby()
        assert Match.objects.count() == matches


def test_the_longest_waiting_takes_the_nearest_rating(clock, rated):
    for value in (1500, 1900, 1200):
        seek(rated(value))
    clock.advance(60)
    sweep_lobby()
    assert [player.name for player in Match.objects.get().players] == ["1500", "1200"]


def test_a_bot_comes_when_the_wait_ends(clock, ala):
    id = seek(ala, bot="HARD", waitSeconds=5)["seek"]["id"]
    for seconds, expected in ((4, "PENDING"), (1, "MATCHED")):
        clock.advance(seconds)
        sweep_lobby()
        assert status(ala, "seek", id) == expected
    assert [player.name for player in Match.objects.get().players] == ["Ala", "Hard bot"]


def test_a_person_is_preferred_to_the_bot(clock, rated):
    seek(rated(1500), bot="EASY", waitSeconds=10), seek(rated(1900))
    clock.advance(10)
    sweep_lobby()
    assert [player.name for player in Match.objects.get().players] == ["1500", "1900"]


def test_without_a_bot_a_seek_expires(clock, ala):
    id = seek(ala)["seek"]["id"]
    clock.advance(300)
    sweep_lobby()
    assert status(ala, "seek", id) == "EXPIRED"


def test_a_seek_that_sat_through_an_outage_starts_no_match(clock, ala, ola):
    id = seek(ala, bot="EASY")["seek"]["id"]
    clock.advance(3600, outage=True)
    assert seek(ola)["seek"]["status"] == "PENDING"
    assert status(ala, "seek", id) == "EXPIRED"


def test_a_cancelled_seek_is_not_matched_and_a_matched_one_not_cancelled(ala, ola):
    id = seek(ala)["seek"]["id"]
    assert cancel_seek(ola, id)["error"]["code"] == "NOT_FOUND"
    assert status(ola, "seek", id) is None
    assert [cancel_seek(ala, id)["seek"]["status"] for _ in range(2)] == ["CANCELLED"] * 2
    id = seek(ola)["seek"]["id"]
    assert not Match.objects.exists()
    seek(ala)
    assert cancel_seek(ola, id)["error"]["code"] == "WRONG_STATE"


def test_a_new_seek_replaces_the_old_one_even_at_the_same_instant(ala):
    answers = at_once(*[partial(seek, ala)] * 4)
    assert [answer["error"] for answer in answers] == [None] * 4
    assert sorted(Seek.objects.values_list("status", flat=True)) == [*["CANCELLED"] * 3, "PENDING"]


def test_a_retry_with_its_key_finds_the_match(ala, ola):
    id = seek(ala, key="k")["seek"]["id"]
    match = seek(ola)["match"]
    again = seek(ala, key="k")
    assert (again["seek"]["id"], again["match"]["id"]) == (id, match["id"])
    assert seek(ala, key="k", bot="EASY")["error"]["code"] == "KEY_REUSED"


def test_a_refused_seek_leaves_the_old_one(ala):
    id = seek(ala)["seek"]["id"]
    assert seek(ala, waitSeconds=3601)["error"]["field"] == "waitSeconds"
    assert status(ala, "seek", id) == "PENDING"


def test_ten_who_seek_at_once_get_one_match_each(site):
    guests = [site.guest() for _ in range(10)]
    at_once(*[partial(seek, guest) for guest in guests])
    seated = map(str, Seat.objects.values_list("player", flat=True))
    assert sorted(seated) == sorted(guest.id for guest in guests)


def test_sweeps_at_once_make_each_match_once(clock, ala, rated):
    seek(rated(1000)), seek(rated(1900)), seek(ala, game="FLOTYLLA", bot="EASY")
    clock.advance(60)
    at_once(sweep_lobby, sweep_lobby, sweep_lobby)
    assert sorted(Match.objects.values_list("game", flat=True)) == ["FLOTYLLA", "KOD"]
