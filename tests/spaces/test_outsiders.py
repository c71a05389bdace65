"""Calls every operation, with every field, from outside a space. A new one is walked unasked, and
a new kind of id fails the walk until `Scene` has one to try."""

import re
from uuid import uuid4

import pytest

from games.ratings.models import Rating
from players import tokens
from players.models import Player
from tests.api.rest.calls import get, post
from tests.spaces.operations import fill, graphql_operations, leaves, rest_operations
from tests.support.apps import App
from tests.support.client import FLEET

WALKS = {"GraphQL": graphql_operations, "REST": rest_operations}
#: Inputs that name nothing in a space, and what to send for them. A score slip's code is a secret
#: that works with no token, as it is scanned from paper.
NOT_IN_A_SPACE = {
    "reportCode": "AAAAAAAAAA",
    "clientId": "no such app",
    "externalId": "user 1",
    "lastEventId": "",
    "url": "not an address",
    "issuer": "not an address",
}
SAME_AS = {"opponentId": "playerId", "opponentName": "name", "clearResult": "pairingId"}
SAME_AS |= {"undoCorrection": "pairingId", "reinstateEntrant": "entrantId"}
SAME_AS |= {"withdrawEntrants": "entrantId", "ids": "notificationId"}
#: These walk last, as they take away the walker's own things.
DESTRUCTIVE = re.compile("delete|cancel|leave|resign|abort|bot$", re.I)
UUID = re.compile(r"[0-9a-f]{8}-[0-9a-f-]{27}")


class Scene:
    """One of everything that players can make. All of its names begin with `mark`."""

    def __init__(self, mark, new_player):
        self.mark = mark
        self.host, self.other = host, other = new_player(f"{mark}1"), new_player(f"{mark}2")
        running, over, waiting = (post(host, "/matches", game="FLOTYLLA") for _ in range(3))
        for match in (running, over):
            other.join(match["id"]), other.play(match["id"], FLEET), host.play(match["id"], FLEET)
        other.act("resign", over["id"])
        Rating.objects.filter(player__in=[host.id, other.id]).update(deviation=50)
        cups = [
            post(host, "/tournaments", name=f"{mark} cup", game="KOD", **kind)
            for kind in ({}, {"overTheBoard": True}, {"isPrivate": True})
        ]
        for number in (3, 4):
            post(host, f"/tournaments/{cups[1]['id']}/entrants", name=f"{mark}{number}")
        entrants = post(host, f"/tournaments/{cups[1]['id']}/start")["entrants"]
        (pairing,) = get(host, f"/tournaments/{cups[1]['id']}/rounds")[0]["pairings"]
        report = post(other, "/result-reports", reportCode=pairing["reportCode"], points=[2, 0])
        hook = post(host, "/me/webhooks", url="https://app.example/", events=["MATCH_FINISHED"])
        self.things = {
            "playerId": [other.id],
            "name": [f"{mark}2"],
            "matchId": [running["id"], over["id"], waiting["id"]],
            "inviteCode": [waiting["inviteCode"], cups[2]["inviteCode"]],
            "tournamentId": [cup["id"] for cup in cups],
            "entrantId": [entrants[0]["id"]],
            "pairingId": [pairing["id"]],
            "reportId": [report["id"]],
            "challengeId": [post(host, "/challenges", game="KOD", opponentId=other.id)["id"]],
            "seekId": [post(host, "/seeks", game="FLOTYLLA")["id"]],
            "webhookId": [hook["webhook"]["id"]],
            "tokenId": [post(other, "/me/tokens", name=mark, scopes=["READ"])["info"]["id"]],
            "deviceId": [post(host, "/me/fcm-devices", token=mark)["id"]],
            "notificationId": [get(host, "/me/notifications", unread=True)["nodes"][0]["id"]],
            "identityId": [get(host, "/me/identities")[0]["id"]],
        }
        self.ids = [id for ids in self.things.values() for id in ids if UUID.fullmatch(id)]

    def choices(self, input):
        """What this input can name, or nothing if it is no reference."""
        name = SAME_AS.get(input.name, input.name).replace("Ids", "Id")
        if name in ("id", "nodeId"):
            return self.ids
        if name not in NOT_IN_A_SPACE and (input.is_id or name.endswith("Code")):
            assert name in self.things, f"Say what `{name}` names, so that outsiders can try it."
        return self.things.get(name, [])

    def usual(self, input):
        return [*self.choices(input), NOT_IN_A_SPACE.get(input.name, input.sample)][0]

    def found_in(self, answer):
        return [word for word in (self.mark, self.host.id, *self.ids) if word in answer]

    def as_its_players_see_it(self):
        paths = [
            "/me/matches",
            "/me/challenges",
            "/me/seeks",
            "/me/tournaments",
            "/me/identities",
            "/me/account",
            "/me/notifications",
            "/me/friend-requests",
        ]
        seen = [get(client, path) for client in (self.host, self.other) for path in paths]
        seen += [get(self.host, f"/tournaments/{id}") for id in self.things["tournamentId"]]
        return re.sub(r"'(serverTime|remainingSeconds)': [^,]+", "", repr(seen))


