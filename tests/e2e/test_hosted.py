"""Two web processes behind PgBouncer, with a Redis whose certificate is self-signed."""

from contextlib import ExitStack, closing

import psycopg
import pytest
from playwright.sync_api import expect

from foundation.postgresql import WatchfulConnection
from tests.support.client import eventually
from tests.support.servers import pgbouncer, self_signed_redis
from tests.support.stack import ADMIN_PASSWORD, free_port
from tests.tournaments.event import mutate

pytestmark = [pytest.mark.services, pytest.mark.xdist_group("hosted")]

ALL_TOURNAMENTS = "{ tournaments { nodes { id } } }"


@pytest.fixture(scope="module")
def hosted(start_stack):
    with start_stack(STOLIK_TRANSACTION_POOLING="on") as stack, ExitStack() as servers:
        stack.direct = stack.environment["DATABASE_URL"]
        stack.pooled = servers.enter_context(pgbouncer(stack.direct))
        stack.redis = servers.enter_context(self_signed_redis(stack.folder))
        stack.environment |= {
            # Nothing listens at the first of its two hosts.
            "DATABASE_URL": stack.pooled.replace("@", f"@127.0.0.1:{free_port()},"),
            "REDIS_URL": f"rediss://all:hunter2@{stack.redis}/1?ssl_cert_reqs=none",
        }
        yield stack.serve("--workers", 2)
        assert '"level":"ERROR"' not in stack.log.read_text(), stack.log.read_text()


def test_bots_answer_move_after_move_and_no_lock_is_left_on_a_pooled_connection(hosted):
    guest = hosted.guest()
    id = guest.create(bots=["EASY"], firstSeat=0)["match"]["id"]
    for move in ("fleet random", *(f"A{column}" for column in range(1, 9))):
        assert guest.play(id, move, fields="id")["error"] is None
        eventually(lambda: guest.match(id, "toMove")["toMove"] == [0])
    with psycopg.connect(hosted.direct) as database:
        locks = database.execute(
            "SELECT 1 FROM pg_locks JOIN pg_database ON database = oid"
            " WHERE locktype = 'advisory' AND datname = current_database()"
        )
        assert locks.fetchall() == []


def test_a_pooler_that_no_setting_names_is_noticed(hosted):
    for url, threshold in ((hosted.direct, 2), (hosted.pooled, None)):
        with closing(WatchfulConnection.connect(url, autocommit=True, prepare_threshold=2)) as made:
            assert made.prepare_threshold == threshold


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("rediss://all:hunter2@{}", "SSL_CERT_FILE"),
        ("rediss://keys:hunter2@{}?ssl_cert_reqs=CERT_NONE", "&stolik:"),
    ],
)
def test_an_unknown_certificate_or_a_user_with_no_channels_stops_the_start(hosted, url, advice):
    (line,) = hosted.run("worker", REDIS_URL=url.format(hosted.redis)).stderr.splitlines()
    assert ("REDIS_URL" in line, advice in line, "hunter2" in line) == (True, True, False)


def test_a_part_that_reaches_the_database_by_another_address_says_so(hosted, monkeypatch):
    monkeypatch.setitem(hosted.environment, "DATABASE_URL", hosted.direct)
    stray = hosted.spawn("scheduler")
    eventually(lambda: "the same STOLIK_REDIS_PREFIX" in hosted.log.read_text(), seconds=60)
    stray.terminate()


def press(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).first.click()


def test_an_organiser_and_a_spectator_go_on_through_a_restart(hosted, open_page):
    desk, wall = open_page(base_url=hosted.url), open_page(base_url=hosted.url)
    desk.goto("/admin/")
    desk.locator("[name=username]").fill("admin")
    desk.locator("[name=password]").fill(ADMIN_PASSWORD)
    with desk.expect_navigation():
        desk.keyboard.press("Enter")
    press(desk, "New tournament", "link")
    desk.get_by_label("Name", exact=True).fill("Club evening")
    press(desk, "Create")

    admin = hosted.client(hosted.client().log_in("admin", ADMIN_PASSWORD)["token"])
    (id,) = [each["id"] for each in admin.query(ALL_TOURNAMENTS)["tournaments"]["nodes"]]
    for name in ("Ala", "Bartek"):
        assert mutate(admin, "addNamedEntrant", tournamentId=id, name=name)["error"] is None
    desk.reload()
    press(desk, "Start the tournament", "link")
    press(desk, "Start")
    press(desk, "Enter results", "link")
    desk.get_by_label("Points: Ala").fill("17")
    desk.get_by_label("Points: Bartek").fill("12")
    wall.goto(f"/tournaments/{id}/")
    expect(wall.locator(".standings")).to_contain_text("Bartek")
    expect(wall.locator(".standings")).not_to_contain_text("17")

    hosted.process.terminate()
    assert hosted.process.wait(30) == 0
    hosted.serve("--workers", 2)

    press(desk, "Save results")
    expect(desk.get_by_text("The winner is Ala")).to_be_visible()
    expect(wall.locator(".standings")).to_contain_text("17")
    wall.errors[:] = [error for error in wall.errors if "net::ERR_" not in error]
