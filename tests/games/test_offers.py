"""What players are told of offers and aborts, and agreeing to an offer that may have gone."""

import pytest

from tests.api.rest.calls import call, post

DRAW = "drawOffers drawDeclinedBy drawOfferedBy"
REMATCH = "rematchOffers rematchDeclinedBy rematchOfferedBy"


def told(client, id, fields):
    return list(client.match(id, fields).values())


def test_a_declined_draw_names_both_sides_until_the_next_move(site):
    id, first, second, third = site.match("KOD", seats=3)
    first.act("offerDraw", id), second.act("acceptDraw", id), third.act("declineDraw", id)
    assert told(first, id, DRAW) == [[], 2, [0, 1]]
    assert told(first, id, REMATCH) == [[], None, []]
    first.first_move(id)
    assert told(first, id, DRAW) == [[], None, []]


def test_moving_on_declines_a_draw(site):
    id, first, second = site.match("KOD")
    second.act("offerDraw", id), first.first_move(id)
    assert told(second, id, DRAW) == [[], 0, [1]]


def test_agreeing_to_a_withdrawn_draw_offers_nothing(site):
    id, first, second = site.match("KOD")
    first.act("offerDraw", id), first.act("declineDraw", id)
    assert second.act("acceptDraw", id)["error"]["code"] == "WRONG_STATE"
    assert told(second, id, DRAW) == [[], 0, [0]]


def test_agreeing_to_a_draw_twice_is_harmless(site):
    id, first, second = site.match("KOD")
    first.act("offerDraw", id)
    for _tap in range(2):
        assert post(second, f"/matches/{id}/draw/accept")["outcome"]["reason"] == "AGREEMENT"


def test_agreeing_to_a_withdrawn_rematch_offers_nothing(site):
    id, first, second = site.match()
    first.act("resign", id), first.act("offerRematch", id), first.act("declineRematch", id)
    assert call(second, "POST", f"/matches/{id}/rematch/accept").status_code == 409
    assert told(second, id, REMATCH) == [[], 0, [0]]
    first.act("offerRematch", id)
    answers = [post(second, f"/matches/{id}/rematch/accept") for _tap in range(2)]
    assert answers[0]["rematchId"] == answers[1]["rematchId"] is not None
    assert told(second, id, REMATCH) == [[0, 1], None, []]


@pytest.mark.parametrize("seat", [0, 1])
def test_everyone_sees_who_aborted(site, seat):
    id, *players = site.match()
    players[seat].act("abortMatch", id), players[1 - seat].act("abortMatch", id)
    assert site.client().match(id, "abortedBy") == {"abortedBy": seat}
