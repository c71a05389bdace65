"""Playing through REST."""

import pytest

from tests.api.rest.calls import call, delete, get, ids, post, problem
from tests.support.background import run_tasks
from tests.support.client import FLEET, FLEET_CELLS, PASSWORD


def test_a_newcomer_plays_a_bot_in_three_requests(site):
    guest = site.client(post(site.client(), "/guests")["token"])
    created = call(guest, "POST", "/matches", {"game": "FLOTYLLA", "bots": ["EASY"]})
    id = created.json()["id"]
    played = post(guest, f"/matches/{id}/moves", notation=FLEET)
    assert (created.status_code, created.headers["Location"]) == (201, f"/api/v1/matches/{id}")
    assert (played["move"]["notation"], played["match"]["moveCount"]) == (FLEET, 1)


def test_a_guest_signs_up_logs_in_and_logs_out(site):
    guest = site.guest()
    assert post(guest, "/accounts", name="Łucja", password=PASSWORD)["player"]["id"] == guest.id
    again = site.client(post(site.client(), "/sessions", name="łucja", password=PASSWORD)["token"])
    assert get(again, "/me")["name"] == "Łucja"
    assert call(again, "DELETE", "/sessions/current").status_code == 204
    assert problem(call(again, "GET", "/me")) == (401, "UNAUTHENTICATED")
    assert get(guest, "/me")["isGuest"] is False


def test_two_people_play_to_the_end_and_get_a_review(site):
    id, host, guest = site.match()
    assert problem(call(host, "GET", f"/matches/{id}/review")) == (409, "WRONG_STATE")
    for move in (FLEET, *FLEET_CELLS[:-1]):
        for player in (host, guest):
            post(player, f"/matches/{id}/moves", notation=move)
    last = post(host, f"/matches/{id}/moves", shot=FLEET_CELLS[-1], moveNumber=35)
    assert last["match"]["outcome"] == {"reason": "FLEET_SUNK", "winner": 0}
    late = get(site.client(), f"/matches/{id}/moves", afterMove=33)["moves"]
    assert [move["number"] for move in late] == [34, 35]
    assert get(host, f"/matches/{id}/review") == {"ready": False, "moves": []}
    run_tasks()
    assert len(get(host, f"/matches/{id}/review")["moves"]) == 33


def test_a_record_is_refused_until_the_end_and_is_then_the_one_that_graphql_gives(site):
    id, host, _guest = site.match()
    host.play(id, FLEET)
    paths = {"json": f"/matches/{id}/record", "text": f"/matches/{id}/record.txt"}
    for path in paths.values():
        assert problem(call(host, "GET", path)) == (409, "WRONG_STATE")
    post(host, f"/matches/{id}/resign")
    expected = host.query("query($id: ID!) { matchRecord(matchId: $id) { json text } }", id=id)
    exported = {form: call(site.client(), "GET", path).text for form, path in paths.items()}
    assert exported == expected["matchRecord"]


def within(part, whole):
    """`whole`, cut down to the fields that `part` has."""
    if isinstance(part, dict):
        return {name: within(value, whole[name]) for name, value in part.items()}
    if isinstance(part, list):
        return [within(*pair) for pair in zip(part, whole, strict=True)]
    return whole


@pytest.mark.parametrize(("game", "move"), [("FLOTYLLA", FLEET), ("KOD", "R@D5")])
def test_every_viewer_reads_what_graphql_shows_them(site, clock, monkeypatch, game, move):
    id, host, guest = site.match(game)
    host.play(id, move)
    now = clock.now()
    monkeypatch.setattr("django.utils.timezone.now", lambda: now)
    for viewer in (host, guest, site.client()):
        update, expected = get(viewer, f"/matches/{id}/moves"), viewer.match(id)
        assert within(expected, {**update["match"], "moves": update["moves"]}) == expected
        assert get(viewer, f"/matches/{id}") == update["match"]
        assert update["match"]["view"]["__typename"] == f"{game.title()}View"


