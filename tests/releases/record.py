"""Records a release: `python -m tests.releases.record`, with DATABASE_URL set.

Run it once for a release that changes what is stored. What it has written is never edited.
"""

import json
import os
import shutil
import sqlite3
import subprocess
import tomllib
from contextlib import closing
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from tests.support.client import FLEET, eventually
from tests.support.stack import ROOT, Stack

#: The secret key opens what is stored encrypted.
SETTINGS = {"STOLIK_SECRET_KEY": "the key of a recorded release, which guards nothing"}
#: What must read the same in every later version.
MATCH = """
    game status toMove moveCount legalMoves inviteCode moves { number seat notation playedAt }
    seats { player { id name } commitment }
    view {
        ... on FlotyllaView { boards { rows } }
        ... on KodView { rows banned cards { pattern forbidden } }
    }
"""
TOURNAMENT = """
    name status standings { rank points entrant { name } }
    rounds { number playoffStage pairings { id status points first { name } second { name } } }
"""


def read_tournament(client, id):
    return client.query(f'{{ tournament(id: "{id}") {{ {TOURNAMENT} }} }}')["tournament"]


def enter_results(client, id, points):
    for round in read_tournament(client, id)["rounds"]:
        for pairing in round["pairings"]:
            if pairing["status"] == "PENDING":
                types = "pairingId: ID!, points: [Int!]"
                result = {"pairingId": pairing["id"], "points": points(pairing)}
                assert client.call("recordResult", "", types, **result)["error"] is None


def fill(stack):
    player, guest = stack.account("Łucja Żółć"), stack.guest("大輔")
    flotylla = player.create(firstSeat=0, flotylla={"sunkReport": "SHIP"})["match"]["id"]
    kod = player.create("KOD", seats=3, bots=["EASY"], firstSeat=2)["match"]["id"]
    guest.join(flotylla), guest.join(kod)
    for move in (FLEET, "I1", "I2", "J10"):
        player.play(flotylla, move), guest.play(flotylla, move)
    guest.play(kod, "R@D5")

    cup = {"name": "Puchar", "game": "KOD", "cycles": 1, "overTheBoard": True}
    created = player.call(
        "createTournament", "tournament { id }", "input: TournamentInput!", input=cup
    )
    id = created["tournament"]["id"]
    for name in "ABC":
        types = "tournamentId: ID!, name: String!"
        player.call("addNamedEntrant", "", types, tournamentId=id, name=name)
    player.call("startTournament", "", "tournamentId: ID!", tournamentId=id)
    enter_results(player, id, lambda _pairing: [1, 1])
    eventually(lambda: read_tournament(player, id)["status"] == "PLAYOFFS")
    return {
        "name": "Łucja Żółć",
        "guest_token": guest.token,
        "matches": {match: player.match(match, MATCH) for match in (flotylla, kod)},
        "tournaments": {id: read_tournament(player, id)},
    }


def dump(stack):
    if url := stack.environment["DATABASE_URL"]:
        options = ["--no-owner", "--no-privileges", "--inserts", "--rows-per-insert=1000"]
        lines = subprocess.check_output(["pg_dump", *options, url], text=True).splitlines()
        return [line for line in lines if line and not line.startswith(("--", "\\"))]
    with closing(sqlite3.connect(stack.folder / "data" / "stolik.sqlite3")) as database:
        return list(database.iterdump())


def modules(packages):
    """A row for each: its path, then the names in its `__all__`."""
    for package in (ROOT / folder for folder in packages):
        for file in package.rglob("*.py"):
            parts = file.relative_to(package.parent).with_suffix("").parts
            if not {"migrations", "__main__"} & set(parts):
                path = ".".join(parts).removesuffix(".__init__")
                yield " ".join([path, *sorted(getattr(import_module(path), "__all__", ()))])


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    from tests.releases.scenes import readings_and_records

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    version = project["project"]["version"]
    release = Path(__file__).with_name(version)
    release.mkdir()
    shutil.copy(ROOT / "api" / "schema.graphql", release)
    shutil.copy(ROOT / "api/rest/openapi.json", release.with_name("openapi") / f"{version}.json")
    rows = sorted(modules(project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]))
    (release.with_name("python") / f"{version}.txt").write_text("\n".join(rows) + "\n")
    for kind, database in {"sqlite": {"DATABASE_URL": ""}, "postgresql": {}}.items():
        settings = {**SETTINGS, **database, "STOLIK_WEBHOOKS_ALLOW_PRIVATE": "on"}
        with TemporaryDirectory() as folder, (stack := Stack(Path(folder), **settings)).closing:
            expected = fill(stack.serve()) | readings_and_records(stack)
            stack.process.terminate(), stack.process.wait()
            (release / f"{kind}.sql").write_text("\n".join(dump(stack)) + "\n")
            (release / f"{kind}.json").write_text(
                json.dumps(expected, indent=1, ensure_ascii=False)
            )


if __name__ == "__main__":
    main()
