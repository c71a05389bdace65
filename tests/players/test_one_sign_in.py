"""One sign-in and one sign-out for the web client, the account pages, OAuth and the admin."""

import pytest
from django.contrib.sessions.backends.db import SessionStore
from playwright.sync_api import expect

from players.models import Player
from players.services.clearing import clear_idle_guests
from tests.players.calls import Browser, do, name_of, register_app
from tests.players.oauth_client import OAuthApp
from tests.support.browser import PHONE
from tests.support.client import PASSWORD
from tests.web.screen import button, submit


@pytest.fixture
def app(site):
    return OAuthApp(site, register_app(site.account("Maker"), f"{site.url}/static/web/icon.svg"))


@pytest.fixture
def browser(site):
    return Browser(site)


@pytest.fixture
def olga(site):
    client = site.account("Olga")
    Player.objects.filter(pk=client.id).update(is_staff=True, is_superuser=True)
    return client


def opens(browser, url):
    return browser.get(url).status_code == 200


def enter_admin(browser):
    assert browser.submit("/admin/login/", username="Olga", password=PASSWORD).is_redirect


@pytest.mark.parametrize("way_in", ["web client", "page", "admin"])
@pytest.mark.parametrize("way_out", ["web client", "API", "page", "admin"])
def test_any_sign_in_holds_everywhere_and_any_sign_out_ends_it(
    site, app, browser, olga, way_in, way_out
):
    if way_in == "web client":
        token = browser.share(site.client().log_in("Olga")["token"], password=PASSWORD)
    else:
        browser.sign_in("Olga") if way_in == "page" else enter_admin(browser)
        token = browser.share()
    assert (name_of(site.client(token)), browser.share(), browser.share(token)) == (
        "Olga",
        token,
        token,
    )
    assert opens(browser, "/admin/")
    in_app, copied = app.sign_in(browser), Browser(site)
    copied.cookies = dict(browser.cookies)

    if way_out == "web client":
        browser.share(token, "sign-out/")
    elif way_out == "API":
        do(site.client(token), "logOut")
    else:
        browser.submit(
            "/admin/", to="/admin/logout/" if way_out == "admin" else "/accounts/logout/"
        )

    for each in (copied, browser):
        assert (opens(each, app.link), opens(each, "/admin/"), each.share(token)) == (
            False,
            False,
            None,
        )
    assert [name_of(each) for each in (site.client(token), olga, in_app)] == [None, "Olga", "Olga"]


def test_a_token_alone_never_opens_the_admin_and_a_cookie_never_the_api(app, browser, olga):
    browser.share(olga.token, password="a guess")
    assert (opens(browser, app.link), opens(browser, "/admin/")) == (True, False)
    assert browser.get("/api/v1/me").status_code == 401
    assert browser.post("/graphql", json={"query": "{ me { id } }"}).json()["data"] == {"me": None}


def test_a_narrower_token_signs_no_browser_in(site, app, browser, olga):
    personal = do(olga, "createToken", name="engine", scopes=["READ"])["token"]
    for token in (personal, app.sign_in(Browser(site).sign_in("Olga")).token, "ż\0"):
        assert (browser.share(token), opens(browser, app.link)) == (None, False)


def test_a_page_of_another_origin_is_given_nothing(browser, olga):
    browser.share(olga.token)
    origin = {"Origin": "https://app.example"}
    for path in ("/accounts/browser/", "/accounts/browser/sign-out/"):
        for headers in (origin, {"Stolik-Page": "1", "Sec-Fetch-Site": "same-site"}):
            assert browser.post(path, headers=headers).status_code == 403
        asking = {**origin, "Access-Control-Request-Method": "POST"}
        assert "access-control-allow-origin" not in browser.options(path, headers=asking).headers


def test_the_later_of_two_sign_ins_wins(site, app, browser, olga):
    ala = site.account("Ala")
    browser.share(ala.token)
    enter_admin(browser)
    assert (name_of(ala), name_of(site.client(browser.share(ala.token)))) == (None, "Olga")
    browser.share(site.client().log_in("Ala")["token"])
    assert (name_of(app.sign_in(browser)), opens(browser, "/admin/")) == ("Ala", False)


def test_a_yes_on_a_page_that_asked_someone_else_asks_again(site, app, browser, olga):
    browser.share(olga.token)
    form = browser.fill(app.link, allow="", player=olga.id)
    browser.share(site.account("Ala").token)
    assert "Signed in as <bdi>Ala</bdi>" in browser.post(app.link, data=form).text


