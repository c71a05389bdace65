"""Past a limit, the refusal names it, over HTTP and WebSocket alike."""

import json
import threading
from dataclasses import replace
from socket import create_connection

import pytest
from websockets.exceptions import ConnectionClosed

from api import budget, limits
from api.streams import sessions
from games.services import seating
from players import callers
from tests.support.client import eventually
from tests.support.database import at_once
from tests.support.matches import shooting

JSON = {"Content-Type": "application/json"}
DOUBLING = "".join(f"fragment F{n} on Query {{ ...F{n + 1} ...F{n + 1} }}" for n in range(40))
CHAIN = "".join(f"fragment F{n} on Query {{ ...F{n + 1} }}" for n in range(400))
SHOTS = "view { ... on FlotyllaView { boards { shots { cell result ship } } } }"
EVERYTHING = f"matches(first: 100) {{ nodes {{ {SHOTS} moves {{ number seat notation }} }} }}"


def aliased(count, field):
    return " ".join(f"a{n}: {field}" for n in range(count))


@pytest.mark.parametrize(
    ("query", "rule"),
    [
        ("{ " + "me { id } " * 2000 + "}", "QUERY_TOKENS"),
        ("\n" * 20_000 + "{ me { id } }", "QUERY_LINES"),
        ("{" + "a{" * 20 + "a" + "}" * 21, "QUERY_DEPTH"),
        ("{" + "a{" * 1200 + "a" + "}" * 1201, "QUERY_DEPTH"),
        ("{ match(id: " + "[" * 1900 + "]" * 1900 + ") { id } }", "QUERY_DEPTH"),
        ("{ ...F0 }" + CHAIN + "fragment F400 on Query { __typename }", "QUERY_DEPTH"),
        ("{ me { " + aliased(51, "id") + " } }", "QUERY_ALIASES"),
        ("{ me { " + "id " * 1900 + "} }", "QUERY_REPEATS"),
        ("{ ...F0 }" + DOUBLING + "fragment F40 on Query { __typename }", "QUERY_REPEATS"),
        ("{ me { " + " ".join(f"f{n}" for n in range(2001)) + " } }", "QUERY_FIELDS"),
        ("{ " + aliased(4, EVERYTHING) + " }", "QUERY_COST"),
        ("{ " + aliased(3, "__schema { types { name } }") + " }", "QUERY_COST"),
        (
            "mutation { " + aliased(3, 'logIn(name: "a", password: "b") { token }') + " }",
            "QUERY_COST",
        ),
    ],
    ids=lambda value: value if value.isupper() else "",
)
def test_a_query_that_is_too_much_is_refused_before_it_runs(site, query, rule):
    answer = site.client().post(query)
    expected = {"code": "LIMIT_EXCEEDED", "rule": rule}
    assert (answer.get("data"), answer["errors"][0]["extensions"]) == (None, expected)
    assert site.client().socket().subscribe(query).error() == expected


def test_a_full_page_of_whole_matches_is_allowed(site):
    assert site.client().query(f"{{ {EVERYTHING} }}") == {"matches": {"nodes": []}}


def test_of_many_errors_only_the_first_are_reported(site):
    id, host, _guest = site.match()
    answer = host.post(f'{{ match(id: "{id}") {{ {aliased(40, "review { ready }")} }} }}')
    assert [error["path"][-1] for error in answer["errors"]] == [f"a{n}" for n in range(20)]
    assert list(answer["data"]["match"].values()) == [None] * 40


def test_an_answer_that_turns_out_too_large_is_refused(site, monkeypatch):
    id, host, guest = shooting(site)
    host.play(id, "A1"), guest.play(id, "A1")
    monkeypatch.setattr(budget, "ANSWER_VALUES", 7)
    hidden = "seats { ... on Seat { player { a: id b: id c: id d: id } } }"
    for fields in (SHOTS, "moves { number seat }", hidden, f"{hidden} id @skip(if: true)"):
        errors = host.post(f'{{ match(id: "{id}") {{ {fields} }} }}')["errors"]
        assert errors[0]["extensions"]["rule"] == "ANSWER_SIZE"


@pytest.mark.parametrize("path", ["/graphql", "/api/v1/guests", "/accounts/login/"])
@pytest.mark.parametrize("in_chunks", [False, True])
def test_a_body_that_is_too_large_is_refused_whatever_its_headers_say(site, path, in_chunks):
    body = b" " * (limits.BODY_BYTES + 1)
    response = site.http.post(path, content=iter([body]) if in_chunks else body, headers=JSON)
    assert response.status_code == 413
    assert str(limits.BODY_BYTES) in response.text


def test_headers_that_never_end_are_refused(site):
    with create_connection(("127.0.0.1", site.http.base_url.port)) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nX: " + b"x" * limits.HEAD_BYTES)
        assert b"HEAD_SIZE" in connection.recv(1000)


def test_an_address_with_too_many_parameters_is_refused(site):
    headers = {"Content-Type": "application/json; charset=utf-8"}
    response = site.http.get("/api/v1/games?" + "a&" * 4000, headers=headers)
    assert (response.status_code, response.json()["rule"]) == (400, "URL_PARAMETERS")


def test_an_emoji_cut_in_half_is_named_as_the_cause(site):
    response = site.http.post("/api/v1/guests", content=rb'{"name": "Ola \ud83d"}', headers=JSON)
    assert "a character is cut in half" in response.json()["detail"]


