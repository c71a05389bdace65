"""Kod in the browser."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.web.screen import (
    Wire,
    button,
    cell,
    cells_saying,
    expect_headline,
    expect_warning,
    grid,
    submit,
    with_workers,
)

BALLS = "red|yellow|blue|green|grey|black"


def pile(page, color):
    return page.get_by_role("button", name=re.compile(f"^{color}, "))


def cells_to_fill(pattern):
    """The pattern's other cells when the black ball on D4 is its first, each next to an earlier."""
    marks = [(y, x) for y, row in enumerate(pattern) for x, mark in enumerate(row) if mark == "#"]
    order = marks[:1]
    for y, x in order:
        order += [m for m in marks if m not in order and abs(m[0] - y) + abs(m[1] - x) == 1]
    top, left = order[0]
    return [f"{'ABCDEFG'[3 + y - top]}{4 + x - left}" for y, x in order[1:]]


def test_two_browsers_play_to_a_claimed_win_and_a_spectator_sees_no_card(site, visit):
    ola, jan, wire = site.guest("Ola"), site.guest("Jan"), Wire()
    id = ola.create("KOD", firstSeat=0, kod={"mustClaim": True})["match"]["id"]
    jan.join(id)
    phone, desk = visit(f"/matches/{id}/", ola, **PHONE), visit(f"/matches/{id}/", jan)
    spectator = visit(f"/matches/{id}/", before=wire.tap)
    card = ola.match(id)["view"]["cards"][0]
    mine, other, third = (c for c in BALLS.split("|")[:4] if c != card["forbidden"].lower())
    code = cells_to_fill(card["pattern"])

    def place(name):
        pile(phone, mine).tap()
        cell(phone, name).tap()
        expect_headline(desk, "Your turn")

    expect(phone.get_by_text(f"Any colour but {card['forbidden'].lower()}")).to_be_visible()
    pile(phone, mine).tap()
    assert cells_saying(phone, "possible move") == ["C4", "D3", "D5", "E4"]
    pile(phone, mine).tap()
    place(code[0])

    expect(pile(desk, mine)).to_have_accessible_name(f"{mine}, 5 left, banned")
    pile(desk, mine).click()
    cell(desk, "C4").click()
    expect_warning(desk, f"The previous move used {mine}")
    phone.context.set_offline(True)
    expect(phone.get_by_text("You are offline")).to_be_visible()
    pile(desk, other).click()
    cell(desk, "D3").click()
    expect_headline(desk, "Waiting for Ola (guest)")
    phone.context.set_offline(False)
    place(code[1])

    cell(desk, "D3").click()
    cell(desk, "C4").click()
    place(code[2])
    pile(desk, third).click()
    cell(desk, "C4").click()

    expect(cell(spectator, "C4")).to_have_accessible_name(f"C4, {third}, banned")
    expect(spectator.locator(".code-card")).to_have_count(0)
    expect(desk.locator(".code-card")).to_have_count(1)
    heard = wire.text()
    assert "D3-C4" in heard
    assert not re.search('#|"forbidden"|"secret":"', heard)

    button(phone, "Claim with this move").tap()
    pile(phone, mine).tap()
    cell(phone, code[3]).tap()
    expect_headline(phone, "You win!")
    for page in (desk, spectator):
        expect_headline(page, "Ola (guest) wins")
        assert cells_saying(page, "winning code") == sorted(["D4", *code])
        expect(page.locator(".code-card")).to_have_count(2)
        expect(page.get_by_text("that this browser saw during play")).to_have_count(2)

    with_workers(desk.get_by_text("Wins missed"))
    desk.locator(".move").nth(5).click()
    expect(desk.locator(".replay")).to_contain_text("It left the next player a win")
    expect(desk.get_by_text(f"Banned now: {third} and {other}")).to_be_visible()
    desk.locator(".move").nth(2).click()
    assert cells_saying(desk, BALLS) == sorted(["D3", "D4", *code[:2]])
    expect(pile(desk, other)).to_have_accessible_name(f"{other}, 5 left")


def test_a_false_claim_puts_one_of_three_out_and_the_others_agree_a_draw(site, visit):
    id, *clients = site.match("KOD", seats=3)
    first, second = (visit(f"/matches/{id}/", client) for client in clients[:2])

    button(first, "Claim with this move").click()
    pile(first, "red").click()
    cell(first, "D5").click()
    expect(first.get_by_text("You are out. The others play on.")).to_be_visible()
    expect(second.locator(".code-card")).to_have_count(2)

    clients[2].act("offerDraw", id)
    button(second, "Decline").click()
    button(second, "Offer a draw").click()
    expect(second.get_by_text("You have offered a draw.")).to_be_visible()
    button(second, "Take it back").click()
    button(second, "Resign").click()
    submit(second, "Cancel")
    expect(button(second, "Offer a draw")).to_be_visible()
    clients[2].act("offerDraw", id)
    button(second, "Accept the draw").click()
    submit(second, "Agree")

    expect_headline(second, "Draw")
    expect(first.locator(".figure")).to_have_text(["0 pts", "1 pt", "1 pt"])


def tab_to(page, control):
    for _press in range(30):
        page.keyboard.press("Tab")
        if control.evaluate("element => element === document.activeElement"):
            return
    raise AssertionError("Tab never reaches it")


def test_a_move_is_made_by_keys_alone(site, visit):
    id, host, _guest = site.match("KOD")
    page = visit(f"/matches/{id}/", host)
    expect_headline(page, "Your turn")

    tab_to(page, pile(page, "red"))
    page.keyboard.press("Space")
    page.keyboard.press("Shift+Tab")
    for key in (*["ArrowDown"] * 3, *["ArrowRight"] * 2, "Enter"):
        page.keyboard.press(key)

    expect(cell(page, "D3")).to_have_accessible_name("D3, red, banned")
    tab_to(page, button(page, "How to play"))


def test_the_lesson_teaches_the_house_rules_of_its_match(site, visit):
    id, host, _guest = site.match("KOD", kod={"mustClaim": True, "allowMirror": True})
    page = visit(f"/matches/{id}/", host)
    button(page, "How to play").click()
    lesson = page.get_by_role("dialog")
    expect(lesson).to_contain_text(re.compile("mirror image counts.*only if you claim"))
    expect(lesson).not_to_contain_text("by itself")


def test_a_small_phone_shows_a_table_of_four_and_an_offer_either_way_up(site, visit):
    id, host, other, *_rest = site.match("KOD", seats=4)
    page = visit(f"/matches/{id}/", host, **PHONE)
    for width, height in ((360, 760), (780, 360)):
        page.set_viewport_size({"width": width, "height": height})
        parts = (grid(page, "Board"), pile(page, "grey"), button(page, "Claim with this move"))
        for part in (*parts, page.get_by_text("Your card"), page.get_by_role("timer").first):
            expect(part).to_be_in_viewport(ratio=1)
        other.act("offerDraw", id)
        expect(button(page, "Decline")).to_be_in_viewport(ratio=1)
        button(page, "Decline").tap()
        expect(button(page, "Decline")).to_be_hidden()
