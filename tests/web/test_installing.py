"""The web client as an installed app: its manifest, its offline page, and Web Push.

Chromium would subscribe with its maker's push service, so the page gets a stand-in for that one
call. What the stand-in service decrypts is handed to the real service worker through DevTools.
"""

import asyncio
import json
import shutil

import pytest
from playwright.sync_api import expect

from tests.api.rest.calls import get
from tests.push.calls import challenge, devices
from tests.support.background import run_tasks
from tests.support.browser import LIGHT
from tests.support.client import PASSWORD, eventually
from tests.support.database import at_once
from tests.support.push import WebPushService, encode
from tests.web.screen import button, client_of, expect_headline

pytestmark = [pytest.mark.whole_browser, pytest.mark.xdist_group("installing")]

PUSH_MANAGER = """{
  const kept = () => {
    const held = JSON.parse(localStorage.getItem("subscription"));
    return held && {
      endpoint: held.endpoint,
      options: { applicationServerKey: new Uint8Array(held.key).buffer },
      toJSON: () => held,
      unsubscribe: async () => localStorage.removeItem("subscription"),
    };
  };
  PushManager.prototype.getSubscription = async () => kept();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    const key = [...applicationServerKey];
    localStorage.setItem("subscription", JSON.stringify({ ...(await subscribeWith(key)), key }));
    return kept();
  };
}"""
PLAIN_HTTP = """Object.defineProperty(self, "isSecureContext", { value: false });
    delete Navigator.prototype.serviceWorker"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, data }) => [title, data.path])"""


@pytest.fixture(scope="module")
def shared_chromium(shared_chromium):
    """The headless shell shows no notifications, and finds no fault with any manifest."""
    shell, loop = shared_chromium
    asyncio._set_running_loop(loop)
    browser = shell.browser_type.launch(executable_path=shutil.which("chromium"), args=LIGHT)
    asyncio._set_running_loop(None)
    yield browser, loop
    asyncio._set_running_loop(loop)
    browser.close()
    asyncio._set_running_loop(None)


