"""Everything that goes wrong is a problem that names its cause."""

import pytest
from django.db import OperationalError

from api import limits
from players import tokens
from players.callers import REQUESTS_PER_ADDRESS
from players.models import Player
from players.tokens import Scope
from tests.api.rest.calls import call, get, problem


@pytest.mark.parametrize(
    ("body", "field", "words"),
    [
        (None, "game", "is required"),
        ([], "body", "a JSON object"),
        ({"game": "kod"}, "game", "one of: FLOTYLLA, KOD"),
        ({"gmae": "KOD"}, "gmae", "not a field"),
        ({"game": "KOD", "is_private": True}, "is_private", "not a field"),
        ({"game": "KOD", "isPrivate": "true"}, "isPrivate", "true or false"),
        ({"game": "KOD", "seats": "2"}, "seats", "a whole number"),
        ({"game": "KOD", "seats": True}, "seats", "a whole number"),
        ({"game": "KOD", "seats": None}, "seats", "a whole number"),
        ({"game": "KOD", "seats": 2**31}, "seats", "at most 2147483647"),
        ({"game": "KOD", "bots": "EASY"}, "bots", "a list"),
        ({"game": "KOD", "bots": ["EASY", 1]}, "bots.1", "one of"),
        ({"game": "KOD", "kod": {"deck": 1}}, "kod.deck", "text"),
        ({"game": "KOD", "clock": {"seconds": 1}}, "clock.seconds", "not a field"),
    ],
)
def test_a_body_of_the_wrong_shape_is_refused_by_field(site, body, field, words):
    host = site.guest()
    response = call(host, "POST", "/matches", body)
    assert problem(response) == (400, "INVALID_INPUT", field)
    assert words in response.json()["detail"]
    assert get(host, "/me/matches")["nodes"] == []


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b'{"name": ', (400, "INVALID_INPUT")),
        (b'{"name": "\xff"}', (400, "INVALID_INPUT")),
        (b'{"name": "\\ud800"}', (400, "INVALID_INPUT")),
        (b'{"name": "\\u0000"}', (400, "INVALID_INPUT", "name")),
        (b"null", (400, "INVALID_INPUT", "body")),
        (b"[" * 5000 + b"]" * 5000, (400, "LIMIT_EXCEEDED", "JSON_DEPTH")),
        (b" " * (limits.BODY_BYTES + 1), (413, "LIMIT_EXCEEDED", "BODY_SIZE")),
    ],
    ids=["cut short", "not UTF-8", "surrogate", "NUL", "null", "deep", "large"],
)
def test_a_body_that_cannot_be_read(site, content, expected):
    assert problem(site.http.post("/api/v1/guests", content=content)) == expected
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("first=many", ("INVALID_INPUT", "first")),
        ("first=-1", ("INVALID_INPUT", "first")),
        ("first=101", ("LIMIT_EXCEEDED", "PAGE_SIZE")),
        ("after=%00", ("INVALID_INPUT", "after")),
        ("status=open", ("INVALID_INPUT", "status")),
        ("limit=5", ("INVALID_INPUT", "limit")),
        pytest.param("a&" * 3001, ("LIMIT_EXCEEDED", "URL_PARAMETERS"), id="too many"),
    ],
)
def test_a_wrong_query_string(site, query, expected):
    assert problem(site.http.get(f"/api/v1/matches?{query}")) == (400, *expected)


def test_a_refused_move_says_why(site):
    id, host, guest = site.match("KOD")

    def refusal(player, **body):
        return problem(call(player, "POST", f"/matches/{id}/moves", body))

    assert refusal(guest, notation="R@D5")[:2] == (409, "NOT_YOUR_TURN")
    assert refusal(host, notation="R@D4")[:2] == (422, "ILLEGAL_MOVE")
    assert refusal(host, notation="R@D4")[2] == host.play(id, "R@D4")["error"]["rule"]
    assert refusal(host, notation="R@D5", moveNumber=2) == (409, "STALE", "moveNumber")
    assert refusal(site.guest(), notation="R@D5")[:2] == (403, "FORBIDDEN")
    assert refusal(host) == refusal(host, notation="R@D5", shot="A1") == (400, "INVALID_INPUT")
    assert refusal(host, slide={"to": "A1"}) == (400, "INVALID_INPUT", "slide.from")
    assert host.match(id)["moveCount"] == 0


