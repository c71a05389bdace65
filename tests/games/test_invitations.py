"""Looking at an invitation before joining, and filling a waiting table with bots."""

from tests.api.rest.calls import call, get, post
from tests.support.background import take_tasks
from tests.tournaments.event import Event

FIELDS = "status host { name } game matchId tournamentId tournamentName seats freeSeats isMine"


def preview(client, code):
    query = f"query($code: String!) {{ invitation(inviteCode: $code) {{ {FIELDS} }} }}"
    return client.query(query, code=code)["invitation"]


def add_bot(client, id, key=None):
    types, fields = "matchId: ID!, level: BotLevel!, key: String", "match { status }"
    return client.call("addBot", fields, types, matchId=id, level="EASY", key=key)


def test_a_code_says_who_invites_to_what_and_then_why_it_is_dead(site):
    ala, anyone = site.guest("Ala"), site.client()
    match = ala.create("KOD", isPrivate=True)["match"]
    code = match["inviteCode"].lower().replace("-", " ")
    assert preview(anyone, code) == {
        "status": "OPEN",
        "host": {"name": "Ala"},
        "game": "KOD",
        "matchId": match["id"],
        "tournamentId": None,
        "tournamentName": None,
        "seats": 2,
        "freeSeats": 1,
        "isMine": False,
    }
    site.guest().join(code=code)
    assert (preview(anyone, code)["status"], preview(ala, code)["isMine"]) == ("STARTED", True)
    ala.act("resign", match["id"])
    assert get(anyone, "/invites", inviteCode=code)["status"] == "OVER"
    left = ala.create()["match"]
    ala.act("leaveMatch", left["id"])
    assert preview(anyone, left["inviteCode"])["status"] == "CANCELLED"


def test_a_tournaments_code_is_previewed_too(site):
    event = Event.create(site.account("Ala"), isPrivate=True, maxEntrants=2)
    code = event.read("inviteCode")["inviteCode"]
    seen = [preview(site.client(), code)]
    for step in ("addBotEntrant", "addBotEntrant", "startTournament", "cancelTournament"):
        event.do(step, **({"level": "EASY"} if step == "addBotEntrant" else {}))
        seen.append(preview(site.client(), code))
    assert [each["status"] for each in seen] == ["OPEN", "OPEN", "FULL", "STARTED", "CANCELLED"]
    assert [each["freeSeats"] for each in seen] == [2, 1, 0, 0, 0]
    assert (seen[0]["tournamentId"], seen[0]["tournamentName"]) == (event.id, "Club evening")


def test_a_wrong_code_leads_nowhere(site):
    assert [preview(site.client(), code) for code in ("CDF-GHJ-KMN", "", "\0")] == [None] * 3
    problem = call(site.client(), "GET", "/invites", inviteCode="CDF").json()
    assert (problem["status"], problem["field"]) == (404, "inviteCode")


def test_the_creator_fills_a_waiting_table_with_bots(site):
    ala, ola = site.guest(), site.guest("Ola")
    id = ala.create("KOD", seats=4, firstSeat=3)["match"]["id"]
    ola.join(id)
    assert add_bot(ola, id)["error"]["code"] == "FORBIDDEN"
    assert [add_bot(ala, id, key="one")["match"]["status"] for _tap in range(2)] == ["OPEN"] * 2
    assert not take_tasks()
    match = post(ala, f"/matches/{id}/bots", level="EASY")
    assert [seat["player"]["name"] for seat in match["seats"][1:]] == [
        "Ola",
        "Easy bot",
        "Easy bot 2",
    ]
    assert match["status"] == "ACTIVE"
    assert take_tasks()
    assert add_bot(ala, id)["error"]["code"] == "MATCH_FULL"
