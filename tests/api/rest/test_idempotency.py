"""An `Idempotency-Key` is honoured or refused on every route, and never ignored."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from uuid import uuid4

import pytest
from django.db import OperationalError
from django.utils import timezone

from api.models import KeyedRequest
from api.rest import idempotency
from api.tasks import forget_old_answers
from players.models import ResetRequest
from players.services import personal_tokens
from tests.api.rest.calls import call, delete, get, post, problem, succeed
from tests.api.rest.contract import DOCUMENT
from tests.support.apps import App
from tests.support.background import run_tasks
from tests.support.client import PASSWORD

TOKEN = {"name": "engine", "scopes": ["PLAY"]}
CHANGES = [
    (method.upper(), path.removeprefix("/api/v1"), operation)
    for path, methods in DOCUMENT["paths"].items()
    for method, operation in methods.items()
    if method != "get"
]


def keyed(client, path, body=None, key="1", method="POST", **query):
    return call(client, method, path, body, headers={"Idempotency-Key": key}, **query)


def least(schema):
    """A value of the right shape, with nothing that may be left out."""
    if "$ref" in schema:
        return least(DOCUMENT["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
    if "enum" in schema:
        return schema["enum"][0]
    if schema.get("type") == "object":
        return {name: least(schema["properties"][name]) for name in schema.get("required", ())}
    if "anyOf" in schema:
        return least(schema["anyOf"][0])
    return {"string": "Name", "integer": 1, "boolean": True, "array": []}[schema["type"]]


def test_every_route_that_changes_anything_documents_the_key_and_reads_it(site):
    owner, server, ignoring = site.account("Owner"), App(site).server(), []
    match_id = owner.create()["match"]["id"]
    assert len(CHANGES) > 50
    for method, path, operation in CHANGES:
        content = operation.get("requestBody", {}).get("content", {}).get("application/json")
        body = content and (content.get("example") or least(content["schema"]))
        client = site.client() if {} in operation["security"] else owner
        client = server if path.startswith("/app/") else client
        asked = [each for each in operation["parameters"] if each["in"] == "query"]
        query = {each["name"]: least(each["schema"]) for each in asked if each["required"]}
        known = path.replace("{matchId}", match_id).replace("{kind}", "YOUR_TURN")
        address = re.sub(r"\{\w+\}", str(uuid4()), known)
        answer = keyed(client, address, body, "k" * 256, method, **query)
        is_documented = "Idempotency-Key" in [each["name"] for each in operation["parameters"]]
        if not is_documented or answer.status_code != 400 or answer.json().get("field") != "key":
            ignoring.append((method, path, answer.text))
    assert ignoring == []


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/me/tokens", TOKEN),
        (
            "/me/apps",
            {"name": "App", "redirectUris": ["https://app.example/"], "isConfidential": True},
        ),
        ("/me/webhooks", {"url": "https://app.example/hook"}),
    ],
)
def test_a_repeat_makes_nothing_more_and_gets_the_secret_that_was_lost(site, path, body):
    ola, jan = site.account("Ola"), site.account("Jan")
    first = keyed(ola, path, body)
    listed = get(ola, path)
    again = keyed(ola, path, dict(reversed(body.items())))
    assert (again.status_code, again.json()) == (201, first.json())
    assert len(get(ola, path)) == len(listed)
    assert first.json() not in (
        succeed(keyed(jan, path, body)),
        succeed(keyed(ola, path, body, "2")),
    )


def test_a_late_repeat_does_not_undo_what_came_after_it(site):
    id, host, guest = site.match("KOD")
    draw = f"/matches/{id}/draw"
    assert succeed(keyed(host, draw))["drawOffers"] == [0]
    delete(guest, draw)
    succeed(keyed(host, draw))
    assert get(host, f"/matches/{id}")["drawOffers"] == []


def test_a_repeat_succeeds_where_doing_it_again_would_be_refused(site):
    ola = site.account("Ola")
    token = f"/me/tokens/{post(ola, '/me/tokens', **TOKEN)['info']['id']}"
    assert [keyed(ola, token, method="DELETE").status_code for _ in range(2)] == [204, 204]
    change = {"oldPassword": PASSWORD, "newPassword": "quite another password"}
    assert [keyed(ola, "/me/password", change, method="PUT").status_code for _ in range(2)] == [
        200,
        200,
    ]


def test_a_key_is_for_one_request_and_a_refusal_does_not_use_it_up(site):
    ola = site.account("Ola")
    assert problem(keyed(ola, "/me/tokens", {**TOKEN, "name": ""}))[:2] == (400, "INVALID_INPUT")
    succeed(keyed(ola, "/me/tokens", TOKEN))
    assert problem(keyed(ola, "/me/tokens", {**TOKEN, "name": "b"})) == (422, "KEY_REUSED", "key")
    narrow = site.client(post(ola, "/me/tokens", name="narrow", scopes=["ACCOUNT"])["token"])
    assert problem(keyed(narrow, "/me/tokens", TOKEN)) == (422, "KEY_REUSED", "key")
    succeed(keyed(ola, "/me/name", {"name": "Aleksandra"}, method="PUT"))


def test_with_no_token_a_guessed_key_gives_nothing_away(site, rate_limits):
    site.account("Ola", "ola@example.org"), site.account("Jan")
    nobody = site.client()

    def log_in(name, password=PASSWORD):
        return keyed(nobody, "/sessions", {"name": name, "password": password})

    assert succeed(log_in("Ola")) == succeed(log_in("Ola"))
    assert succeed(log_in("Jan"))["player"]["name"] == "Jan"
    guesses = [problem(log_in("Ola", f"guess {number}"))[1:3] for number in range(12)]
    assert set(guesses) == {("KEY_REUSED", "key"), ("RATE_LIMITED", "PASSWORD_REPEATS")}
    for _ in range(2):
        succeed(keyed(nobody, "/password-resets", {"email": "ola@example.org"}))
    assert ResetRequest.objects.count() == 1


def test_a_twin_waits_for_the_first_answer_or_is_told_to_come_back(site, monkeypatch):
    ola, began, go_on = site.account("Ola"), threading.Event(), threading.Event()
    phone = site.client(ola.log_in("Ola")["token"])  # one token's requests may queue in their lane
    create = personal_tokens.create_token

    def slowly(**arguments):
        began.set(), go_on.wait(30)
        return create(**arguments)

    monkeypatch.setattr(personal_tokens, "create_token", slowly)
    with ThreadPoolExecutor() as pool:
        sent = [pool.submit(keyed, ola, "/me/tokens", TOKEN)]
        began.wait(30)
        with monkeypatch.context() as patch:
            patch.setattr(idempotency, "TWIN_WAIT_SECONDS", 0)
            assert problem(keyed(phone, "/me/tokens", TOKEN)) == (429, "RATE_LIMITED", "KEY_IN_USE")
        sent += [pool.submit(keyed, each, "/me/tokens", TOKEN) for each in (ola, phone)]
        go_on.set()
    assert len({succeed(each.result())["token"] for each in sent}) == 1
    assert len(get(ola, "/me/tokens")) == 3


def test_a_key_is_free_again_after_an_outage_or_the_death_of_its_process(site, monkeypatch, caplog):
    def fail(**_arguments):
        raise OperationalError

    ola = site.account("Ola")
    with monkeypatch.context() as patch:
        patch.setattr(personal_tokens, "create_token", fail)
        assert keyed(ola, "/me/tokens", TOKEN).status_code == 503
    caplog.clear()
    succeed(keyed(ola, "/me/tokens", TOKEN))
    KeyedRequest.objects.update(answer=None, expires_at=timezone.now() - timedelta(seconds=1))
    assert keyed(ola, "/me/tokens", TOKEN).status_code == 201


def test_answers_are_kept_unreadable_for_a_week_and_go_with_their_player(site, clock):
    ola, jan = site.account("Ola"), site.account("Jan")
    token = succeed(keyed(ola, "/me/tokens", TOKEN))["token"]
    assert token.encode() not in bytes(KeyedRequest.objects.get().answer)
    succeed(keyed(jan, "/me/tokens", TOKEN))
    succeed(keyed(jan, "/me/delete", {"password": PASSWORD}))
    run_tasks()
    for days, left in ((7, 1), (2, 0)):
        clock.advance(days * 86_400)
        forget_old_answers()
        assert KeyedRequest.objects.count() == left
