"""The client when the network, the device or the server lets it down."""

import hashlib
import json
from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.support.client import FLEET
from tests.web.screen import button, cell, expect_headline, expect_warning


def shooting(site, **options):
    id, host, guest = site.match("FLOTYLLA", **options)
    for client in (host, guest):
        client.play(id, FLEET)
    return id, host, guest


def test_a_move_whose_answer_is_lost_is_sent_again_and_played_once(site, visit):
    id, host, guest = shooting(site)
    page, sent = visit(f"/matches/{id}/", host), []
    expect_headline(page, "Your turn")

    def lose_the_first_answer(route):
        sent.append(route.request.post_data_json["variables"])
        if len(sent) > 1:
            return route.continue_()
        route.fetch()
        guest.play(id, "J10")
        return route.fulfill(body="<h1>Log in to the Wi-Fi</h1>")

    page.route("**/graphql", lose_the_first_answer)
    with page.expect_response(
        lambda answer: "json" in answer.headers.get("content-type", "")
    ) as again:
        cell(page.locator(".target"), "A1").click()

    assert again.value.json()["data"]["play"]["error"] is None
    expect(page.locator(".move")).to_have_count(4)
    expect(page.locator(".open")).to_have_count(99)
    assert sent[0] == sent[1]
    assert sent[0]["number"] == 3


def test_a_socket_that_falls_silent_is_replaced_and_resumes_after_the_last_move(site, visit):
    id, host, guest = shooting(site)
    sockets, subscriptions = [], []

    def relay(socket):
        server = socket.connect_to_server()
        sockets.append(server)
        socket.on_message(lambda text: (subscriptions.append(json.loads(text)), server.send(text)))

    def prepare(page):
        page.clock.install()
        page.route_web_socket("**/graphql", relay)
        page.route("**/events", lambda _route: None)  # or these might catch up first

    page = visit(f"/matches/{id}/", guest, before=prepare)
    host.play(id, "A1")
    expect_headline(page, "Your turn")
    sockets[0].on_message(lambda _text: None)
    guest.play(id, "A1")
    host.play(id, "A2")

    for _wait in ("to ping", "for the pong"):
        page.clock.fast_forward(16_000)

    expect(page.locator(".move")).to_have_count(5)
    assert len(sockets) == 2
    resumed = [each["payload"] for each in subscriptions if "matchUpdates(" in str(each)][-1]
    assert resumed["variables"]["after"] == 3


def test_clocks_count_by_the_servers_time_on_a_device_that_is_a_day_ahead(site, visit, clock):
    id, host, _guest = shooting(site, clock={"initialSeconds": 300})
    clock.advance(100)
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    page = visit(f"/matches/{id}/", host, before=lambda page: page.clock.set_fixed_time(tomorrow))
    expect(page.get_by_role("timer")).to_have_text(["3:20", "5:00"])
    host.play(id, "A1")
    expect(page.locator(".move")).to_have_count(3)

    page.clock.set_fixed_time(tomorrow + timedelta(seconds=45))

    expect(page.get_by_role("timer")).to_have_text(["3:20", "4:15"])


def expect_signed_out_watcher(page):
    expect_warning(page, "Your session has ended")  # first, because it fades
    expect(page.get_by_text("You are watching")).to_be_visible()
    expect(button(page, "Sign in")).to_be_visible()


def test_a_token_that_was_revoked_leaves_a_working_page(site, visit):
    id, host, _guest = shooting(site)
    open_then = visit(f"/matches/{id}/", host)
    expect_headline(open_then, "Your turn")

    host.call("logOut", "token")

    expect_signed_out_watcher(open_then)
    expect_signed_out_watcher(visit(f"/matches/{id}/", host))


def other_salt(match):
    seat = match["seats"][1]
    seat["secret"] = f"{'0' * 32}:{FLEET}"
    seat["commitment"] = hashlib.sha256(seat["secret"].encode()).hexdigest()


def other_fleet_shown(match):
    match["view"]["boards"][1]["ships"][4]["cells"] = ["J9", "J10"]


def hit_called_a_miss(match):
    for move in match["moves"][2:3]:  # a second reading asks only for later moves
        move["shot"]["result"] = "MISS"


def test_a_server_that_lies_about_a_fleet_is_caught(site, visit):
    id, host, guest = shooting(site)
    page = visit(f"/matches/{id}/", host)
    host.play(id, "A1")
    expect(page.locator(".move")).to_have_count(3)
    page.goto("about:blank")
    guest.act("resign", id)
    told = []

    def tamper(route):
        answer = route.fetch().json()
        if (answer["data"].get("match") or {}).get("view"):
            told[-1](answer["data"]["match"])
        route.fulfill(json=answer)

    page.route("**/graphql", tamper)
    for lie in (other_salt, other_fleet_shown, hit_called_a_miss):
        told.append(lie)
        page.goto(f"/matches/{id}/")
        verdicts = expect(page.locator("summary"), lie.__name__)
        verdicts.to_contain_text(["Matches the commitment", "Does not match"])
    page.unroute_all(behavior="ignoreErrors")


def test_the_clients_own_sha256_agrees_with_pythons_at_every_length_of_padding(visit):
    texts = ["ż" * (length // 2) + "a" * (length % 2) for length in range(200)]

    digests = visit("/").evaluate(
        "async texts => texts.map((await import('/static/web/match/sha256.js')).sha256)", texts
    )

    assert digests == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


def test_a_rematch_offer_goes_from_the_page_when_it_lapses(site, visit, clock):
    id, host, guest = site.match("KOD", clock={"perMoveSeconds": 60})
    host.act("resign", id), host.act("offerRematch", id)
    page = visit(f"/matches/{id}/", guest, before=lambda page: page.clock.install())
    expect(button(page, "Accept the rematch")).to_be_visible()

    clock.advance(602)
    page.clock.fast_forward(602_000)

    expect(button(page, "Rematch")).to_be_visible()
