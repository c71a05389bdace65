"""A seeded schemathesis run over every route: no 500, and no answer that the document denies.

`FUZZ_EXAMPLES=100 pytest tests/api/rest/test_fuzzing.py` digs deeper.
"""

import os
import socket

import pytest
import requests
from cryptography.hazmat.primitives.asymmetric import ec
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st

from players import tokens
from players.models import Player
from tests.api.rest.calls import get, post
from tests.api.rest.contract import DOCUMENT, contract
from tests.support.apps import App
from tests.support.client import FLEET
from tests.support.push import P256, encode, point_of

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 5))
#: A stream does not end, so its own tests check it against the document.
SUBJECTS = [tag["name"] for tag in DOCUMENT["tags"] if tag["name"] != "Streams"]
CHECKS = (
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
    "negative_data_rejection",
)


@pytest.fixture
def no_other_hosts(monkeypatch):
    """Made-up webhook addresses are never looked up."""
    resolve = socket.getaddrinfo

    def only_here(host, *others, **options):
        if host not in ("127.0.0.1", "localhost"):
            raise socket.gaierror
        return resolve(host, *others, **options)

    monkeypatch.setattr(socket, "getaddrinfo", only_here)


def real_ids(site, owner):
    """Things to put in a path, so that a request gets past 404."""
    running, over = (owner.create(game, firstSeat=0)["match"]["id"] for game in ("FLOTYLLA", "KOD"))
    other = site.account("Other")
    other.join(running), other.join(over), other.play(running, FLEET), other.act("resign", over)
    app = post(owner, "/me/apps", name="App", redirectUris=["https://app.example/"])["app"]
    post(owner, "/sessions/device", deviceKey="d" * 32)
    cups = [
        post(owner, "/tournaments", name="Cup", game="KOD", overTheBoard=real)["id"]
        for real in (False, True)
    ]
    for name in ("Ola", "Jan", "Ewa"):
        post(owner, f"/tournaments/{cups[1]}/entrants", name=name)
    entrants = post(owner, f"/tournaments/{cups[1]}/start")["entrants"]
    pairing = get(owner, f"/tournaments/{cups[1]}/rounds")[0]["pairings"][0]
    report = post(other, "/result-reports", reportCode=pairing["reportCode"], points=[2, 0])
    keys = {"p256dh": encode(point_of(ec.generate_private_key(P256))), "auth": encode(bytes(16))}
    device = post(owner, "/me/web-push-devices", endpoint="https://push.example/", **keys)
    return {
        "deviceId": [device["id"]],
        "kind": ["YOUR_TURN", "CHALLENGE"],
        "nodeId": [running, other.id],
        "identityId": [identity["id"] for identity in get(owner, "/me/identities")],
        "reportId": [report["id"]],
        "game": ["FLOTYLLA", "KOD"],
        "number": [1, 99],
        "playerId": [owner.id, other.id],
        "challengeId": [
            post(one, "/challenges", game="KOD", opponentId=another.id)["id"]
            for one, another in ((owner, other), (other, owner))
        ],
        "seekId": [post(owner, "/seeks", game="KOD")["id"]],
        "tournamentId": cups,
        "entrantId": [entrant["id"] for entrant in entrants],
        "pairingId": [pairing["id"]],
        "webhookId": [post(owner, "/me/webhooks", url="https://app.example/")["webhook"]["id"]],
        "matchId": [running, over],
        "clientId": [app["clientId"]],
        "tokenId": [post(owner, "/me/tokens", name="engine", scopes=["PLAY"])["info"]["id"]],
    }


def for_an_apps_server(site):
    app = App(site)
    server = app.server()
    cup = post(server, "/tournaments", name="Cup", game="KOD")["id"]
    return server.token, {"playerId": [app.player().id, app.guest().id], "tournamentId": [cup]}


@pytest.mark.parametrize("subject", SUBJECTS)
def test_every_answer_is_as_documented(site, no_other_hosts, subject):
    import schemathesis
    from schemathesis.checks import CHECKS as known

    schemathesis.checks.load_all_checks()
    owner, checks = site.account("Owner"), known.get_by_names(CHECKS)
    ids, player = real_ids(site, owner), Player.objects.get(pk=owner.id)
    server_token, servers_ids = for_an_apps_server(site)

    def fuzz(operation, session):
        cases = st.one_of(map(operation.as_strategy, schemathesis.GenerationMode))

        @seed(1)
        @settings(max_examples=EXAMPLES, phases=[Phase.generate])
        @given(cases, st.sampled_from([0, -1, None]))
        def send(case, which):
            is_servers = case.path.startswith("/api/v1/app/")
            real = servers_ids if is_servers else ids
            if which is not None:
                case.path_parameters = {name: real[name][which] for name in case.path_parameters}
            token = server_token if is_servers else tokens.issue(player=player)
            headers = {"Authorization": f"Bearer {token}"}
            case.call_and_validate(site.url, session, headers, checks)

        send()

    routes = contract().include(tag=subject)
    with requests.Session() as session:
        session.trust_env = False
        for operation in routes.get_all_operations():
            fuzz(operation.ok(), session)
