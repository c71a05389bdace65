"""The bell, and the inbox's page."""

from playwright.sync_api import expect

from tests.games.lobby.calls import challenge
from tests.notifications.calls import unread
from tests.support.browser import PHONE
from tests.support.client import eventually
from tests.web.screen import button

SMALL_PHONE = {**PHONE, "viewport": {"width": 360, "height": 700}}
NOTE_BADGES = "navigator.setAppBadge = async (count) => { window.badge = count; }"


def expect_bell(page, count):
    name = f"Inbox, unread: {count}" if count else "Inbox"
    expect(page.get_by_role("banner").get_by_role("link", name=name, exact=True)).to_be_visible()


def test_the_bell_and_the_list_keep_in_step_across_tabs(site, visit):
    me = site.guest("Ola")
    challenge(site.account("<b>Jan</b>"), me)
    lobby = visit("/", me, before=lambda page: page.context.add_init_script(NOTE_BADGES))
    expect_bell(lobby, 1)
    page = lobby.context.new_page()
    page.goto("/inbox/")
    expect(page.get_by_text("<b>Jan</b> challenges you to Kod.")).to_be_visible()
    challenge(site.account("Ala"), me)
    expect(page.get_by_role("listitem")).to_contain_text(["Ala", "Jan"])
    expect_bell(lobby, 2)
    assert lobby.evaluate("window.badge") == 2

    button(page, "Mark as read").first.press("Enter")
    expect_bell(lobby, 1)
    expect(page.get_by_role("link", name="Ala challenges")).to_be_focused()
    button(page, "Mark all as read").press("Enter")
    expect_bell(lobby, 0)
    expect(page.locator("h1")).to_be_focused()
    assert lobby.evaluate("window.badge") == 0


def test_a_match_on_show_is_read_and_a_link_leads_to_it(site, visit):
    id, me, other = site.match("KOD")
    me.first_move(id), other.first_move(id)
    page = visit("/inbox/", me)
    page.get_by_role("link", name="Unread: Your turn").click()
    page.wait_for_url(f"**/matches/{id}/")
    eventually(lambda: not unread(me))
    other.act("resign", id)
    expect(page.locator("h1")).to_have_text("You win!")
    eventually(lambda: not unread(me))
    expect_bell(page, 0)


def test_older_ones_come_on_request_and_choices_are_kept(site, visit):
    me, others = site.guest(), [site.guest(), site.guest()]
    for number in range(22):
        challenge(others[number % 2], me)
    page = visit("/inbox/", me)
    expect(page.get_by_role("listitem")).to_have_count(20)
    button(page, "Show older").click()
    expect(page.get_by_role("listitem")).to_have_count(22)

    page.get_by_text("Choose what you get").click()
    page.get_by_label("My turn: Push").click(click_count=3)
    settings = "{ myNotificationSettings { push } }"
    page.get_by_label("A challenge: Push").uncheck()
    eventually(lambda: not me.query(settings)["myNotificationSettings"][3]["push"])
    page.reload()
    expect(page.get_by_label("My turn: Push")).not_to_be_checked()
    expect(page.get_by_label("My turn: Inbox")).to_be_checked()


def test_the_summons_leaves_the_bell_free_and_closing_it_reads_the_match(site, visit):
    me, other = site.guest("Aleksandra Konstantynopolitańska"), site.guest("Jan " * 9)
    id = me.create("KOD", clock={"perMoveSeconds": 600}, firstSeat=1)["match"]["id"]
    other.join(id), other.first_move(id), me.first_move(id), other.first_move(id)
    page = visit("/", me, **SMALL_PHONE)
    expect_bell(page, 1)
    expect(page.locator(".summons")).to_be_visible()
    notice, bell = (page.locator(part).bounding_box() for part in (".summons", ".bell"))
    assert notice["x"] + notice["width"] <= bell["x"] <= 360 - bell["width"]
    page.locator(".summons button").click()
    expect_bell(page, 0)