def test_a_route_that_takes_no_fields_refuses_any(site):
    id, host, _guest = site.match()
    refused = call(host, "POST", f"/matches/{id}/resign", {"dryRun": True})
    assert problem(refused) == (400, "INVALID_INPUT", "dryRun")
    assert call(host, "POST", f"/matches/{id}/resign", {}).status_code == 200


@pytest.mark.parametrize("path", ["/nothing", "/matches/", "/matches/1/2/3", "/a%0Ab"])
def test_an_unknown_address(site, path):
    assert problem(call(site.client(), "POST", path)) == (404, "NOT_FOUND")


@pytest.mark.parametrize(("path", "allowed"), [("/matches", "GET, POST"), ("/me/events", "GET")])
def test_a_wrong_method(site, path, allowed):
    response = call(site.client(), "PUT", path)
    assert (*problem(response), response.headers["Allow"]) == (405, "INVALID_INPUT", allowed)


@pytest.mark.parametrize("path", ["/games", "/matches/any/events"])
def test_a_bad_token_is_never_anonymous_access(site, path):
    response = call(site.client("stolik_wrong"), "GET", path)
    assert problem(response) == (401, "UNAUTHENTICATED")
    assert response.headers["WWW-Authenticate"] == "Bearer"


def test_a_token_does_only_what_its_scopes_allow(site):
    id, host, _guest = site.match()
    player = Player.objects.get(pk=host.id)
    reader = site.client(tokens.issue(player=player, scopes=[Scope.READ]))
    organiser = site.client(tokens.issue(player=player, scopes=[Scope.ORGANISE]))
    assert problem(call(reader, "POST", f"/matches/{id}/resign")) == (403, "FORBIDDEN")
    assert problem(call(organiser, "GET", "/me/events")) == (403, "FORBIDDEN")
    assert [get(each, f"/matches/{id}")["mySeat"] for each in (reader, organiser)] == [0, None]


def test_too_many_requests_say_when_to_retry(site, rate_limits, monkeypatch):
    monkeypatch.setitem(vars(REQUESTS_PER_ADDRESS), "limit", 0)
    for path in ("/games", "/me/events"):
        response = call(site.client(), "GET", path)
        assert problem(response) == (429, "RATE_LIMITED", "REQUESTS_PER_ADDRESS")
        assert response.headers["Retry-After"] == str(response.json()["retryAfterSeconds"])


@pytest.mark.parametrize("path", ["/matches/any", "/matches/any/events"])
@pytest.mark.parametrize(
    ("fault", "expected"),
    [(OperationalError, (503, "UNAVAILABLE")), (KeyError, (500, "INTERNAL_ERROR"))],
)
def test_a_fault_shows_nothing_of_itself(site, monkeypatch, caplog, path, fault, expected):
    def fail(_id):
        raise fault("a secret")

    monkeypatch.setattr("games.reading.load_match", fail)
    response = call(site.client(), "GET", path)
    assert problem(response) == expected
    assert "secret" not in response.text
    assert "a secret" in caplog.text
    caplog.clear()


def test_the_detail_follows_accept_language_and_the_code_does_not(site):
    body = {"name": "Ola", "password": "short"}
    english, polish = (
        call(site.client(), "POST", "/accounts", body, headers=headers).json()
        for headers in ({"Cookie": "django_language=pl"}, {"Accept-Language": "pl-PL, en;q=0.5"})
    )
    assert "too short" in english.pop("detail")
    assert "za krótkie" in polish.pop("detail")
    assert english == polish
