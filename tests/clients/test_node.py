"""Standard JavaScript clients against the real server."""

import json
import re

import pytest

from games.models import Match
from tests.clients.relay import unreliable_relay
from tests.support.stack import ROOT

one_build = pytest.mark.xdist_group("typescript")  # each test process would build its own example

AUDIT = """
import { auditServer } from "graphql-http";
const results = await auditServer({ url: process.argv[1] });
console.log(JSON.stringify(results.map(({ name, status, reason }) => ({ name, status, reason }))));
"""


@one_build
@pytest.mark.node
def test_the_graphql_http_audit_finds_no_fault(site, launch, typescript_example):
    command = ("node", "--input-type=module", "--eval", AUDIT, f"{site.url}/graphql")
    results = json.loads(launch(*command, cwd=typescript_example).finish())
    assert {result["name"].split()[0] for result in results} == {"MUST", "SHOULD", "MAY"}
    assert [result for result in results if result["status"] != "ok"] == []


@one_build
@pytest.mark.node
def test_apollo_plays_a_whole_match_over_connections_that_drop(site, launch, typescript_example):
    # Two updates on the socket, and the answer to a move that has been played.
    losses = [b'"number":7,', b'"number":20,', b'"PlayPayload"']
    with unreliable_relay(site.url, loses=losses) as address:
        output = launch("npm", "start", "--", address, cwd=typescript_example).finish()
    match = Match.objects.get()
    assert (losses, output.count("The connection was lost")) == ([], 2)
    assert re.findall(r"^(\d+)\. ", output, re.M) == [str(n + 1) for n in range(match.move_count)]
    assert output.endswith(f"FLEET_SUNK: seat {match.winner} wins.\n")


@pytest.mark.node
def test_standard_clients_work_as_their_guides_set_them_up(site, launch, standard_clients):
    losses = [b'"number":3,']
    with unreliable_relay(site.url, loses=losses) as unreliable:
        addresses = {"STOLIK_URL": site.url, "UNRELIABLE_URL": unreliable}
        command = ("node", "--test-reporter=tap", "all.js")
        output = launch(*command, cwd=standard_clients, environment=addresses).finish()
    assert ("# pass 10\n" in output, losses) == (True, []), output


@pytest.mark.parametrize("folder", ["examples/typescript", "tests/clients/javascript"])
def test_the_lock_file_names_no_registry(folder):
    packages = json.loads((ROOT / folder / "package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