def test_a_session_from_before_the_upgrade_opens_only_the_admin(app, browser, olga):
    enter_admin(browser)
    session = SessionStore(browser.cookies["sessionid"])
    del session["signed_in_at"]
    session.save()
    assert (browser.share(), opens(browser, app.link), opens(browser, "/admin/")) == (
        None,
        False,
        True,
    )


def test_staff_who_change_their_own_password_stay_signed_in(site, browser, olga):
    enter_admin(browser)
    old, new = browser.share(), "another long and unusual one"
    fields = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    assert browser.submit("/admin/password_change/", **fields).is_redirect
    assert opens(browser, "/admin/")
    assert [name_of(site.client(token)) for token in (old, browser.share(old))] == [None, "Olga"]


def test_a_guest_who_plays_only_through_an_app_is_not_cleared_away(site, app, browser, clock):
    browser.share(site.guest("Kuba").token)
    assert "<bdi>Kuba</bdi> (guest)" in browser.get(app.link).text
    app.sign_in(browser)
    clock.advance(31 * 86_400)
    clear_idle_guests()
    assert name_of(app.refresh()) == "Kuba"


def open_with(site, open_page, client):
    """A browser in which only the web client knows who is playing."""
    stored = [{"name": "stolik.token", "value": f'"{client.token}"'}]
    state = {"origins": [{"origin": site.url, "localStorage": stored}]}
    return open_page(base_url=site.url, storage_state=state, **PHONE)


def test_a_guest_signs_up_for_an_app_and_the_next_person_gets_nothing(site, app, open_page):
    guest = site.guest("Kuba")
    match = guest.create()["match"]["id"]
    page = open_with(site, open_page, guest)
    page.goto(app.link)
    expect(button(page, "Allow")).to_be_visible()
    page.get_by_role("link", name="Create an account").click()
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Create an account").click()
    button(page, "Allow").click()
    page.wait_for_url("**/icon.svg?*")
    player = app.redeem(page.url)
    assert player.query("{ me { id isGuest } }")["me"] == {"id": guest.id, "isGuest": False}
    assert player.match(match)["seats"][0]["player"]["name"] == "Kuba"

    page.goto("/")
    page.locator("header").get_by_role("button", name="Kuba").click()
    submit(page, "Sign out")
    expect(button(page, "Sign in")).to_be_visible()
    page.goto(app.link)
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_the_next_person_can_leave_a_guest_behind_on_any_page(site, open_page):
    page = open_page(**PHONE)
    for address in ("/accounts/signup/", "/"):
        guest = site.guest("Kuba")
        page.goto(f"{site.url}/static/web/icon.svg")
        page.evaluate(
            "token => localStorage.setItem('stolik.token', JSON.stringify(token))", guest.token
        )
        page.goto(site.url + address)
        if address == "/":
            page.get_by_role("banner").get_by_role("button", name="Kuba").click()
        page.get_by_role("button", name="Forget this guest").click()
        expect(page.get_by_text("Kuba")).to_have_count(0)
        assert name_of(guest) is None


def test_a_guest_waits_while_staff_use_the_browser(site, olga, open_page):
    page = open_with(site, open_page, site.guest("Kuba"))
    header = page.locator("header")
    page.goto("/accounts/login/")
    expect(page.get_by_text("You are playing as Kuba (guest)")).to_be_visible()
    page.get_by_label("Name").fill("Olga")
    page.get_by_label("Password").fill(PASSWORD)
    button(page, "Sign in").click()
    header.get_by_role("button", name="Olga").click()
    submit(page, "Sign out")
    expect(header.get_by_role("button", name="Kuba")).to_be_visible()
    assert "/login/" in page.request.get("/admin/").url


def test_the_web_client_survives_a_lost_answer_to_each_way_in_and_out(site, open_page):
    page, lost = open_page(base_url=site.url), []

    def lose_each_first_answer(route):
        asked = route.request.url + (route.request.post_data or "")
        step = next((each for each in ("createGuest", "signUp", "sign-out") if each in asked), None)
        if step is None or step in lost:
            return route.fallback()
        lost.append(step)
        route.fetch()
        return route.fulfill(body="<h1>Log in to the Wi-Fi</h1>")

    for path in ("**/graphql", "**/sign-out/"):
        page.route(path, lose_each_first_answer)
    page.goto("/")
    expect(button(page, "Sign in")).to_be_visible()
    page.evaluate("import('/static/web/account/session.js').then((it) => it.ensurePlayer('Kuba'))")
    me = page.locator("header").get_by_role("button", name="Kuba")
    me.click()
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    with page.expect_event("load"):
        submit(page, "Create an account")
    me.click()
    submit(page, "Sign out")
    expect(button(page, "Sign in")).to_be_visible()
    assert (len(lost), Player.objects.get().is_guest) == (3, False)
