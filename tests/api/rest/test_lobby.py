"""Finding a game, and looking at other players, through REST."""

from tests.api.rest.calls import call, delete, get, ids, listen, post, problem, put
from tests.support.client import FLEET


def test_a_challenge_is_seen_live_and_accepted(site):
    ola, jan = site.account("Ola"), site.account("Jan")
    with listen(jan, "/me/lobby/events") as events:
        assert next(events)["caughtUp"]
        sent = post(ola, "/challenges", game="KOD", opponentName="jan")
        assert next(events)["challenge"] == sent
    path = f"/challenges/{sent['id']}"
    assert ids(get(jan, "/me/challenges", incoming=True)) == [sent["id"]]
    assert problem(call(site.guest(), "GET", path))[:2] == (404, "NOT_FOUND")
    match_id = post(jan, f"{path}/accept")["matchId"]
    assert get(ola, path)["matchId"] == match_id == ids(get(ola, "/me/matches"))[0]


def test_a_challenge_is_declined_by_one_side_or_cancelled_by_the_other(site):
    ola, jan = site.guest(), site.guest()
    for player, answer, status in ((jan, "decline", "DECLINED"), (ola, "cancel", "CANCELLED")):
        id = post(ola, "/challenges", game="KOD", opponentId=jan.id)["id"]
        assert post(player, f"/challenges/{id}/{answer}")["status"] == status


def test_two_seeks_meet_and_a_third_is_cancelled(site):
    ola, jan = site.guest(), site.guest()
    waiting = post(ola, "/seeks", game="KOD")
    assert get(ola, "/me/seeks") == [waiting]
    assert problem(call(jan, "GET", f"/seeks/{waiting['id']}"))[:2] == (404, "NOT_FOUND")
    match_id = post(jan, "/seeks", game="KOD")["matchId"]
    assert match_id == get(ola, f"/seeks/{waiting['id']}")["matchId"] is not None
    third = post(ola, "/seeks", game="FLOTYLLA", bot="EASY")
    assert post(ola, f"/seeks/{third['id']}/cancel")["status"] == "CANCELLED"


def test_a_block_hides_open_matches_until_it_is_lifted(site):
    ola, jan = site.guest(), site.guest()
    id = post(jan, "/matches", game="KOD")["id"]
    put(ola, f"/me/blocks/{jan.id}")
    assert (ids(get(ola, "/me/blocks")), ids(get(ola, "/lobby"))) == ([jan.id], [])
    delete(ola, f"/me/blocks/{jan.id}")
    assert (ids(get(ola, "/me/blocks")), ids(get(ola, "/lobby", game="KOD"))) == ([], [id])


def test_a_rated_match_shows_in_the_profile_the_history_and_the_leaderboard(site):
    ola, jan, anyone = site.account("Ola"), site.account("Jan"), site.client()
    id = post(ola, "/matches", game="FLOTYLLA", firstSeat=0)["id"]
    post(ola, "/matches", game="KOD", isPrivate=True)
    jan.join(id), ola.play(id, FLEET), jan.play(id, FLEET), ola.play(id, "A1"), jan.play(id, "A1")
    rating = post(jan, f"/matches/{id}/resign")["seats"][0]["ratingChange"]["after"]
    profile = get(anyone, "/players/by-name", name="OLA")
    assert profile == get(anyone, f"/players/{ola.id}")
    assert (profile["statistics"][0]["won"], profile["statistics"][0]["rating"]) == (1, rating)
    assert ids(get(anyone, f"/players/{ola.id}/matches")) == [id]
    best = get(anyone, "/leaderboards/FLOTYLLA", first=1)
    rest = get(anyone, "/leaderboards/FLOTYLLA", after=best["pageInfo"]["endCursor"])
    places = [(each["rank"], each["player"]["name"]) for each in best["nodes"] + rest["nodes"]]
    assert places == [(1, "Ola"), (2, "Jan")]
    assert problem(call(anyone, "GET", "/players/nobody")) == (404, "NOT_FOUND", "playerId")
