"""Stolik as an operator runs it: in parts, on several servers, and installed from a package."""

import json
import os
import re
import subprocess
import sys
import sysconfig
import venv

import pytest
import yaml

from tests.support.client import FLEET, Site, eventually
from tests.support.stack import ROOT, free_port, is_healthy

pytestmark = pytest.mark.services


def plays_a_bot(site):
    guest = site.guest()
    id = guest.create("KOD", bots=["HARD"], firstSeat=1)["match"]["id"]
    return next(update for update in guest.follow(id, after=0) if update["moves"])


def test_the_commands_of_the_containers_run_as_two_servers_side_by_side(start_stack):
    services = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]
    health_check = re.search(
        r"HEALTHCHECK.*?CMD (\[.*?\])\n", (ROOT / "Dockerfile").read_text(), re.S
    )

    def on_loopback(command):
        return [word.replace("0.0.0.0", "127.0.0.1") for word in command[1:]]

    def is_well(port):
        check = [sys.executable, *json.loads(health_check[1])[1:]]
        environment = {**os.environ, "PORT": str(port)}
        return subprocess.run(check, env=environment, capture_output=True).returncode == 0

    with start_stack() as one, (two := Site(f"http://127.0.0.1:{(port := free_port())}")).closing:
        assert "stolik setup" in one.run("web", "--port", one.port).stderr
        assert one.run(*services["setup"]["command"][1:]).returncode == 0
        assert not is_well(port)
        for name, at in (("web", one.port), ("web", port), ("workers", 0), *[("scheduler", 0)] * 2):
            one.environment["PORT"] = str(at)
            one.spawn(*on_loopback(services[name]["command"]))
        eventually(lambda: is_healthy(one) and is_healthy(two), seconds=120)
        assert is_well(port)

        id, host, guest = one.match(clock={"perMoveSeconds": 7})
        guest = two.client(guest.token)
        streams = host.follow(id, after=0), guest.follow(id, after=0)
        for player, move in ((host, FLEET), (guest, FLEET), (host, "A1"), (guest, "J1")):
            assert player.play(id, move)["error"] is None
        for stream in streams:
            updates = list(stream)
            assert [move["number"] for u in updates for move in u["moves"]] == [1, 2, 3, 4]
            assert updates[-1]["match"]["outcome"] == {"reason": "TIMEOUT", "winner": 1}
        assert plays_a_bot(two)

        stream = guest.follow_mine()
        next(stream)
        one.client(guest.token).call("logOut", "")
        assert stream.error()["code"] == "UNAUTHENTICATED"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout_it_plays_and_serves_its_pages(
    start_stack, tmp_path, source
):
    """The new environment borrows the dependencies of this one, so nothing is downloaded."""
    venv.create(tmp_path / "venv", symlinks=True)
    python = tmp_path / "venv" / "bin" / "python"
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    pip = [python, "-m", "pip", "--quiet"]
    offline = ["--no-deps", "--no-index", "--no-build-isolation"]
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        subprocess.run([*pip, "wheel", *offline, "--wheel-dir", tmp_path, ROOT], check=True)
        (package,) = tmp_path.glob("stolik-*.whl")
    subprocess.run([*pip, "install", *offline, "--ignore-installed", package], check=True)

    with start_stack(DATABASE_URL="", REDIS_URL="") as stack:
        stack.program = [str(python.with_name("stolik"))]
        stack.serve()
        assert plays_a_bot(stack)
        for path in ("/", "/admin/login/", "/graphql", "/api/v1/docs", "/accounts/login/"):
            page = stack.http.get(path, headers={"Accept": "text/html"}).raise_for_status()
            assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page.text)
            assert any(".css" in asset for asset in assets), path
            assert {stack.http.get(asset).status_code for asset in assets} == {200}
        guest = stack.guest()
        guest.headers["Accept-Language"] = "pl"
        assert guest.join("none")["error"]["message"] == "Nie ma takiej partii."
        assert "Hasło" in guest.request("GET", "/admin/login/").text
