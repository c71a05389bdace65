"""Installed games, through the API and the admin of a real server."""

import json
from hashlib import sha256
from random import Random

import pytest

from tests.players.calls import Browser
from tests.support.client import eventually
from tests.support.stack import ADMIN_PASSWORD
from tests.tournaments.event import Event

pytestmark = pytest.mark.xdist_group("plug-ins")

STATE = """
    id status version toMove mySeat legalMoves moveCount isRated seed seedCommitment
    outcome { reason winner } moves { notation } rules { ... on AnyRules { values } }
    seats { team result points score ratingChange { before after } }
    view { ... on BasicView { text caption grid columnNames data } }
"""
STEP, LEAP = 'step (1)  "żwawo"', "leap\n(2)"


def rest(client, method, path, body=None):
    return client.request(method, f"/api/v1{path}", json=body)


def play(client, id, move, **options):
    return client.play(id, move, fields=STATE, **options)


def column(match, name):
    return [seat[name] for seat in match["seats"]]


def between_accounts(server, game, seats, names):
    host, *others = (server.account(f"{names} {seat}") for seat in range(seats))
    id = host.create(game, seats=seats, firstSeat=0)["match"]["id"]
    for other in others:
        other.join(id)
    return id, host, *others


def verified(server, client, id, form="text"):
    query = "query($id: ID!) { matchRecord(matchId: $id) { text json } }"
    file = server.folder / f"{id}.{form}"
    file.write_text(client.query(query, id=id)["matchRecord"][form], "utf-8")
    return file, server.run("verify", file)


@pytest.fixture
def admin(server):
    browser = Browser(server)
    browser.submit("/admin/login/", username="admin", password=ADMIN_PASSWORD)
    return browser


@pytest.mark.parametrize(
    "game",
    ["FOUR_IN_A_ROW", "CLOSE_CALL", "HANDS", "OPENSPIEL_TIC_TAC_TOE", "OPENSPIEL_KUHN_POKER"],
)
def test_a_guest_plays_a_bot_to_the_end_on_a_stream(server, admin, game):
    guest, rng, answered = server.guest(), Random(1), 0
    id = guest.create(game, bots=["EASY"])["match"]["id"]
    for update in guest.follow(id, fields=STATE):
        match = update["match"]
        if match["legalMoves"] and match["version"] >= answered:
            answered = play(guest, id, rng.choice(match["legalMoves"]))["match"]["version"]
    assert match["status"] == "FINISHED"
    assert sha256(match["seed"].encode()).hexdigest() == match["seedCommitment"]
    assert guest.match(id, "review { ready moves { __typename } }")["review"] == {
        "ready": True,
        "moves": [],
    }
    pages = ("/admin/games/match/", f"/admin/games/match/{id}/change/")
    assert [admin.get(page).status_code for page in pages] == [200, 200]


def test_a_grid_comes_as_cells_and_as_text_in_both_apis(server):
    id, first, _second = server.match("FOUR_IN_A_ROW")
    view = play(first, id, " 4 ")["match"]["view"]
    assert view["grid"][-1] == ["", "", "", "X", "", "", ""]
    assert view["text"].splitlines()[-1] == "F . . . X . . ."
    assert rest(first, "GET", f"/matches/{id}").json()["view"].items() >= view.items()


def test_a_hand_and_the_seed_stay_secret_and_the_record_proves_the_dice(server):
    id, first, second = server.match("CLOSE_CALL", closeCall={"rounds": 1})
    assert len(first.match(id, STATE)["view"]["data"]["hand"]) == 3
    watched = rest(server.client(), "GET", f"/matches/{id}")
    assert (watched.json()["view"]["data"]["hand"], watched.json()["seed"]) == ([], None)
    first.first_move(id), second.first_move(id)
    seed = first.match(id, "seed")["seed"]
    assert seed not in watched.text
    file, result = verified(server, first, id)
    assert result.stdout.startswith("OK: CLOSE_CALL, 2 moves"), result.stderr
    file.write_text(file.read_text().replace(seed, "f" * 32))
    assert "The seed does not match its commitment" in server.run("verify", file).stderr