@pytest.fixture
def service(settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    with WebPushService() as service:
        yield service


@pytest.fixture
def inbox(visit, service):
    """`inbox(client)` is that page, in a browser that allows notifications."""

    def subscribe(key):
        made = service.subscribe(encode(bytes(key)))
        return {"endpoint": made.endpoint, "keys": made.keys}

    def inbox(client=None, script="", permissions=("notifications",)):
        def prepare(page):
            page.context.expose_function("subscribeWith", subscribe)
            page.context.add_init_script(PUSH_MANAGER + script)

        return visit("/inbox/", client, prepare, service_workers="allow", permissions=permissions)

    return inbox


def send_pushes():
    """In a thread, as the sender has an event loop, and this one has Playwright's."""
    at_once(run_tasks)


def turn_on(page, service):
    button(page, "Turn on push").click()
    expect(button(page, "Turn off push")).to_be_visible()
    return [*service.subscriptions.values()][-1]


def deliver(page, site, push):
    devtools, found = page.context.new_cdp_session(page), []
    devtools.on(
        "ServiceWorker.workerRegistrationUpdated", lambda e: found.extend(e["registrations"])
    )
    devtools.send("ServiceWorker.enable")
    eventually(lambda: page.evaluate("1") and found)
    message = {"origin": site.url, "registrationId": found[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", {**message, "data": json.dumps(push)})
    (worker,) = page.context.service_workers  # which sets the badge last
    assert eventually(lambda: worker.evaluate("badges.splice(0)")) == [push["unreadCount"]]


def test_chromium_finds_it_installable(visit):
    page = visit("/", service_workers="allow")
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")
    devtools = page.context.new_cdp_session(page)

    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {error["errorId"] for error in errors} <= {"in-incognito"}
    manifest = devtools.send("Page.getAppManifest")
    assert manifest["errors"] == []
    for icon in json.loads(manifest["data"])["icons"]:
        width = int.from_bytes(page.request.get(icon["src"]).body()[16:20])
        assert icon["sizes"] == f"{width}x{width}"
    bar = page.locator("meta[name=theme-color]")
    expect(bar).to_have_attribute("content", json.loads(manifest["data"])["theme_color"])
    button(page, "Dark theme").click()
    expect(bar).to_have_attribute("content", "#161715")


def test_offline_there_is_a_page_that_leads_back_and_nothing_stale(site, visit):
    page = visit("/", site.guest("Ola"), service_workers="allow")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    kept = "async () => (await (await caches.open('offline')).keys()).map(({ url }) => url)"
    assert not [url for url in page.evaluate(kept) if "/api/" in url or "page.js" in url]

    page.context.route("**/*", lambda route: route.abort())
    page.goto("/inbox/")
    expect_headline(page, "No connection")
    expect(page.locator("body")).to_have_css("background-color", "rgb(243, 241, 236)")
    page.context.unroute("**/*")

    expect(button(page, "Turn on push").or_(page.get_by_text("blocks notif"))).to_be_visible()
    page.errors.clear()  # of the requests that failed


def test_a_push_is_shown_replaced_opened_and_closed(site, inbox, service):
    ola, marek = site.guest("Ola"), site.guest("Marek")
    id = marek.create("KOD", firstSeat=0)["match"]["id"]
    ola.join(id)
    page, path = inbox(ola), f"/matches/{id}/"
    browser = turn_on(page, service)
    (worker,) = page.context.service_workers
    worker.evaluate("self.badges = []; navigator.setAppBadge = async (n) => badges.push(n); null")

    marek.first_move(id), send_pushes()
    deliver(page, site, browser.pushes[-1])
    assert page.evaluate(SHOWN) == [["Your turn", path]]
    marek.act("resign", id), send_pushes()
    deliver(page, site, browser.pushes[-1])
    assert page.evaluate(SHOWN) == [["You won", path]]

    # Only a real tap may open a window, so this one's wish is noted.
    tap = """async () => {
        const [notification] = await registration.getNotifications();
        return new Promise((opened) => {
            clients.openWindow = async (path) => opened(path);
            WindowClient.prototype.focus = async function () { opened(`focus ${this.url}`) };
            const event = new NotificationEvent("notificationclick", { notification });
            dispatchEvent(Object.assign(event, { waitUntil() {} }));
        });
    }"""
    assert worker.evaluate(tap) == path
    deliver(page, site, browser.pushes[-1])
    page.goto(path)
    eventually(lambda: page.evaluate(SHOWN) == [])
    deliver(page, site, browser.pushes[-1])
    assert worker.evaluate(tap) == f"focus {site.url}{path}"


def test_a_visitor_turns_push_on_tests_it_and_turns_it_off(site, inbox, service):
    page = inbox()
    button(page, "Turn on push").dblclick()
    button(page, "Send a test").click()
    expect(page.get_by_text("A test is on its way")).to_be_visible()
    send_pushes()
    (browser,) = service.subscriptions.values()
    assert browser.titles == ["Push works"]

    other_tab = page.context.new_page()
    other_tab.goto("/inbox/")
    button(other_tab, "Turn off push").press("Enter")

    expect(button(page, "Turn on push")).to_be_visible()
    expect(button(other_tab, "Turn on push")).to_be_focused()
    assert devices(client_of(site, page)) == []


def test_the_device_follows_the_language_the_player_and_the_servers_key(
    site, inbox, service, settings
):
    guest, ola = site.guest(), site.account("Ola")
    page = inbox(guest)
    browser = turn_on(page, service)

    def soon(check):
        eventually(lambda: page.wait_for_timeout(1) or check())

    button(page, "Polski").click()
    soon(lambda: devices(guest)[0]["language"] == "pl")
    page.evaluate(
        "async (who) => (await import('/static/web/account/session.js')).logIn(who)",
        {"name": "Ola", "password": PASSWORD},
    )
    soon(lambda: devices(ola))
    assert devices(guest) == []
    challenge(ola), send_pushes()
    assert browser.pushes[0]["language"] == "pl"

    settings.SECRET_KEY, (old,) = "another", devices(ola)
    page.clock.set_fixed_time(page.evaluate("Date.now() / 1000") + 86_400 * 2)
    page.reload()
    soon(lambda: old["id"] not in [device["id"] for device in devices(ola)])
    assert [*service.subscriptions.values()][-1].server_key == get(ola, "/web-push-key")["key"]
    assert len(devices(ola)) == 1


def test_where_push_cannot_be_on_the_page_says_why(site, inbox):
    for script, words in [
        ("Object.defineProperty(Notification, 'permission', { value: 'denied' })", "blocks notif"),
        (PLAIN_HTTP, "plain http"),
        ("delete self.PushManager; navigator.standalone = false", "Add to Home Screen"),
    ]:
        page = inbox(script=script)
        expect(page.get_by_text(words)).to_be_visible()
        expect(button(page, "Turn on push")).to_have_count(0)

    page = inbox(script="PushManager.prototype.subscribe = () => Promise.reject(new Error())")
    button(page, "Turn on push").click()
    expect(page.get_by_text("push service does not answer")).to_be_visible()
    assert devices(client_of(site, page)) == []
