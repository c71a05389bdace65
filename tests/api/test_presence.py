"""Who follows a match, and who is online."""

import asyncio
import subprocess
import sys
from uuid import UUID, uuid4

import pytest
from django.db.backends.utils import CursorWrapper

from api.streams import presence as tracking
from api.streams.hub import Inbox
from foundation import metrics, presence, pubsub
from foundation.presence_files import FileStore
from tests.api.rest.calls import call, get, listen, problem
from tests.support.client import FLEET, eventually

SEATS = "version moveCount seats { isConnected }"


@pytest.fixture
def short_grace(monkeypatch):
    monkeypatch.setattr(tracking, "GRACE_SECONDS", 0.05)


def connected(match):
    return [seat["isConnected"] for seat in match["seats"]]


def test_readers_are_told_when_a_player_comes_and_goes(site, short_grace):
    id, host, guest = site.match()
    readers = [host.follow(id, fields=SEATS)]
    opening = next(readers[0])["match"]
    assert connected(opening) == [True, False]
    readers.append(site.client().follow(id, fields=SEATS))
    assert next(readers[1])["match"] == opening

    stream = guest.follow(id, fields="id")
    for reader in readers:
        update = next(reader)
        assert (connected(update["match"]), update["moves"]) == ([True, True], [])
        assert update["match"]["version"] == opening["version"]
    stream.socket.connection.close()
    assert [next(reader)["match"] for reader in readers] == [opening, opening]


def test_a_bot_is_always_connected_and_a_free_seat_never(site):
    host = site.guest()
    id = host.create("KOD", seats=3, bots=["EASY"])["match"]["id"]
    seats = host.match(id, "seats { isConnected player { isBot } }")["seats"]
    assert {(seat["isConnected"], str(seat["player"])) for seat in seats} == {
        (False, "{'isBot': False}"),
        (True, "{'isBot': True}"),
        (False, "None"),
    }


def test_a_spectator_who_takes_a_seat_is_connected(site):
    host, guest = site.guest(), site.guest()
    id = host.create()["match"]["id"]
    stream = guest.follow(id, fields=SEATS)
    assert connected(next(stream)["match"]) == [False, False]
    guest.join(id)
    assert connected(next(stream)["match"]) == [False, True]


def test_two_tabs_count_once(site, short_grace):
    id, host, guest = site.match()
    tabs = [guest.follow(id), guest.follow(id), host.follow(id)]
    for tab in tabs:
        next(tab)
    tabs[0].socket.connection.close(), tabs[2].socket.connection.close()
    eventually(lambda: not connected(host.match(id, SEATS))[0])
    assert connected(host.match(id, SEATS)) == [False, True]


@pytest.fixture
def told(site):
    """Each `stopped_watching`, once the server's own receivers have had it."""
    told = []

    def note(match_id, player_id, **_):
        told.append((str(match_id), str(player_id), presence.watching(match_id, [player_id])))

    presence.stopped_watching.connect(note)
    yield told
    presence.stopped_watching.disconnect(note)


def test_the_layers_above_are_told_who_has_stopped_watching(site, short_grace, told):
    id, _host, guest = site.match()
    next(stream := guest.follow(id))
    stream.stop()
    eventually(lambda: (id, guest.id, set()) in told)


def test_a_reload_shows_nothing(site):
    id, host, guest = site.match()
    next(tab := guest.follow(id))
    next(reader := host.follow(id, fields=SEATS))
    tab.socket.connection.close()
    assert connected(host.match(id, SEATS)) == [True, True]
    next(guest.follow(id))
    guest.play(id, FLEET)
    assert next(reader)["match"]["moveCount"] == 1


@pytest.mark.parametrize(
    ("selection", "is_told"),
    [
        ("seats { index }", False),
        ("isConnected: id", False),
        ("seats { index isConnected @include(if: $no) }", False),
        ("id ... @skip(if: true) { seats { isConnected } }", False),
        ("seats { here: isConnected @skip(if: $no) }", True),
        ("...Seats", True),
    ],
)
def test_only_a_subscription_that_selects_it_is_told(site, selection, is_told):
    id, host, guest = site.match()
    fragment = "fragment Seats on Match { seats { isConnected } }" * ("Seats" in selection)
    reader = host.socket().subscribe(
        f"""subscription($id: ID!, $no: Boolean! = false) {{
            matchUpdates(matchId: $id) {{ match {{ moveCount @skip(if: $no) {selection} }} }}
        }} {fragment}""",
        id=id,
    )
    next(reader), next(guest.follow(id))
    if not is_told:
        guest.play(id, FLEET)
    assert next(reader)["match"]["moveCount"] == (0 if is_told else 1)


