"""What the match page says of invitations, offers and endings, and where it says it."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.web.screen import button, cell, expect_headline, expect_warning, grid, submit
from tests.web.test_kod import pile

SMALL_PHONE = {**PHONE, "viewport": {"width": 320, "height": 568}}


def table_of(site, *names, **options):
    """A started match of Kod: its id, then each client."""
    host, *others = (site.guest(name) for name in names)
    id = host.create("KOD", seats=len(names), firstSeat=0, **options)["match"]["id"]
    for other in others:
        other.join(id)
    return id, host, *others


def expect_status(page, words):
    expect(page.locator(".status p")).to_contain_text(words)


def expect_uncovered(part):
    expect(part).to_be_in_viewport(ratio=0.99)
    assert part.evaluate(
        """part => {
            const box = part.getBoundingClientRect();
            return [...document.querySelectorAll(".notice, .head, .status")]
                .filter((other) => !other.contains(part))
                .map((other) => other.getBoundingClientRect())
                .every((other) => other.bottom <= box.top + 1 || other.top >= box.bottom - 1);
        }"""
    )


def test_abort_is_far_from_ready_asks_first_and_is_signed(site, visit):
    ola, jan = site.guest("Ola"), site.guest("Jan")
    id = ola.create("FLOTYLLA")["match"]["id"]
    jan.join(id)
    mine, theirs = visit(f"/matches/{id}/", ola, **SMALL_PHONE), visit(f"/matches/{id}/", jan)
    ready, abort = (button(mine, name).bounding_box() for name in ("Ready", "Abort"))
    assert abort["y"] - ready["y"] - ready["height"] > 60

    button(mine, "Abort").dblclick()
    expect(mine.get_by_role("dialog")).to_contain_text("Abort this match?")
    assert ola.match(id)["status"] == "ACTIVE"
    submit(mine, "Abort")

    expect_status(mine, "You aborted it")
    expect_status(theirs, "Aborted by Ola (guest)")
    expect(theirs.locator(".status bdi")).to_have_text("Ola")
    expect(theirs.locator(".terms")).to_contain_text("Unrated")


def test_an_invitation_says_who_invites_or_why_it_is_dead_and_then_makes_no_guest(site, visit):
    ola = site.account("Ola")
    full, cancelled = (ola.create("KOD", isPrivate=True)["match"] for _ in range(2))
    ola.act("leaveMatch", cancelled["id"])
    link = "/matches/{id}/#code={inviteCode}".format_map

    page = visit(link(full))
    expect_headline(page, "Ola invites you to Kod")
    site.guest().join(code=full["inviteCode"])
    button(page, "Join the match").click()
    expect_headline(page, "Every seat is taken")

    page.goto(link(cancelled))
    expect_headline(page, "This match was called off")
    page.goto(link({**full, "inviteCode": "XXX-XXX-XXX"}))
    expect_headline(page, "This invitation does not work")
    ola.act("resign", full["id"])
    page.goto(link({**full, "id": cancelled["id"]}))
    expect_headline(page, "This match is over")
    assert page.evaluate("localStorage['stolik.token']") is None


def test_the_host_adds_one_bot_with_a_double_tap_and_a_friend_takes_the_last_seat(site, visit):
    ola = site.guest("Ola")
    id = ola.create("KOD", seats=3, firstSeat=0)["match"]["id"]
    page = visit(f"/matches/{id}/", ola, **SMALL_PHONE)

    button(page, "Add a bot: Easy").dblclick(delay=60)
    expect(page.locator(".rows li")).to_have_text(["Olaguest", "Easy bot", "Free seat"])
    expect(button(page, "Add a bot: Easy")).to_be_enabled()
    assert site.guest().join(id)["error"] is None

    expect_uncovered(grid(page, "Board"))


def test_each_turn_of_an_offer_is_said(site, visit):
    id, ola, jan, ewa = table_of(site, "Ola", "Jan", "Ewa")
    page = visit(f"/matches/{id}/", ola)

    button(page, "Offer a draw").click()
    expect_status(page, "Yet to answer: Jan (guest) and Ewa (guest).")
    jan.act("offerDraw", id)
    expect_status(page, "Yet to answer: Ewa (guest).")
    ewa.act("declineDraw", id)
    expect_status(page, "Draw declined by Ewa")

    jan.act("offerDraw", id)
    button(page, "Accept the draw").click()
    jan.act("declineDraw", id)
    expect_status(page, "Jan (guest) no longer offers a draw.")
    submit(page, "Agree")
    expect_warning(page, "no longer stands")
    assert ola.match(id)["drawOffers"] == []

    jan.act("resign", id), ewa.act("resign", id)
    button(page, "Rematch").click()
    expect_status(page, "Yet to answer: Jan (guest) and Ewa (guest).")
    ewa.act("declineRematch", id)
    expect_status(page, "Rematch declined by Ewa")


def test_on_a_small_phone_what_changes_is_in_view_and_covers_no_clock_or_card(site, visit):
    id, ola, jan, ewa = table_of(site, "Ola", "Jan", "Ewa")
    page = visit(f"/matches/{id}/", ola, **SMALL_PHONE)

    def expect_all_in_view(*parts):
        for part in (*parts, page.locator(".code-card"), *page.get_by_role("timer").all()):
            expect_uncovered(part)

    pile(page, "red").tap()
    cell(page, "G1").tap()
    expect_warning(page, "G1")
    button(page, "Claim with this move").scroll_into_view_if_needed()
    page.evaluate("new Promise(requestAnimationFrame)")
    expect_all_in_view()
    page.reload()
    jan.act("offerDraw", id)
    button(page, "Claim with this move").tap()
    expect_all_in_view(page.get_by_text("you are out"), button(page, "Accept the draw"))

    pile(page, "red").tap()
    cell(page, "D5").tap()
    expect_status(page, "Your claim was false.")
    page.locator(".terms").scroll_into_view_if_needed()
    jan.act("offerDraw", id), ewa.act("offerDraw", id)
    expect_headline(page, "The others drew")
    for part in (page.locator("h1"), page.locator(".seats")):
        expect_uncovered(part)
    fates = [re.compile(words) for words in ("0 ptsFalse claim", "1 ptDraw", "1 ptDraw")]
    expect(page.locator(".score")).to_have_text(fates)

    page.locator(".move").first.tap()
    for part in (grid(page, "Board"), page.locator(".replay")):
        expect_uncovered(part)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
