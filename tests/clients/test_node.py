"""Standard JavaScript clients against the real server."""

import json

import pytest

from tests.clients.conftest import one_build
from tests.clients.relay import unreliable_relay
from tests.support.stack import ROOT

AUDIT = """
import { auditServer } from "graphql-http";
const results = await auditServer({ url: process.argv[1] });
console.log(JSON.stringify(results.map(({ name, status, reason }) => ({ name, status, reason }))));
"""


@one_build
@pytest.mark.node
def test_the_graphql_http_audit_finds_no_fault(site, launch, javascript):
    command = ("node", "--input-type=module", "--eval", AUDIT, f"{site.url}/graphql")
    results = json.loads(launch(*command, cwd=javascript).finish())
    assert {result["name"].split()[0] for result in results} == {"MUST", "SHOULD", "MAY"}
    assert [result for result in results if result["status"] != "ok"] == []


@one_build
@pytest.mark.node
def test_standard_clients_work_as_their_guides_set_them_up(site, launch, javascript):
    losses = [b'"number":3,']
    with unreliable_relay(site.url, loses=losses) as unreliable:
        addresses = {"STOLIK_URL": site.url, "UNRELIABLE_URL": unreliable}
        command = ("node", "--test-reporter=tap", "all.js")
        output = launch(*command, cwd=javascript, environment=addresses).finish()
    assert ("# pass 19\n" in output, losses) == (True, []), output


@pytest.mark.parametrize("folder", ["sdk/typescript", "tests/clients/javascript"])
def test_the_lock_file_names_no_registry(folder):
    packages = json.loads((ROOT / folder / "package-lock.json").read_text())["packages"]
    assert [name for name, package in packages.items() if "resolved" in package] == []