def test_an_event_stream_counts_and_is_told_only_if_it_asks(site):
    id, host, guest = site.match()
    path = f"/matches/{id}/events"
    with listen(host, path) as plain, listen(site.client(), path, withPresence=True) as told:
        assert connected(next(plain)["match"]) == connected(next(told)["match"]) == [True, False]
        next(guest.follow(id))
        assert connected(next(told)["match"]) == [True, True]
        guest.play(id, FLEET)
        assert next(plain)["match"]["moveCount"] == 1
    refused = call(host, "GET", path, withPresence="maybe")
    assert problem(refused)[1:] == ("INVALID_INPUT", "withPresence")


def test_the_tag_of_a_match_changes_with_presence(site):
    id, host, guest = site.match()
    known = {"If-None-Match": call(host, "GET", f"/matches/{id}").headers["ETag"]}
    next(guest.follow(id))
    assert connected(call(host, "GET", f"/matches/{id}", headers=known).json()) == [False, True]


def test_other_streams_make_a_player_online_but_not_watching(site, short_grace):
    id, host, guest = site.match()
    both = [UUID(host.id), UUID(guest.id)]
    next(stream := guest.follow_mine())
    assert (presence.online(both), presence.watching(UUID(id), both)) == ({both[1]}, set())
    stream.socket.connection.close()
    eventually(lambda: not presence.online(both))


def test_coming_and_going_only_reads_the_database(site, short_grace, told, monkeypatch):
    id, host, guest = site.match("KOD")  # the guest is not on turn, so is owed no notification
    verbs, execute = set(), CursorWrapper._execute

    def noting(cursor, sql, *rest):
        verbs.add(sql.split()[0])
        return execute(cursor, sql, *rest)

    monkeypatch.setattr(CursorWrapper, "_execute", noting)
    next(reader := host.follow(id, fields=SEATS))
    stream = guest.follow(id)
    next(reader), stream.stop(), next(reader)
    eventually(lambda: (id, guest.id, set()) in told)
    assert verbs == {"SELECT"}


@pytest.mark.parametrize("steps_later", range(4))
def test_a_stream_that_is_closed_just_as_its_presence_is_saved_ends(steps_later):
    tracker, id = tracking.Tracker(), uuid4()
    tracker._unsaved.add(id)

    async def stream():
        await tracker.catch_up(id, Inbox())
        await asyncio.sleep(0.1)

    async def close():
        opening = asyncio.create_task(stream())
        await asyncio.sleep(0.01)
        tracker._round_done.set()
        for _step in range(steps_later):
            await asyncio.sleep(0)
        opening.cancel()
        await asyncio.wait([opening])
        return opening.cancelled()

    assert asyncio.run(close())


@pytest.fixture
def asked(monkeypatch):
    """The places of each read that a request makes of the store."""
    reads, read = [], presence.read_elsewhere

    def noting(places):
        if places and sys._getframe(1).f_code is presence.who_is_in.__code__:
            reads.append(set(places))
        return read(places)

    monkeypatch.setattr(presence, "read_elsewhere", noting)
    return reads


def test_a_watched_move_stays_compiled_and_never_asks_the_store(site, asked):
    id, host, guest = site.match()
    next(reader := guest.follow(id, fields=SEATS))
    fallbacks = metrics.COMPILED_FALLBACKS.labels("database")._value
    before = fallbacks.get()
    asked.clear()
    assert connected(host.play(id, FLEET, fields=SEATS)["match"]) == [False, True]
    assert connected(next(reader)["match"]) == [False, True]
    assert (asked, fallbacks.get()) == ([], before)


def test_a_list_asks_the_store_once(site, asked):
    host = site.guest()
    ids = {UUID(host.create()["match"]["id"]) for _ in range(3)}
    asked.clear()
    host.query("{ myMatches { nodes { seats { isConnected } } } }"), get(host, "/me/matches")
    assert asked == [ids, ids]


def test_a_worker_knows_who_is_watching(site, monkeypatch):
    id, host, guest = site.match()
    both = [UUID(host.id), UUID(guest.id)]
    next(guest.follow(id))
    with monkeypatch.context() as worker:
        worker.setattr(pubsub, "listeners", [])
        worker.setattr(presence, "here", {})
        worker.setattr(pubsub, "process_id", lambda: "worker")
        assert presence.watching(UUID(id), both) == presence.online(both) == {both[1]}


def test_the_files_of_a_killed_web_process_count_for_nothing(tmp_path):
    program = f"""if True:
        from pathlib import Path
        from foundation.presence_files import FileStore
        FileStore(Path({str(tmp_path)!r})).write({{"place": b"player"}}, is_whole=True)
        input("written\\n")
    """
    store, pipe = FileStore(tmp_path), subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", program], stdin=pipe, stdout=pipe) as web:
        web.stdout.readline()
        assert store.read(["place", "empty"]) == [b"player", b""]
        web.kill()
    assert store.read(["place"]) == [b""]
