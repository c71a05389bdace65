"""The TypeScript SDK, as a project gets it from `npm pack`."""

import os
import re
import shutil
import signal
import subprocess

import pytest

from games.models import Match
from tests.clients.conftest import one_build
from tests.clients.relay import unreliable_relay
from tests.support.apps import App
from tests.support.client import FLEET, eventually
from tests.support.issuer import Issuer
from tests.support.stack import ROOT

pytestmark = [one_build, pytest.mark.node]


def test_the_example_plays_a_whole_match_over_connections_that_drop(site, launch, example):
    # The socket's opening, the first sinking, and the answers to a sign-in, a match and a move.
    losses = [
        b'"number":7,',
        b'"number":20,',
        b'"createGuest"',
        b'"createMatch"',
        b'"play"',
    ]
    with unreliable_relay(site.url, loses=losses) as address:
        output = launch("npm", "start", "--", address, cwd=example).finish()
    match = Match.objects.get()
    assert (losses, "Reconnecting" in output) == ([], True)
    assert re.findall(r"^(\d+)\. ", output, re.M) == [str(n + 1) for n in range(match.move_count)]
    assert output.endswith(f"FLEET_SUNK: seat {match.winner} wins.\n")
    assert len((example / "play.ts").read_text().splitlines()) <= 30


def test_it_signs_in_retries_and_resumes(site, launch, javascript, settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True  # for the issuer of ID tokens
    app = App(site)
    types = "clientId: String!, oldestVersion: String"
    app.owner.call("changeApp", "app { name }", types, clientId=app.client_id, oldestVersion="2")
    with Issuer() as issuer:
        issuer.add_to(app)
        given = {"STOLIK_URL": site.url, "CLIENT_ID": app.client_id, "ID_TOKEN": issuer.token()}
        command = ("node", "--test-reporter=tap", "sdk/all.js")
        output = launch(*command, cwd=javascript, environment=given).finish()
    assert re.search(r"^# pass [1-9]\d\n# fail 0\n# cancelled 0$", output, re.M), output


@pytest.mark.pure  # it is the same whichever database the other tests use
def test_a_match_goes_on_after_the_server_is_killed_and_restarted(start_stack, launch, javascript):
    with start_stack(DATABASE_URL="", REDIS_URL="") as stack:
        stack.spare_migrating()
        server = stack.spawn("web", "--port", stack.port)
        players = launch(
            "node", "sdk/restarts.js", cwd=javascript, environment={"STOLIK_URL": stack.url}
        )
        for move, stop in ((4, signal.SIGKILL), (7, signal.SIGTERM)):
            eventually(lambda move=move: f"at move {move}." in players.output, seconds=120)
            os.killpg(server.pid, stop)
            server.wait()
            server = stack.spawn("web", "--port", stack.port)
        assert players.process.wait(120) == 0, players.output


def test_a_page_on_another_origin_plays_and_stays_signed_in(site, open_page, javascript, tmp_path):
    bundling = ["node_modules/.bin/esbuild", "--bundle", "--global-name=sdk"]
    entry = b'export * from "@stolik/client";'
    bundle = subprocess.run(bundling, input=entry, cwd=javascript, capture_output=True, check=True)
    (tmp_path / "sdk.js").write_bytes(bundle.stdout)
    (tmp_path / "app.html").write_text('<title>An app</title><script src="sdk.js"></script>')
    sign_in = """async (url) => {
        window.stolik = new sdk.Stolik({ url });
        return (await stolik.auth.signInAsGuest()).player.id;
    }"""
    page, jan = open_page(locale="pl-PL"), site.guest()
    page.goto((tmp_path / "app.html").as_uri())
    player_id = page.evaluate(sign_in, site.url)
    page.reload()
    assert page.evaluate(sign_in, site.url) == player_id

    id = jan.create(firstSeat=0)["match"]["id"]
    page.evaluate(
        """async (matchId) => {
            const match = await stolik.matches.join({ matchId });
            window.refusal = await stolik.matches.play(match, "A1").catch(({ message }) => message);
            await stolik.matches.play(match, "fleet random");
            window.numbers = [];
            const note = ({ moves }) => numbers.push(...moves.map(({ number }) => number));
            stolik.matches.follow(matchId).listen(note, console.error);
        }""",
        id,
    )
    page.wait_for_function("numbers.length === 1")
    assert "flot" in page.evaluate("refusal")
    show = """(value) => {
        Object.defineProperty(document, "visibilityState", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(show, "hidden")
    jan.play(id, FLEET), jan.play(id, "A1")
    with page.expect_websocket():
        page.evaluate(show, "visible")
    page.wait_for_function("numbers.join() === '1,2,3'")


def test_it_does_not_build_against_a_schema_that_it_does_not_fit(sdk, tmp_path):
    folder = tmp_path / "sdk/typescript"
    shutil.copytree(sdk, folder, ignore=shutil.ignore_patterns("node_modules"))
    (folder / "node_modules").symlink_to(sdk / "node_modules")
    (tmp_path / "api").mkdir()
    schema = (ROOT / "api/schema.graphql").read_text()
    (tmp_path / "api/schema.graphql").write_text(schema.replace("  legalMoves:", "  allowed:"))
    built = subprocess.run(["node", "generate.js"], cwd=folder, capture_output=True, text=True)
    assert (built.returncode, 'Cannot query field "legalMoves"' in built.stderr) == (1, True)