def test_moves_at_the_same_time_are_hidden_and_never_stale(server):
    id, first, second = server.match("HANDS")
    assert play(second, id, "rock", number=1)["match"]["moves"] == [{"notation": "rock"}]
    assert first.match(id, STATE)["moves"] == [{"notation": "?"}]
    assert "rock" not in json.dumps(first.query("{ myData }"))
    match = play(first, id, "PAPER", number=1)["match"]
    assert [move["notation"] for move in match["moves"]] == ["rock", "paper"]
    assert (match["outcome"], column(match, "points")) == ({"reason": "SHOWN", "winner": 0}, [1, 0])


def test_a_team_wins_is_rated_and_has_a_record_in_any_notation(server, admin):
    id, *players = between_accounts(server, "RELAY", 4, "Runner")
    error = play(players[0], id, "fly")["error"]
    assert (error["rule"], error["message"]) == ("TOO_FAR", "Take at most 2 steps.")
    assert play(players[0], id, "walk")["error"]["rule"] == "NOT_ALLOWED"
    for turn in range(5):
        match = play(players[turn % 4], id, STEP if turn % 2 else LEAP)["match"]
    assert column(match, "result") == ["WON", "LOST"] * 2
    assert (match["outcome"]["winner"], column(match, "score")) == (None, [1.5, -2.5] * 2)
    assert [each["after"] > each["before"] for each in column(match, "ratingChange")] == [
        True,
        False,
    ] * 2
    statistics = players[2].query("{ me { statistics { game won drawn } } }")["me"]["statistics"]
    assert {"game": "RELAY", "won": 1, "drawn": 0} in statistics
    assert "won by Runner 0 and Runner 2" in verified(server, players[0], id)[1].stdout
    assert "&lt;b&gt;" in admin.get(f"/admin/games/match/{id}/change/").text


def test_whoever_leaves_takes_their_team_along(server):
    id, *players = server.match("RELAY", seats=8)
    assert column(players[0].match(id, STATE), "team") == [0, 1] * 4
    players[3].act("resign", id)
    assert column(players[0].match(id, STATE), "result") == ["WON", "LOST"] * 4


@pytest.mark.parametrize(("move", "result"), [("land", "WON"), ("capsize", "LOST")])
def test_a_cooperative_game_ends_alike_for_all_and_is_unrated(server, move, result):
    id, first, second = between_accounts(server, "RAFT", 2, move)
    assert first.act("offerDraw", id)["error"]["code"] == "WRONG_STATE"
    play(first, id, "row")
    match = play(second, id, move)["match"]
    assert (column(match, "result"), match["isRated"]) == ([result] * 2, False)


@pytest.mark.parametrize("move", ["raise", "stall", "invent"])
def test_a_game_that_fails_refuses_the_move_and_changes_nothing(server, move):
    id, first, _second = server.match("RAFT")
    before = first.match(id, STATE)
    assert play(first, id, move, key="one")["error"]["rule"] == "GAME_FAILED"
    assert first.match(id, STATE) == before
    assert play(first, id, "row", key="one")["error"] is None


def test_house_rules_of_every_type_go_in_and_come_out(server):
    rules = {"distance": 0.75, "pace": "FAST", "weather": "rain", "hurdles": [2, 3]}
    rules |= {"motto": "12", "handicap": None, "isFinal": True}
    id, first, *_ = server.match("RELAY", seats=4, relay=rules)
    assert play(first, id, STEP)["match"]["rules"]["values"] == rules
    made = rest(first, "POST", "/matches", {"game": "RELAY", "seats": 4, "relay": rules}).json()
    assert made["rules"] == {"__typename": "RelayRules", **rules}
    for form in ("text", "json"):
        assert verified(server, first, id, form)[1].returncode == 0


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ({"distance": 21}, "“Distance” must be from 0.5 to 20."),
        ({"hurdles": [1, 10]}, "“Hurdles” must be from 1 to 9."),
        ({"weather": "snow"}, "weather"),
        ({"motto": "a\0"}, "“Motto” takes one line"),
    ],
)
def test_a_house_rule_out_of_bounds_is_named(server, rules, said):
    error = server.guest().create("RELAY", seats=4, relay=rules)["error"]
    assert (error["field"], said in error["message"]) == ("relay", True)


