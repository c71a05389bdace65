"""The client when the server is away, and on a network that blocks WebSockets."""

import json
import random
from itertools import pairwise

from playwright.sync_api import expect

from tests.support.client import FLEET
from tests.tournaments.event import Event
from tests.web.screen import button, cell, expect_headline, expect_warning
from tests.web.test_kod import pile


def lose(route):
    route.fulfill(body="<h1>Bad gateway</h1>")


def block_sockets(page):
    page.route_web_socket("**/graphql", lambda socket: socket.close())


def test_clocks_stand_and_a_move_waits_in_sight_while_requests_fail(site, visit):
    id, host, _guest = site.match("KOD", clock={"perMoveSeconds": 120})
    page = visit(f"/matches/{id}/", host, before=lambda page: page.clock.install())
    expect_headline(page, "Your turn")

    page.route("**/graphql", lose)
    page.clock.fast_forward(31_000)  # the socket stays open, so the page must ask to find out
    expect(page.locator("#connection")).to_contain_text("No answer from the server")
    shown = page.get_by_role("timer").first.inner_text()
    pile(page, "red").click()
    cell(page, "D5").click()
    expect(cell(page, "D5")).to_have_accessible_name("D5, red, being sent")
    page.clock.fast_forward(200_000)
    expect_headline(page, "Sending your move…")
    assert page.get_by_role("timer").first.inner_text() == shown > "1:00"

    page.unroute_all(behavior="ignoreErrors")
    expect(cell(page, "D5")).to_have_accessible_name("D5, red, banned")
    expect(page.locator("#connection")).to_be_empty()


def test_every_page_that_cannot_load_says_so_and_then_loads_by_itself(site, visit):
    id, host, _guest = site.match("KOD")
    page = visit("/", host, before=lambda page: page.route("**/graphql", lose))

    for path in ("/", "/tournaments/1/", f"/matches/{id}/"):
        page.goto(path)
        expect(page.get_by_text("This page has not loaded yet")).to_be_visible()

    page.unroute_all(behavior="ignoreErrors")
    expect_headline(page, "Your turn")


def test_without_sockets_every_subscription_follows_an_event_stream(site, visit):
    ola, jan = site.account("Ola"), site.account("Jan")
    cup = Event.create(jan, name="Closed cup", isPrivate=True)
    id = ola.create("FLOTYLLA", firstSeat=0)["match"]["id"]
    page = visit(f"/matches/{id}/", ola, before=block_sockets)
    expect_headline(page, "Waiting for players")

    jan.join(id), jan.play(id, FLEET)
    button(page, "Ready").click()
    cell(page.locator(".target"), "A1").click()
    expect_headline(page, "Waiting for Jan")
    jan.play(id, "A1")
    expect_headline(page, "Your turn")
    jan.act("resign", id)
    expect_headline(page, "You win!")
    jan.act("offerRematch", id)
    expect(button(page, "Accept the rematch")).to_be_visible()

    with page.expect_response("**/me/lobby/events"):
        page.goto("/")
    challenge = {"game": "KOD", "opponentName": "Ola"}
    assert jan.request("POST", "/api/v1/challenges", json=challenge).is_success
    expect(button(page, "Accept")).to_be_visible()

    code = jan.request("GET", f"/api/v1/tournaments/{cup.id}").json()["inviteCode"]
    page.goto(f"/tournaments/{cup.id}/#code={code}")
    button(page, "Join the tournament").click()
    expect(page.get_by_text("You are in")).to_be_visible()
    expect(page.locator("#connection")).to_be_empty()


def test_an_event_stream_is_read_alike_however_it_is_cut_up(visit):
    chance = random.Random(1)
    texts = ["".join(chance.choices("aż: \n\u2028😀", k=chance.randrange(9))) for _ in range(200)]
    events = [
        {"id": str(n), "data": json.dumps(text, ensure_ascii=False)} if text else {}
        for n, text in enumerate(texts)
    ]
    blocks = ("id: {id}\ndata: {data}".format_map(e) if e else ": keep-alive" for e in events)
    stream = "".join(f"{block}\n\n" for block in blocks).encode()
    cuts = [0, *sorted(chance.sample(range(len(stream)), 900)), len(stream)]

    read = visit("/").evaluate(
        """async (chunks) => {
            const { eventsIn } = await import("/static/web/api/server-events.js");
            const body = new ReadableStream({
                start(queue) {
                    for (const chunk of chunks) queue.enqueue(new Uint8Array(chunk));
                    queue.close();
                },
            });
            return Array.fromAsync(eventsIn(body));
        }""",
        [list(stream[start:end]) for start, end in pairwise(cuts)],
    )

    assert read == events


def test_refusals_that_are_meant_for_programs_are_put_in_a_players_words(site, visit):
    id, host, guest = site.match("KOD")

    def mute_sockets(page):
        page.route_web_socket("**/graphql", lambda _socket: None)
        page.route("**/events", lambda _route: None)

    page = visit(f"/matches/{id}/", host, before=mute_sockets)
    pile(page, "green").click()
    host.play(id, "R@D5"), guest.play(id, "B@D3")
    cell(page, "C4").click()
    expect_warning(page, "Something changed just before that arrived")
    expect(page.locator(".move")).to_have_count(2)

    error = {"code": "RATE_LIMITED", "message": "… in 3600 s", "retryAfterSeconds": 3540}
    page.route("**/graphql", lambda route: route.fulfill(json={"data": {"x": {"error": error}}}))
    button(page, "Offer a draw").click()
    expect_warning(page, "Try again in 59 minutes.")