def test_house_rules_and_moves_in_parts_have_graphqls_names(site):
    host = site.guest()
    terms = {"kod": {"mustClaim": True}, "clock": {"initialSeconds": 60}, "firstSeat": 0}
    match = post(host, "/matches", game="KOD", bots=["EASY"], **terms)
    assert (match["rules"]["mustClaim"], match["rules"]["moveLimit"]) == (True, 300)
    assert match["clock"]["initialSeconds"] == 60
    played = post(host, f"/matches/{match['id']}/moves", place={"color": "GREY", "at": "D5"})
    assert played["move"]["notation"] == "W@D5"


def test_a_private_match_is_like_a_missing_one_until_its_invite_is_accepted(site):
    match, friend = post(site.guest(), "/matches", game="KOD", isPrivate=True), site.guest()
    for part in ("", "/moves", "/events", "/record", "/record.txt", "/review", "/join"):
        method = "POST" if part == "/join" else "GET"
        hidden = call(friend, method, f"/matches/{match['id']}{part}")
        assert problem(hidden)[:2] == (404, "NOT_FOUND")
        assert hidden.json() == call(friend, method, f"/matches/nothing{part}").json()
    assert ids(get(friend, "/matches")) == []
    assert post(friend, "/invites/accept", inviteCode=match["inviteCode"])["mySeat"] == 1


def test_a_seat_is_taken_and_given_up(site):
    id, guest = post(site.guest(), "/matches", game="KOD", seats=3)["id"], site.guest()
    assert post(guest, f"/matches/{id}/join")["mySeat"] == 1
    assert post(guest, f"/matches/{id}/leave")["mySeat"] is None


def test_a_draw_is_declined_and_agreed_and_the_rematch_aborted(site):
    id, host, guest = site.match("KOD")
    assert post(host, f"/matches/{id}/draw")["drawOffers"] == [0]
    assert delete(guest, f"/matches/{id}/draw")["drawOffers"] == []
    post(guest, f"/matches/{id}/draw")
    assert post(host, f"/matches/{id}/draw")["outcome"]["reason"] == "AGREEMENT"
    post(host, f"/matches/{id}/rematch")
    rematch = post(guest, f"/matches/{id}/rematch")["rematchId"]
    assert post(host, f"/matches/{rematch}/abort")["status"] == "ABORTED"


def test_a_key_repeats_the_first_answer_through_graphql_or_rest(site):
    id, host, guest = site.match("KOD")
    path, key = f"/matches/{id}/moves", {"Idempotency-Key": "first move"}
    place = {"place": {"color": "RED", "at": "D5"}}
    first = call(host, "POST", path, place, headers=key).json()
    post(guest, f"/matches/{id}/resign")
    again = call(host, "POST", path, place, headers=key).json()
    assert (again["move"], again["match"]["status"]) == (first["move"], "FINISHED")
    assert host.play(id, place, key="first move")["move"] | {"answer": None} == first["move"]
    other = call(host, "POST", path, {"notation": "B@D3"}, headers=key)
    assert problem(other) == (422, "KEY_REUSED", "key")


def test_a_key_creates_one_match(site):
    host, key = site.guest(), {"Idempotency-Key": "k"}
    made = {call(host, "POST", "/matches", {"game": "KOD"}, headers=key).json()["id"] for _ in "12"}
    assert ids(get(host, "/me/matches")) == [*made]


def test_pages_hold_each_match_once_though_more_arrive(site):
    host = site.guest()
    made = [post(host, "/matches", game="KOD")["id"] for _ in range(3)]
    first = get(host, "/me/matches", first=2, status="OPEN", myTurn=False)
    post(host, "/matches", game="KOD")
    second = get(host, "/me/matches", first=2, after=first["pageInfo"]["endCursor"])
    assert ids(first) + ids(second) == made[::-1]
    assert [page["pageInfo"]["hasNextPage"] for page in (first, second)] == [True, False]
    assert ids(get(host, "/matches", game="FLOTYLLA")) == []


def test_a_longer_page_takes_no_more_queries(site, count_queries):
    host = site.guest()
    for _ in range(4):
        post(host, "/matches", game="KOD", bots=["EASY"])
    with count_queries() as short:
        get(host, "/me/matches", first=1)
    with count_queries() as long:
        get(host, "/me/matches", first=4)
    assert len(short) == len(long) > 0