@pytest.mark.parametrize("depth", [limits.JSON_DEPTH, 50_000])
def test_json_that_nests_too_deeply_is_refused(site, depth):
    body = '{"query": "{ me { id } }", "variables": {"a": ' + "[" * depth + "]" * depth + "}}"
    response = site.http.post("/graphql", content=body, headers=JSON)
    assert response.json()["errors"][0]["extensions"]["rule"] == "JSON_DEPTH"
    socket = site.client().socket()
    socket.connection.send(body)
    with pytest.raises(ConnectionClosed, match="JSON_DEPTH"):
        socket.receive()


@pytest.mark.parametrize("size", [limits.BODY_BYTES, limits.SOCKET_MESSAGE_BYTES])
def test_a_socket_message_that_is_too_large_closes_the_socket(site, size):
    def send_and_listen():
        socket.connection.send(json.dumps({"type": "ping", "payload": {"a": " " * size}}))
        socket.receive()

    socket = site.client().socket()
    with pytest.raises(ConnectionClosed, match="1009|no close frame"):  # noqa: RUF043
        send_and_listen()


def test_a_socket_holds_only_so_many_subscriptions(site, monkeypatch):
    monkeypatch.setattr(limits, "SUBSCRIPTIONS_PER_SOCKET", 2)
    id, host, _guest = site.match()
    socket = host.socket()
    first, _second, third = (host.follow(id, socket=socket) for _ in range(3))
    assert third.error()["rule"] == "SUBSCRIPTIONS"
    first.stop()
    assert next(host.follow(id, socket=socket))["match"]["id"] == id


def test_a_socket_holds_only_so_much_text(site):
    id, host, _guest = site.match()
    socket, padding = host.socket(), " " * (limits.HELD_BYTES_PER_SOCKET // 2)
    same = [host.follow(id, fields=f"id {padding}", socket=socket) for _ in range(3)]
    assert [next(stream)["match"] for stream in same] == [{"id": id}] * 3
    other = host.follow(id, fields=f"game {padding}", socket=socket)
    assert other.error()["rule"] == "SUBSCRIPTION_SIZE"


def test_a_player_holds_only_so_many_sockets(site, rate_limits, monkeypatch):
    monkeypatch.setattr(
        sessions, "SOCKETS_PER_PLAYER", replace(sessions.SOCKETS_PER_PLAYER, limit=2)
    )
    guest = site.guest()
    first, _second = guest.socket(), guest.socket()
    with pytest.raises(ConnectionClosed, match="SOCKETS_PER_PLAYER"):
        guest.socket()
    site.guest().socket()
    first.connection.close()
    eventually(lambda: sessions._open[f"SOCKETS_PER_PLAYER {guest.id}"] == 1)
    guest.socket()


@pytest.mark.parametrize(
    ("quota", "options"), [("OPEN_MATCHES", {}), ("BOT_MATCHES", {"bots": ["EASY"]})]
)
def test_a_player_has_only_so_many_matches_waiting(site, rate_limits, monkeypatch, quota, options):
    monkeypatch.setattr(seating, quota, replace(getattr(seating, quota), limit=2))
    guest = site.guest()
    first, _second, third = (guest.create(**options) for _ in range(3))
    assert (third["error"]["code"], third["error"]["rule"]) == ("RATE_LIMITED", quota)
    guest.act("abortMatch", first["match"]["id"])
    assert guest.create(**options)["error"] is None


@pytest.mark.parametrize("rate", ["REQUESTS_PER_TOKEN", "REQUESTS_PER_ADDRESS"])
def test_requests_past_a_rate_are_told_when_to_return(site, rate_limits, monkeypatch, rate):
    guest = site.guest()
    socket = guest.socket()
    monkeypatch.setattr(callers, rate, replace(getattr(callers, rate), limit=3))
    responses = [
        guest.request("POST", "/graphql", json={"query": "{ me { id } }"}) for _ in range(4)
    ]
    assert (responses[0].status_code, responses[-1].status_code) == (200, 429)
    assert 0 < int(responses[-1].headers["Retry-After"]) <= 60
    assert socket.subscribe("{ me { id } }").error()["rule"] == rate


def test_guessing_invite_codes_is_throttled(site, rate_limits, monkeypatch):
    monkeypatch.setattr(seating, "WRONG_CODES", replace(seating.WRONG_CODES, limit=2))
    guest = site.guest()
    codes = [guest.join(code="CCC-CCC-CCC")["error"]["code"] for _ in range(3)]
    assert codes == ["NOT_FOUND", "NOT_FOUND", "RATE_LIMITED"]


def test_log_ins_that_wait_for_their_hashes_hold_up_no_move(site, monkeypatch):
    id, host, _guest = site.match("KOD")
    hashing, done = threading.Event(), threading.Event()

    def slow_hash(_password):
        hashing.set()
        assert done.wait(30)

    def play():
        hashing.wait(30)
        for path in ("/api/v1/games", "/healthz"):
            host.request("GET", path).raise_for_status()
        played = host.play(id, "R@D5")
        done.set()
        return played["move"]["number"]

    monkeypatch.setattr("players.passwords.make_password", slow_hash)
    nobody, login = site.client(), {"name": "nobody", "password": "wrong"}
    graphql = [lambda: nobody.log_in(**login)["error"]["code"]] * 10
    rest = [lambda: nobody.request("POST", "/api/v1/sessions", json=login).json()["code"]] * 10
    assert at_once(*graphql, *rest, play) == ["UNAUTHENTICATED"] * 20 + [1]


def test_a_club_of_a_hundred_behind_one_address_gets_in(site, rate_limits):
    members = [site.guest() for _ in range(100)]
    for number, member in enumerate(members):
        assert member.sign_up(f"member {number}")["error"] is None
        member.socket()
