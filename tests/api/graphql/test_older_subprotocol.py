"""The subprotocol graphql-ws, message by message. `tests/clients` has its real client."""

import pytest
from websockets.sync.client import connect

from tests.api.graphql.test_transports import close_code
from tests.support.client import FLEET, Socket

FOLLOW = "subscription($id: ID!) { matchUpdates(matchId: $id) { match { moveCount } } }"


@pytest.fixture
def open_socket(site):
    def open_socket(payload=None, offered=("graphql-ws",), **options):
        url = site.url.replace("http", "ws", 1) + "/graphql"
        connection = connect(url, subprotocols=offered, proxy=None, close_timeout=1, **options)
        socket = Socket(site.closing.enter_context(connection))
        socket.send(type="connection_init", payload=payload)
        return socket

    return open_socket


def start(socket, id, query, /, **variables):
    socket.send(type="start", id=id, payload={"query": query, "variables": variables})
    return socket.receive(id)


def test_the_newer_one_is_preferred_and_a_third_is_refused(site, open_socket):
    both = open_socket(offered=["graphql-ws", "graphql-transport-ws"])
    assert both.connection.subprotocol == "graphql-transport-ws"
    with connect(site.url.replace("http", "ws", 1) + "/graphql", proxy=None) as neither:
        assert close_code(Socket(neither)) == 4406


def test_it_is_kept_alive_until_the_client_ends_it(open_socket, monkeypatch):
    monkeypatch.setattr("api.graphql.over_socket.KEEP_ALIVE_SECONDS", 0.01)
    socket = open_socket()
    assert [socket.receive()["type"] for _ in range(3)] == ["connection_ack", "ka", "ka"]
    socket.send(type="connection_terminate")
    assert set(socket.connection) <= {'{"type":"ka"}'}
    assert socket.connection.close_code == 1000


def test_an_id_in_use_is_replaced_and_the_limit_on_subscriptions_holds(
    site, open_socket, monkeypatch
):
    monkeypatch.setattr("api.limits.SUBSCRIPTIONS_PER_SOCKET", 1)
    id, host, _guest = site.match()
    socket = open_socket()
    assert [start(socket, "a", FOLLOW, id=id)["type"] for _ in range(2)] == ["data", "data"]
    assert start(socket, "b", FOLLOW, id=id)["payload"]["extensions"]["rule"] == "SUBSCRIPTIONS"
    socket.send(type="stop", id="a")
    assert start(socket, "b", FOLLOW, id=id)["type"] == "data"
    host.play(id, FLEET)
    assert socket.receive("b")["payload"]["data"]["matchUpdates"]["match"] == {"moveCount": 1}
    assert {message.get("id") for message in socket._unread} == {None}


def test_revoking_its_token_ends_it(site, open_socket):
    id, host, _guest = site.match(isPrivate=True)
    socket = open_socket(host.headers)
    assert [socket.receive()["type"] for _ in range(2)] == ["connection_ack", "ka"]
    assert start(socket, "a", FOLLOW, id=id)["type"] == "data"
    host.call("logOut", "")
    assert socket.receive("a")["payload"]["extensions"]["code"] == "UNAUTHENTICATED"
    assert close_code(socket) == 4403


@pytest.mark.parametrize("blank", ["", " ", None])
def test_a_blank_token_in_the_payload_leaves_the_one_in_the_header(site, open_socket, blank):
    guest = site.guest()
    for headers, me in (({}, None), (guest.headers, {"id": guest.id})):
        socket = open_socket({"Authorization": blank}, additional_headers=headers)
        assert start(socket, "1", "{ me { id } }")["payload"] == {"data": {"me": me}}
        assert socket.receive("1")["type"] == "complete"
