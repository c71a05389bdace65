"""Tournaments through REST."""

import pytest

from tests.api.rest.calls import call, get, ids, listen, post, problem, put


def over_the_board(organiser, *names):
    id = post(organiser, "/tournaments", name="Cup", game="FLOTYLLA", overTheBoard=True)["id"]
    for name in names:
        post(organiser, f"/tournaments/{id}/entrants", name=name)
    return f"/tournaments/{id}"


def test_a_tournament_on_real_boards_is_run_to_its_end_and_corrected(site):
    organiser = site.guest()
    cup = over_the_board(organiser, "Ola", "Jan", "Late")
    ola, _jan, late = get(organiser, cup)["entrants"]
    post(organiser, f"/entrants/{late['id']}/withdraw")
    put(organiser, f"/entrants/{ola['id']}/name", name="Ala")
    post(organiser, f"{cup}/start")
    ((pairing,),) = (round["pairings"] for round in get(site.client(), f"{cup}/rounds", number=1))
    result = f"/pairings/{pairing['id']}/result"
    assert put(organiser, result, points=[17, 5], version=0)["winner"]["name"] == "Ala"
    late_word = call(organiser, "PUT", result, {"forfeit": "FIRST", "reason": "?", "version": 0})
    assert problem(late_word)[:2] == (409, "STALE")
    table = put(organiser, result, points=[5, 17], reason="Swapped")["standings"]
    assert [(line["entrant"]["name"], line["points"]) for line in table] == [
        ("Jan", 17),
        ("Ala", 5),
    ]
    assert get(site.client(), f"{cup}/crosstable")[0]["cells"][1]["games"][0]["points"] == 5


def test_an_online_tournament_is_set_up_joined_and_left(site):
    organiser, player = site.guest(), site.guest()
    cup = "/tournaments/" + post(organiser, "/tournaments", name="Cup", game="KOD")["id"]
    assert put(organiser, cup, name="Open", game="FLOTYLLA")["game"] == "FLOTYLLA"
    for _ in range(2):
        call(organiser, "POST", f"{cup}/bots", {"level": "EASY"}, headers={"Idempotency-Key": "k"})
    assert post(player, f"{cup}/join")["entrantCount"] == 2
    assert problem(call(player, "POST", f"{cup}/start"))[:2] == (403, "FORBIDDEN")
    assert [each["seed"] for each in post(organiser, f"{cup}/shuffle")["entrants"]] == [1, 2]
    post(organiser, f"{cup}/start")
    assert ids(get(player, "/me/matches")) == [get(player, cup)["myNextGame"]["matchId"]]
    assert post(player, f"{cup}/leave")["myEntrant"]["withdrawn"]


def test_a_private_tournament_opens_only_to_its_code(site):
    made, stranger = (
        post(site.guest(), "/tournaments", name="Cup", game="KOD", isPrivate=True),
        site.guest(),
    )
    cup, code = f"/tournaments/{made['id']}", made["inviteCode"]
    for part in ("", "/rounds", "/crosstable", "/events"):
        assert problem(call(stranger, "GET", cup + part))[:2] == (404, "NOT_FOUND")
    assert call(stranger, "GET", "/invites/tournament", inviteCode="wrong").status_code == 404
    assert ids(get(stranger, "/tournaments")) == []
    assert get(stranger, "/invites/tournament", inviteCode=code) == get(
        stranger, cup, inviteCode=code
    )
    post(stranger, f"{cup}/join", inviteCode=code)
    assert ids(get(stranger, "/me/tournaments")) == [made["id"]]


def test_a_list_reads_no_entrant_or_result(site, count_queries):
    organiser = site.guest()
    for _ in range(3):
        post(organiser, over_the_board(organiser, "Ola", "Jan") + "/start")
    with count_queries() as queries:
        listed = get(site.client(), "/tournaments", status="RUNNING")["nodes"]
    assert [each["entrantCount"] for each in listed] == [2, 2, 2]
    assert len(queries) == 2


def test_an_answer_that_is_too_large_is_refused_unless_it_tells_of_a_change(site, monkeypatch):
    organiser = site.guest()
    cup = over_the_board(organiser, "Ola", "Jan")
    monkeypatch.setattr("api.budget.ANSWER_VALUES", 20)
    assert post(organiser, f"{cup}/start")["status"] == "RUNNING"
    assert problem(call(organiser, "GET", cup)) == (400, "LIMIT_EXCEEDED", "ANSWER_SIZE")


@pytest.mark.parametrize("time", ["2099-05-17T18:00:00", 4102444800, "4102444800", "tomorrow"])
def test_a_time_needs_its_offset(site, time):
    body = {"name": "Cup", "game": "KOD", "startsAt": time}
    response = call(site.guest(), "POST", "/tournaments", body)
    assert problem(response) == (400, "INVALID_INPUT", "startsAt")
    assert "must be a time" in response.json()["detail"]


def test_a_tournament_is_followed_until_it_is_cancelled(site):
    organiser = site.guest()
    cup = over_the_board(organiser, "Ola")
    with listen(site.client(), f"{cup}/events") as events:
        assert next(events)["entrants"][0]["name"] == "Ola"
        post(organiser, f"{cup}/cancel", reason="Snow")
        assert [each["status"] for each in events] == ["CANCELLED"]
    again = call(organiser, "GET", f"{cup}/events", headers={"Last-Event-ID": events.last_id})
    assert again.status_code == 204


def test_a_wrong_code_is_blamed_and_does_not_tell_whether_the_tournament_exists(site):
    made = post(site.guest(), "/tournaments", name="Cup", game="KOD", isPrivate=True)
    stranger, blamed = site.guest(), (404, "NOT_FOUND", "inviteCode")
    assert problem(call(stranger, "GET", "/invites/tournament", inviteCode="wrong")) == blamed
    for cup in (f"/tournaments/{made['id']}", f"/tournaments/{stranger.id}"):
        assert problem(call(stranger, "GET", cup, inviteCode="wrong")) == blamed
        assert problem(call(stranger, "POST", f"{cup}/join", {"inviteCode": "wrong"})) == blamed
        assert problem(call(stranger, "POST", f"{cup}/join"))[2] == "tournamentId"


def test_a_name_or_a_shuffle_that_is_sent_again_with_its_key_happens_once(site):
    organiser = site.guest()
    cup = over_the_board(organiser, "Ola", "Jan")
    for path, body in (("entrants", {"name": "Ewa"}), ("shuffle", {})):
        first, second = (
            call(organiser, "POST", f"{cup}/{path}", body, headers={"Idempotency-Key": path})
            for _ in range(2)
        )
        assert (first.status_code, first.json()) == (200, second.json())


def test_the_next_games_are_each_entrants_first_without_a_result(site):
    organiser = site.guest()
    cup = over_the_board(organiser, "A", "B", "C", "D")
    assert get(organiser, f"{cup}/next-games") == []
    post(organiser, f"{cup}/start")
    put(
        organiser,
        f"/pairings/{get(organiser, f'{cup}/next-games')[0]['id']}/result",
        forfeit="BOTH",
    )
    assert [game["round"] for game in get(organiser, f"{cup}/next-games")] == [1, 2, 2]
