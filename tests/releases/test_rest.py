"""REST still serves a program that was written against a release's OpenAPI file."""

import json
from functools import reduce
from operator import getitem
from pathlib import Path

import pytest

from tests.api.rest.contract import DOCUMENT
from tests.releases.rest_changes import breaking_changes
from tests.releases.test_promises import RELEASES, each_release

GONE = object()
PLANTED_IN = [f"/api/v1/matches{rest}" for rest in ("", "/{matchId}/moves", "/{matchId}/events")]
LIST = "paths|/api/v1/matches|get"
CREATE = "paths|/api/v1/matches|post"
MATCH = "components|schemas|Match"
INPUT = "components|schemas|MatchInput"
TEXT = {"type": "string"}


def released(release):
    return json.loads(
        Path(__file__).with_name("openapi").joinpath(f"{release.name}.json").read_text()
    )


@each_release
def test_rest_still_serves_a_program_written_against_a_release(release):
    assert breaking_changes(released(release), DOCUMENT) == []


def changes_after(place, change):
    """What is found once today's document has another value, or none, at one place."""
    document = json.loads(json.dumps(DOCUMENT))
    *parents, name = (int(part[1:]) if part[0] == "#" else part for part in place.split("|"))
    parent = reduce(getitem, parents, document)
    if change is GONE:
        del parent[name]
    else:
        parent[name] = change(parent[name]) if callable(change) else change
    old = released(RELEASES[0])
    old["paths"] = {path: old["paths"][path] for path in PLANTED_IN}
    return breaking_changes(old, document)


def test_each_kind_of_break_is_found():
    needed = {"in": "query", "name": "x", "required": True, "schema": TEXT}
    planted = [
        (LIST, GONE, "GET /api/v1/matches is gone"),
        (f"{LIST}|operationId", "other", "another operationId"),
        (f"{LIST}|security", [{"bearer": []}], "needs another token"),
        (f"{LIST}|parameters|#0", GONE, "parameter.query:status is gone"),
        (f"{LIST}|parameters|#0|schema", {"type": "integer"}, "query:status has another type"),
        (f"{LIST}|parameters", lambda old: [*old, needed], "query:x is now required"),
        (f"{LIST}|requestBody", {"required": True}, "body is now required"),
        (f"{LIST}|responses|200|headers|ETag", GONE, "header ETag is gone"),
        (f"{CREATE}|responses|201", GONE, "201 is gone"),
        (f"{CREATE}|requestBody", GONE, "body is no longer application/json"),
        (f"{INPUT}|required", ["game", "seats"], "body.seats is now required"),
        (f"{INPUT}|properties|bots", GONE, "body.bots is gone"),
        (f"{INPUT}|properties|firstSeat", {"type": "integer"}, "firstSeat has another type"),
        (f"{INPUT}|properties|seats|maximum", 3, "seats has a tighter maximum"),
        (f"{INPUT}|properties|isPrivate|description", "Default: `true`.", "another default"),
        ("components|schemas|PlayBody|oneOf|#0", GONE, "body has lost a choice"),
        (f"{MATCH}|properties|version", GONE, "200.nodes[].version is gone"),
        (f"{MATCH}|properties|version", TEXT, "201.version has another type"),
        (f"{MATCH}|properties|id", {"anyOf": [TEXT, {"type": "null"}]}, "id has another type"),
        (f"{MATCH}|properties|createdAt", TEXT, "createdAt has another format"),
        (f"{MATCH}|required|#0", GONE, "201.id is now optional"),
        (f"{MATCH}|properties|view|anyOf|#0|oneOf|#0", GONE, "view has another type"),
        ("components|schemas|KodView|properties|banned", GONE, "view.banned is gone"),
        ("components|schemas|MatchUpdate|properties|moves", GONE, "events 200.moves is gone"),
        ("components|schemas|MatchStatus|enum|#0", GONE, "201.status has lost OPEN"),
        ("components|schemas|BotLevel|enum|#0", GONE, "body.bots[] has lost EASY"),
        ("components|schemas|Problem|properties|code|enum|#0", GONE, "lost UNAUTHENTICATED"),
    ]
    for place, change, expected in planted:
        assert any(found.endswith(expected) for found in changes_after(place, change)), place


@pytest.mark.parametrize(
    ("place", "change"),
    [
        (f"{MATCH}|properties|mood", TEXT),
        (f"{MATCH}|properties|mySeat", {"type": "integer"}),
        (f"{INPUT}|properties|mood", TEXT),
        (f"{INPUT}|required", []),
        ("components|schemas|MatchStatus|enum", lambda old: [*old, "PAUSED"]),
    ],
    ids=range(5),
)
def test_growth_is_no_break(place, change):
    assert changes_after(place, change) == []