def test_games_say_what_they_cannot_do_and_are_refused_there(server):
    games = {game["game"]: game for game in rest(server.client(), "GET", "/games").json()}
    assert [games[name]["bots"] for name in ("KOD", "CLOSE_CALL", "HANDS")] == [
        "OWN",
        "SEARCH",
        "RANDOM",
    ]
    assert [name for name, game in games.items() if game["whyUnrated"]] == ["RAFT"]
    organiser = server.account("Refused organiser")
    problem = rest(organiser, "POST", "/tournaments", {"name": "Cup", "game": "RAFT"}).json()
    assert (problem["field"], problem["detail"]) == ("game", games["RAFT"]["whyNoTournaments"])
    problem = rest(organiser, "POST", "/tournaments", {"name": "Cup", "game": "RELAY"}).json()
    assert problem["detail"].endswith("Choose a Swiss with tables of 4.")
    assert rest(organiser, "POST", "/seeks", {"game": "RELAY"}).json()["field"] == "game"


def test_bots_play_a_swiss_out_in_a_game_of_teams_that_two_cannot_play(server):
    event = Event.create(
        server.account("Relay organiser"), game="RELAY", format="SWISS", tableSize=4
    )
    for _bot in range(5):
        event.do("addBotEntrant", level="EASY")
    event.do("startTournament")
    eventually(lambda: event.status == "FINISHED")
    assert [sorted(pairing["points"]) for pairing in event.pairings()] == [[0, 0, 2, 2]] * 3
    assert [rank for _name, rank in event.column("rank")].count(1) == 1


def test_a_draw_in_a_game_worth_one_point_is_no_forfeit(server):
    players = [server.account(f"Drawer {number}") for number in range(2)]
    event = Event.create(players[0], game="HANDS")
    for player in players:
        event.do("joinTournament", by=player)
    event.do("startTournament")
    id = event.read("myNextGame { matchId }")["myNextGame"]["matchId"]
    for player in players:
        play(player, id, "rock")
    fields = "rounds { pairings { points forfeit } }"
    pairing = eventually(
        lambda: (it := event.read(fields)["rounds"][0]["pairings"][0])["points"] and it
    )
    assert pairing == {"points": [0, 0], "forfeit": None}


def test_the_admin_makes_a_tournament_with_any_house_rules(server, admin):
    typed = {
        "RACE-luck": "0.25",
        "RACE-pace": "2",
        "RACE-hurdles": "3, 4",
        "RACE-paces": ["1", "2"],
    }
    page = "/admin/tournaments/tournament/add/"
    assert "so have no tournaments: Raft." in admin.get(page).text
    made = admin.submit(page, name="Odd rules", game="RACE", place="board", **typed)
    id = made.headers["Location"].split("/")[4]
    assert rest(server.client(), "GET", f"/tournaments/{id}").json()["rules"] == {
        "__typename": "RaceRules",
        "luck": 0.25,
        "pace": "FAST",
        "hurdles": [3, 4],
        "paces": ["SLOW", "FAST"],
        "motto": None,
    }
    for part in ("change", "settings", "history"):
        assert admin.get(f"/admin/tournaments/tournament/{id}/{part}/").status_code == 200


def test_openspiel_starts_at_the_first_seat_in_its_own_notation(server):
    id, first, second = server.match("OPENSPIEL_TIC_TAC_TOE", firstSeat=1)
    assert second.match(id, STATE)["legalMoves"][0] == "x(0,0)"
    assert play(second, id, "x(1,1)")["match"]["view"]["text"] == "...\n.x.\n..."
    assert first.match(id, STATE)["toMove"] == [0]


def test_an_openspiel_card_is_shown_to_its_seat_alone(server):
    id, *players = server.match("OPENSPIEL_KUHN_POKER")
    first, second, watcher = (
        c.match(id, STATE)["view"]["text"] for c in (*players, server.client())
    )
    other, *_ = server.match("OPENSPIEL_KUHN_POKER")
    assert first != second
    assert watcher == server.client().match(other, STATE)["view"]["text"]
    assert watcher not in (first, second)