def probes(operation, scene):
    """Each input that can name a thing of the scene, with each such thing."""
    for path, input in leaves(operation.inputs):
        for value in scene.choices(input):
            yield path, value


def made_up(value):
    return str(uuid4()) if UUID.fullmatch(value) else value[::-1]


def fresh(client):
    """The same caller, whatever the last operation has done to their token."""
    if client.id is None:
        return client
    return client.site.client(tokens.issue(player=Player.objects.get(pk=client.id)))


@pytest.fixture
def scene(site, monkeypatch):
    for limit in ("ALIASES", "COST", "FIELDS", "DEPTH"):  # no client asks for every field at once
        monkeypatch.setattr(f"api.graphql.cost.{limit}", 10**9)

    def scene(mark, app=None):
        return Scene(mark, (app or App(site)).player)

    return scene


@pytest.mark.parametrize("api", WALKS)
@pytest.mark.parametrize("who", ["common player", "spectator", "spaced player", "rival's server"])
def test_to_an_outsider_a_space_does_not_exist(site, scene, api, who):
    hidden = scene("Hidden", App(site, own_space=who != "spaced player"))
    app = App(site, own_space=who in ("spaced player", "rival's server"))
    own = scene("Own", app)
    outsider = {"spectator": site.client, "rival's server": app.server}.get(who, lambda: own.host)()
    before, leaks = hidden.as_its_players_see_it(), []

    def ask(operation, given):
        return operation.send(fresh(outsider), fill(operation.inputs, own.usual, given))

    for operation in sorted(WALKS[api](), key=lambda each: bool(DESTRUCTIVE.search(each.name))):
        if operation.changes and who == "spectator":
            continue
        if not operation.changes and hidden.found_in(answer := ask(operation, {})):
            leaks.append((operation.name, answer[:300]))
        for path, value in probes(operation, hidden):
            if operation.changes and path[-1] == "name":  # which gives a name, and seeks nobody
                continue
            nothing = made_up(value)
            real = ask(operation, {path: value}).replace(value, nothing)
            if hidden.found_in(real) or _plain(real) != _plain(ask(operation, {path: nothing})):
                leaks.append((operation.name, path, real[:300]))
    assert leaks == []
    assert hidden.as_its_players_see_it() == before


def _plain(answer):
    return re.sub(r"\d{4}-\d\d-\d\dT[\d:.+Z]+", "", answer)


@pytest.mark.parametrize("api", WALKS)
def test_the_same_walk_from_inside_finds_everything(site, scene, api):
    inside = scene("Inside", App(site, own_space=True))
    showing = {
        operation.name
        for operation in WALKS[api]()
        if not operation.changes
        for given in ({}, *({path: value} for path, value in probes(operation, inside)))
        if "Inside" in operation.send(inside.host, fill(operation.inputs, inside.usual, given))
    }
    expected = {
        "GraphQL": "match matches lobby leaderboard findPlayer player matchRecord invitation"
        " challenge tournament tournaments tournamentByCode matchUpdates tournamentUpdates",
        "REST": "matches matches/{matchId} matches/{matchId}/events lobby leaderboards/{game}"
        " players/by-name invites tournaments tournaments/{tournamentId}/events",
    }
    assert set(expected[api].split()) - {name.split("/v1/")[-1] for name in showing} == set()
