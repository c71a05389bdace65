"""GraphQL over HTTP and over WebSocket, when a client gets something wrong."""

from hashlib import sha256

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.client import eventually

JSON = {"Content-Type": "application/json"}


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.receive()
    return closed.value.rcvd.code


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"[]",
        b"null",
        b"\xff",
        b'{"query": 1}',
        b'{"query": "\\ud800"}',
        b'{"query": "{me{id}}", "variables": []}',
    ],
)
def test_a_body_that_is_no_request_gets_a_400_that_says_why(site, body):
    response = site.http.post("/graphql", content=body, headers=JSON)
    assert response.status_code == 400
    assert response.json()["errors"][0]["extensions"]["code"] == "INVALID_INPUT"


@pytest.mark.parametrize(
    ("query", "variables"),
    [
        ("", {}),
        ("{ me {", {}),
        ("{ nothing }", {}),
        ("{ ...A } fragment A on Query { ...A }", {}),
        ("query A { me { id } } query B { me { id } }", {}),
        ("query($id: ID!) { match(id: $id) { id } }", {}),
        ("query($n: Int) { matches(first: $n) { nodes { id } } }", {"n": 2**40}),
        ("{ matches(first: %s) { nodes { id } } }" % ("9" * 5000), {}),
        ('mutation { play(matchId: "x", move: {}) { error { code } } }', {}),
        (
            'mutation($m: MoveInput!) { play(matchId: "x", move: $m) { error { code } } }',
            {"m": {"shot": "A1", "notation": "A1"}},
        ),
        (
            'mutation($m: MoveInput!) { play(matchId: "x", move: $m) { error { code } } }',
            {"m": {"shot": None}},
        ),
    ],
    ids=range(11),
)
def test_a_malformed_operation_is_a_typed_error_over_both(site, query, variables):
    answer = site.client().post(query, **variables)
    assert "data" not in answer
    assert answer["errors"][0]["extensions"]["code"] == "INVALID_INPUT"
    assert site.client().socket().subscribe(query, **variables).error()["code"] == "INVALID_INPUT"


def test_a_time_that_cannot_be_read_is_a_typed_error(site):
    assert site.guest().follow_mine("yesterday").error()["code"] == "INVALID_INPUT"


@pytest.mark.parametrize("authorization", ["Bearer nonsense", "Basic abc", "Bearer"])
def test_a_bad_token_is_never_anonymous_access(site, authorization):
    id, _host, _guest = site.match()
    client = site.client()
    client.headers = {"Authorization": authorization}
    answer = client.post("{ games { name } }")
    assert "data" not in answer
    assert answer["errors"][0]["extensions"]["code"] == "UNAUTHENTICATED"
    assert client.follow(id).error()["code"] == "UNAUTHENTICATED"


def test_a_blank_authorization_is_none(site):
    id, _host, _guest = site.match()
    client = site.client()
    client.headers = {"Authorization": ""}
    assert client.call("createGuest", "token")["token"]
    assert next(client.follow(id))["match"]["mySeat"] is None
    assert client.request("POST", "/api/v1/guests").status_code == 201
    assert client.request("GET", "/api/v1/me").status_code == 401
    with site.http.stream("GET", f"/api/v1/matches/{id}/events", headers=client.headers) as stream:
        assert stream.status_code == 200


def test_empty_parts_of_a_request_are_absent(site):
    request = {
        "query": "query A { me { id } }",
        "operationName": "",
        "variables": "",
        "extensions": "",
    }
    socket = site.client().socket()
    socket.send(type="subscribe", id="1", payload=request)
    answers = [
        site.http.get("/graphql", params=request).json(),
        site.http.post("/graphql", json=request).json(),
        socket.receive()["payload"],
    ]
    assert answers == [{"data": {"me": None}}] * 3


def test_a_persisted_query_is_kept_only_under_its_own_hash(site):
    def send(query=None, *, hash_of, version=1):
        named = {"version": version, "sha256Hash": sha256(hash_of.encode()).hexdigest()}
        request = {"query": query, "extensions": {"persistedQuery": named}}
        answer = site.http.post("/graphql", json=request).raise_for_status().json()
        return answer.get("data") or answer["errors"][0]["message"]

    honest, planted = "{ honest: me { id } }", "{ planted: me { id } }"
    assert send(planted, hash_of=honest) == {"planted": None}
    assert send(hash_of=honest) == "PersistedQueryNotFound"
    assert send(honest, hash_of=honest) == send(hash_of=honest) == {"honest": None}
    assert send(hash_of=honest, version=2) == "PersistedQueryNotSupported"


def test_get_can_query_but_not_mutate(site):
    assert site.http.get("/graphql", params={"query": "{ me { id } }"}).json() == {
        "data": {"me": None}
    }
    mutation = "mutation { createGuest { token } }"
    assert site.http.get("/graphql", params={"query": mutation}).status_code == 405
    assert site.http.post("/graphql", data={"query": mutation}).status_code == 415


def test_a_socket_runs_queries_and_mutations_too(site):
    guest = site.guest()
    assert list(guest.socket().subscribe("{ me { id } }")) == [{"id": guest.id}]


def test_a_socket_answers_pings_and_is_closed_for_breaking_the_protocol(site):
    client = site.client()
    socket = client.socket()
    socket.send(type="ping")
    assert socket.receive() == {"type": "pong"}
    socket.send(type="connection_init")
    assert close_code(socket) == 4429

    socket = client.socket(initialise=False)
    socket.subscribe("{ me { id } }")
    assert close_code(socket) == 4401

    for junk in ("{", "[]", '{"type": "shout"}', '{"type": "subscribe", "id": "1"}'):
        socket = client.socket()
        socket.connection.send(junk)
        assert close_code(socket) == 4400


def test_an_id_in_use_closes_the_socket(site):
    id, host, _guest = site.match()
    stream = host.follow(id)
    next(stream)
    stream.socket.send(type="subscribe", id=stream.id, payload={"query": "{ me { id } }"})
    assert close_code(stream.socket) == 4409


def test_an_idle_socket_is_pinged_so_that_no_proxy_cuts_it(site, web_server, monkeypatch):
    assert web_server.config.ws_ping_interval <= 30
    monkeypatch.setattr(web_server.config, "ws_ping_interval", 0.05)
    connection, frames = site.client().socket().connection, []
    monkeypatch.setattr(connection, "process_event", frames.append)
    eventually(lambda: [frame.opcode.name for frame in frames][:2] == ["PING", "PING"])


def test_messages_follow_the_language_and_codes_do_not(site):
    id, host, guest = site.match("KOD")
    host.play(id, "R@D5")
    english = guest.play(id, "R@D3")["error"]
    guest.headers["Accept-Language"] = "de, pl-PL;q=0.8, en;q=0.5"
    polish = guest.play(id, "R@D3")["error"]
    assert "used red" in english["message"]
    assert "czerwony" in polish["message"]
    assert {**polish, "message": ""} == {**english, "message": ""}
    (error,) = guest.follow("none").socket.receive()["payload"]
    assert error["message"] == "Nie ma takiej partii."


def test_graphiql_opens_on_an_example_that_works_with_no_internet(site, open_page):
    page, asked = open_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site.url}/graphql")
    for operation, answer in (("SignIn", "stolik_"), ("PlayABot", "fleet random")):
        # The button has a menu only once the editor has read the example.
        page.locator(".graphiql-execute-button[aria-haspopup]").click()
        page.get_by_role("menuitem", name=operation).click()
        page.locator(".result-window").get_by_text(answer).first.wait_for()
    assert [url for url in asked if not url.startswith((site.url, "data:"))] == []
