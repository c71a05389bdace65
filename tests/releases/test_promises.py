"""What a release stored opens whole and plays on: after an upgrade, a restore or a move."""

import json
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from django.core.management import call_command
from graphql import build_schema, find_breaking_changes

from api.graphql.schema import schema
from games import records
from tests.releases.record import MATCH, SETTINGS, enter_results, read_tournament
from tests.support.client import eventually
from tests.support.stack import is_healthy
from tests.tournaments.event import Event

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/sqlite.sql"))
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
EMBEDDED = {"DATABASE_URL": "", "REDIS_URL": ""}


def embedded_file(stack):
    (stack.folder / "data").mkdir(exist_ok=True)
    return stack.folder / "data" / "stolik.sqlite3"


def unpack_sqlite(release, stack):
    with closing(sqlite3.connect(embedded_file(stack))) as database:
        database.executescript((release / "sqlite.sql").read_text())


def unpack_postgresql(release, stack):
    with psycopg.connect(stack.environment["DATABASE_URL"]) as database:
        database.execute((release / "postgresql.sql").read_text())


def succeeds(result):
    assert result.returncode == 0, result.stderr


def assert_whole_and_plays_on(stack, expected_file):
    expected = json.loads(expected_file.read_text())
    player = stack.client(stack.client().log_in(expected["name"])["token"])
    guest = stack.client(expected["guest_token"])
    for id, match in expected["matches"].items():
        assert player.match(id, MATCH) == match
        assert player.play(id, match["legalMoves"][0])["error"] is None
        moves = eventually(lambda id=id: guest.match(id)["legalMoves"])
        assert guest.play(id, moves[0])["error"] is None
    for id, tournament in expected["tournaments"].items():
        assert read_tournament(player, id) == tournament
        enter_results(
            player, id, lambda p: [2, 0] if p["first"]["name"] < p["second"]["name"] else [0, 2]
        )
        eventually(lambda id=id: read_tournament(player, id)["status"] == "FINISHED")


def test_a_release_is_recorded_and_the_migrations_match_the_models(db):
    assert RELEASES
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


@each_release
def test_the_schema_still_serves_a_program_written_against_a_release(release):
    released = build_schema((release / "schema.graphql").read_text())
    assert find_breaking_changes(released, build_schema(str(schema))) == []


@each_release
@pytest.mark.pure
def test_an_embedded_database_is_upgraded_backed_up_and_restored(start_stack, release):
    with start_stack(**EMBEDDED) as old, start_stack(**EMBEDDED) as restored:
        unpack_sqlite(release, old)
        old.serve()
        succeeds(old.run("backup", "copy.sqlite3"))
        assert "File exists" in old.run("backup", "copy.sqlite3").stderr
        shutil.copy(old.folder / "copy.sqlite3", embedded_file(restored))
        assert_whole_and_plays_on(restored.serve(), release / "sqlite.json")


def within(answer, recorded):
    """What a later release has added to a list of choices is no change."""
    kinds = [each["kind"] for each in recorded.get("myNotificationSettings", ())]
    if kinds:
        settings = answer["myNotificationSettings"]
        answer["myNotificationSettings"] = [each for each in settings if each["kind"] in kinds]
    return answer


@pytest.mark.parametrize("release", RELEASES[1:], ids=lambda release: release.name)
@pytest.mark.parametrize(
    "kind",
    [
        pytest.param("sqlite", marks=pytest.mark.pure),
        pytest.param("postgresql", marks=pytest.mark.services),
    ],
)
def test_all_that_a_release_stored_reads_the_same_and_its_records_verify(
    start_stack, release, kind
):
    """No sweep runs, as it would rightly clear away what has grown old since."""
    expected = json.loads((release / f"{kind}.json").read_text())
    with start_stack(**SETTINGS, **(EMBEDDED if kind == "sqlite" else {})) as stack:
        (unpack_sqlite if kind == "sqlite" else unpack_postgresql)(release, stack)
        succeeds(stack.run("setup"))
        stack.spawn("web", "--port", stack.port)
        eventually(lambda: is_healthy(stack), seconds=120)
        for token, query, recorded in (reading.values() for reading in expected["readings"]):
            assert within(stack.client(token).query(query), recorded) == recorded
    assert {records.verify(text.encode()).game for text in expected["records"]} == {"KOD"}


@pytest.mark.pure
def test_leavers_and_corrections_of_1_0_0_read_the_same_and_can_be_undone(start_stack):
    release, more = (Path(__file__).parent / name for name in ("1.0.0", "1.0.0-leavers"))
    read = json.loads((more / "read.json").read_text())
    with start_stack(**EMBEDDED) as stack:
        unpack_sqlite(release, stack)
        with closing(sqlite3.connect(embedded_file(stack))) as database:
            database.executescript((more / "rows.sql").read_text())
        name = json.loads((release / "sqlite.json").read_text())["name"]
        organiser = stack.client(stack.serve().client().log_in(name)["token"])
        assert organiser.query(read["query"]) == read["answer"]
        stored = read["answer"]["tournaments"]["nodes"]
        corrected, playoff, leavers, _cup = (Event(organiser, each["id"]) for each in stored)

        corrected.do("undoCorrection", pairingId=corrected.pairing("A", "C")["id"])
        assert (corrected.status, len(corrected.tables())) == ("PLAYOFFS", 2)
        assert (playoff.reinstate("C"), playoff.tables()) == (None, ["BC", "AB"])
        assert [leavers.reinstate(name) for name in "AE"] == [None, None]
        assert [len(leavers.tables(status)) for status in ("PLAYED", "FORFEITED", "PENDING")] == [
            3,
            1,
            6,
        ]


@each_release
@pytest.mark.services
def test_a_postgresql_database_is_upgraded_backed_up_and_restored(start_stack, release):
    with start_stack() as old, start_stack() as restored:
        source, target = (stack.environment["DATABASE_URL"] for stack in (old, restored))
        unpack_postgresql(release, old)
        succeeds(old.run("setup"))
        file = old.folder / "stolik.dump"
        subprocess.run(["pg_dump", "--format=custom", "--file", file, source], check=True)
        subprocess.run(["pg_restore", "--no-owner", "--dbname", target, file], check=True)
        assert_whole_and_plays_on(restored.serve(), release / "postgresql.json")


@each_release
@pytest.mark.services
def test_an_embedded_database_moves_to_postgresql(start_stack, release):
    with start_stack(**EMBEDDED) as old, start_stack() as new:
        unpack_sqlite(release, old)
        succeeds(old.run("setup"))
        succeeds(new.run("copy_from_sqlite", embedded_file(old)))
        assert "in use" in new.run("copy_from_sqlite", embedded_file(old)).stderr
        assert_whole_and_plays_on(new.serve(), release / "sqlite.json")
