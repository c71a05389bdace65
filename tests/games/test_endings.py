"""Resigning, aborting, draws and rematches."""

from datetime import datetime

import pytest

from games.models import Match
from tests.support.client import FLEET
from tests.support.database import at_once
from tests.support.matches import assert_replays, shooting


def test_resigning_is_allowed_out_of_turn_and_harmless_twice(site):
    id, host, guest = shooting(site)
    first, second = guest.act("resign", id)["match"], guest.act("resign", id)["match"]
    assert first["outcome"] == {"reason": "RESIGNATION", "winner": 0}
    assert (first["moveCount"], first["version"]) == (2, second["version"])
    assert host.act("resign", id)["error"]["code"] == "WRONG_STATE"


def test_a_match_can_be_aborted_until_every_seat_has_moved(site):
    id, host, guest = site.match()
    host.play(id, FLEET)
    assert guest.match(id)["canAbort"]
    assert guest.act("abortMatch", id)["match"]["status"] == "ABORTED"
    assert host.act("abortMatch", id)["error"] is None

    id, host, guest = shooting(site)
    assert not host.match(id)["canAbort"]
    assert "Resign instead" in host.act("abortMatch", id)["error"]["message"]


def test_a_draw_needs_everyone_still_in_and_scores_one_for_each_of_them(site):
    id, first, second, third, fourth = site.match("KOD", seats=4)
    fourth.act("resign", id)
    assert fourth.act("offerDraw", id)["error"]["code"] == "WRONG_STATE"
    first.act("offerDraw", id)
    first.play(id, "R@D5")
    assert second.act("offerDraw", id)["match"]["drawOffers"] == [0, 1]
    match = third.act("offerDraw", id)["match"]
    assert match["outcome"] == {"reason": "AGREEMENT", "winner": None}
    assert [seat["points"] for seat in match["seats"]] == [1, 1, 1, 0]
    assert_replays(Match.objects.get())


def test_an_offer_falls_when_it_is_declined_or_answered_with_a_move(site):
    id, host, guest = site.match("KOD")
    guest.act("offerDraw", id)
    assert host.act("declineDraw", id)["match"]["drawOffers"] == []
    guest.act("offerDraw", id)
    assert host.play(id, "R@D5")["match"]["drawOffers"] == []


def test_there_is_no_draw_in_flotylla_or_with_a_bot(site):
    id, host, _guest = site.match()
    assert host.act("offerDraw", id)["error"]["message"] == "Flotylla has no draws."
    id = host.create("KOD", bots=["EASY"])["match"]["id"]
    assert "Bots" in host.act("offerDraw", id)["error"]["message"]


def test_both_ask_for_a_rematch_at_once_and_get_one_with_the_other_first_mover(site):
    options = {"kod": {"mustClaim": True}, "clock": {"perMoveSeconds": 30}, "isPrivate": True}
    id, host, guest = site.match("KOD", **options)
    assert host.act("offerRematch", id)["error"]["code"] == "WRONG_STATE"
    host.act("resign", id)
    at_once(*(lambda client=client: client.act("offerRematch", id) for client in [host, guest] * 2))

    terms = "isPrivate clock { perMoveSeconds } rules { ... on KodRules { mustClaim } } mySeat"
    rematch = host.match(id)["rematchId"]
    assert Match.objects.count() == 2
    assert guest.match(rematch, terms) == guest.match(id, terms)
    assert guest.match(rematch)["toMove"] == [1]


def test_a_bot_agrees_to_a_rematch(site):
    guest = site.guest()
    id = guest.create("KOD", bots=["EASY"])["match"]["id"]
    guest.act("resign", id)
    assert guest.match(guest.act("offerRematch", id)["match"]["rematchId"])["status"] == "ACTIVE"


def test_a_rematch_offer_can_be_taken_back_and_lapses_by_itself(site, clock):
    id, host, guest = site.match("KOD", clock={"perMoveSeconds": 30})
    host.act("resign", id)
    host.act("offerRematch", id)
    assert host.act("declineRematch", id)["match"]["rematchOffers"] == []
    host.act("offerRematch", id)
    times = guest.match(id, "serverTime rematchOffersExpireAt").values()
    now, expiry = map(datetime.fromisoformat, times)
    assert (expiry - now).total_seconds() == pytest.approx(600, abs=60)
    clock.advance(601)
    lapsed = guest.match(id, "rematchOffers rematchOffersExpireAt")
    assert lapsed == {"rematchOffers": [], "rematchOffersExpireAt": None}
    match = guest.act("offerRematch", id)["match"]
    assert (match["rematchOffers"], match["rematchId"]) == ([1], None)
    host.act("offerRematch", id)
    assert guest.act("declineRematch", id)["error"]["code"] == "WRONG_STATE"


def test_a_seat_says_why_it_is_out_and_going_out_clears_draw_offers(site):
    id, *players = site.match("KOD", seats=4)
    players[0].play(id, "R@D5!"), players[1].act("offerDraw", id), players[2].act("resign", id)
    match = site.client().match(id, "drawOffers seats { outReason }")
    reasons = [seat["outReason"] for seat in match["seats"]]
    assert (reasons, match["drawOffers"]) == (["FALSE_CLAIM", None, "RESIGNATION", None], [])
