"""The OpenAPI document, and the page that shows it."""

import pytest

from api.graphql.schema import executable
from api.types.describe import field, in_rest, output
from api.types.players import Player
from tests.api.rest.calls import get, post
from tests.api.rest.contract import DOCUMENT

OPERATIONS = [operation for path in DOCUMENT["paths"].values() for operation in path.values()]


def test_the_committed_document_is_the_one_that_is_served(site):
    is_current = site.http.get("/api/v1/openapi.json").json() == DOCUMENT
    assert is_current, "it is out of date: run scripts/schemas"


def arguments(operation):
    names = {each["name"].replace("Idempotency-Key", "key") for each in operation["parameters"]}
    if body := operation.get("requestBody"):
        schema = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
        names |= DOCUMENT["components"]["schemas"][schema]["properties"].keys()
    return names


def asked(field):
    """A field's arguments, with each filter as one of them."""
    filters = field.args["filters"].type.fields if "filters" in field.args else {}
    return field.args.keys() - {"filters"} | filters.keys()


def test_rest_can_do_all_that_graphql_can():
    roots = (executable.query_type, executable.mutation_type, executable.subscription_type)
    in_rest = {operation["operationId"]: arguments(operation) for operation in OPERATIONS}
    in_rest["joinMatch"] |= in_rest["acceptInvite"]
    in_rest["player"] |= in_rest["playerByName"]
    in_rest["findPlayer"] = in_rest["player"]
    fields = {name: field for root in roots for name, field in root.fields.items()}
    assert fields.keys() - in_rest.keys() == set()
    missing = {(name, each) for name in fields for each in asked(fields[name]) - in_rest[name]}
    # A path names its id in full, an input is the body itself, and pages only go forwards.
    assert {
        pair for pair in missing if pair[1] not in ("id", "input", "move", "last", "before")
    } == set()


def test_the_examples_work_in_the_order_shown(site):
    client, match_id = site.client(), ""
    for path in ("/accounts", "/sessions", "/matches", "/matches/{matchId}/moves", "/tournaments"):
        body = DOCUMENT["paths"][f"/api/v1{path}"]["post"]["requestBody"]["content"]
        answer = post(client, path.format(matchId=match_id), **body["application/json"]["example"])
        client, match_id = site.client(answer.get("token", client.token)), answer.get("id")
    assert get(client, "/me/matches")["nodes"][0]["moveCount"] == 1


def test_an_answer_that_departs_from_the_document_fails_the_test_that_got_it(site, monkeypatch):
    guest = site.guest()
    monkeypatch.setattr("api.rest.answers.render", lambda player: {"id": player.id})
    with pytest.raises(AssertionError, match="is a required property"):
        get(guest, "/me")


def test_a_field_is_in_a_body_only_if_it_is_listed(site, monkeypatch):
    @in_rest("id name isGuest isBot botLevel isDeleted")
    @output
    class Grown(Player):
        """A player with a field that REST has not taken up."""

        mood: str = field("New.", default="calm")

    guest = site.guest()
    before = get(guest, "/me")
    monkeypatch.setattr("api.rest.routes.sessions.Player", Grown)
    assert get(guest, "/me") == before


def test_everything_is_described():
    assert all(operation["summary"] for operation in OPERATIONS)
    parts = [
        *((each["name"], each) for operation in OPERATIONS for each in operation["parameters"]),
        *(
            field
            for name, schema in DOCUMENT["components"]["schemas"].items()
            if not name.startswith("Recorded")
            for field in schema.get("properties", {}).items()
        ),
    ]
    assert {name for name, part in parts if not part.get("description")} == {"__typename"}


def test_the_docs_work_with_no_internet(site, open_page):
    page, elsewhere = open_page(), []

    def stay_here(route):
        if route.request.url.startswith(site.url):
            return route.continue_()
        elsewhere.append(route.request.url)
        return route.abort()

    page.route("**/*", stay_here)
    page.goto(f"{site.url}/api/v1/")
    page.get_by_text("Start playing with no account").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    page.locator(".live-responses-table").get_by_text("stolik_").first.wait_for()
    assert elsewhere == []
