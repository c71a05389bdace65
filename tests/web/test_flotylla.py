"""Flotylla in the browser."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.client import FLEET, FLEET_CELLS
from tests.web.screen import (
    Wire,
    button,
    cell,
    cells_saying,
    expect_headline,
    expect_warning,
    grid,
    match_id,
    submit,
    with_workers,
)

SHIPS = "carrier|battleship|frigate|submarine|cutter"
ALL_CELLS = [f"{row}{column}" for row in "ABCDEFGHIJ" for column in range(1, 11)]


def ready(page):
    """Accept the fleet on the screen, and return its cells."""
    expect_headline(page, "Place your fleet")
    cells = cells_saying(page, SHIPS)
    button(page, "Ready").click()
    expect(button(page, "Ready")).to_be_hidden()
    return cells


def test_two_browsers_play_to_the_end_through_a_lost_connection_and_a_spectator_sees_no_ship(
    site, visit
):
    ola, jan, wire = site.guest("Ola"), site.guest("Jan"), Wire()
    id = ola.create("FLOTYLLA", firstSeat=0)["match"]["id"]
    jan.join(id)
    desk, phone = visit(f"/matches/{id}/", ola), visit(f"/matches/{id}/", jan, **PHONE)
    spectator = visit(f"/matches/{id}/", before=wire.tap)
    olas, jans = ready(desk), ready(phone)
    misses = [name for name in ALL_CELLS if name not in olas]
    at_jan, at_ola = desk.locator(".target"), phone.locator(".target")

    cell(at_jan, jans[0]).click()
    expect_headline(phone, "Your turn")
    phone.context.set_offline(True)
    expect(phone.get_by_text("You are offline")).to_be_visible()
    cell(at_ola, misses[0]).tap()  # it waits for the connection
    phone.context.set_offline(False)

    cell(at_jan, jans[0]).click()
    expect_warning(desk, f"You have already fired at {jans[0]}")
    cell(at_jan, jans[1]).click()
    cell(at_ola, misses[1]).tap()
    expect_headline(desk, "Your turn")
    phone.context.set_offline(True)
    expect(phone.get_by_text("You are offline")).to_be_visible()
    cell(at_jan, jans[2]).click()
    expect_headline(desk, "Waiting for Jan (guest)")
    expect_headline(phone, "Waiting for Ola (guest)")
    phone.context.set_offline(False)
    cell(at_ola, misses[2]).tap()
    expect(phone.get_by_text("You are offline")).to_be_hidden()

    desk.reload()
    for hit, miss in zip(jans[3:16], misses[3:], strict=False):
        cell(at_jan, hit).dispatch_event("click")
        cell(at_ola, miss).dispatch_event("click")
    expect(spectator.locator(".move")).to_have_count(34)
    assert cells_saying(spectator, SHIPS) == []
    assert cells_saying(spectator, "hit|sunk") == jans[:16]
    heard = wire.text()
    assert jans[15] in heard
    assert not re.search(f'CARRIER|fleet [A-J]|"secret":"|"{jans[16]}"', heard)

    cell(at_jan, jans[16]).click()
    expect_headline(desk, "You win!")
    for page in (phone, spectator):
        expect_headline(page, "Ola (guest) wins")
        expect(page.locator(".move")).to_have_count(35)
        expect(page.get_by_text("that this browser saw during play")).to_have_count(2)
    assert cells_saying(grid(spectator, re.compile("Fleet: .Jan")), SHIPS) == jans

    with_workers(desk.get_by_text("Average chance of a hit"))
    button(desk, "Start").click()
    assert cells_saying(desk, "hit|miss|sunk") == []
    for _move in range(3):
        desk.keyboard.press("ArrowRight")
    expect(desk.locator(".replay")).to_contain_text(f"3. Ola (guest): {jans[0]} hit")
    assert cells_saying(desk, "hit|miss|sunk") == jans[:1]
    assert cells_saying(grid(desk, re.compile("Fleet: .Jan")), r"\d+%") == ALL_CELLS

    button(desk, "Rematch").click()
    button(phone, "Accept the rematch").tap()
    for page in (desk, phone):
        expect_headline(page, "Place your fleet")
    assert match_id(desk) == match_id(phone) == ola.match(id)["rematchId"]


def test_ships_are_dragged_tapped_and_turned_and_the_layout_survives_a_reload(site, visit):
    id, host, _guest = site.match("FLOTYLLA")
    page = visit(f"/matches/{id}/", host, **PHONE)
    expect_headline(page, "Place your fleet")
    before = cells_saying(page, SHIPS)
    button(page, "Shuffle").tap()
    assert before != cells_saying(page, SHIPS)

    draft = [
        {"kind": kind, "row": 5, "column": column, "isDown": True}
        for column, kind in enumerate(SHIPS.upper().split("|"), 5)
    ]
    page.evaluate("drafts => localStorage['stolik.drafts'] = JSON.stringify(drafts)", {id: draft})
    page.goto(f"/matches/{host.create(bots=['EASY'])['match']['id']}/")
    expect_headline(page, "Place your fleet")
    page.goto(f"/matches/{id}/")

    cell(page, "G6").tap()
    cell(page, "A10").tap()
    cell(page, "C10").tap()
    assert cells_saying(page, "carrier") == ["A6", "A7", "A8", "A9", "A10"]
    cell(page, "A1").tap()

    cell(page, "G7").drag_to(cell(page, "B1"))
    button(page, "Ready").tap()
    expect_warning(page, "overlaps the")
    cell(page, "C2").tap()
    button(page, "Turn").tap()
    cell(page, "C1").tap()

    touch = page.context.new_cdp_session(page)
    for kind, name in (("touchStart", "F8"), ("touchMove", "F4"), ("touchMove", "E1")):
        box = cell(page, name).bounding_box()
        point = {"x": box["x"] + 15, "y": box["y"] + 15}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(cell(page, "E1")).to_have_accessible_name("E1, frigate")
    button(page, "Turn").click()

    cell(page, "F9").focus()
    for key in ("Enter", "Home", "ArrowDown", "Enter", "r"):
        page.keyboard.press(key)
    for key in ("End", "Space", "Home", "ArrowDown", "ArrowDown", "Space", "r"):
        page.keyboard.press(key)

    page.reload()
    assert ready(page) == FLEET_CELLS
    assert host.match(id)["moves"][0]["notation"] == FLEET


def test_a_newcomer_plays_a_bot_by_keyboard_alone(visit):
    page = visit("/")
    button(page.get_by_role("region", name="Flotylla"), "Play a bot").press("Enter")
    page.get_by_text("House rules").press("Enter")
    page.get_by_label("Ships may touch").press("Space")
    button(page, "Play").press("Enter")
    button(page, "Ready").press("Enter")
    expect(page.locator(".terms")).to_contain_text("Ships may not touch")
    with_workers(page.get_by_role("heading", name="Your turn"))

    for key in ("ArrowDown", "ArrowRight", "Enter"):
        page.keyboard.press(key)

    expect(page.locator(":focus")).to_have_accessible_name(re.compile("B2, (miss|hit)"))
    expect(page.get_by_role("log")).to_contain_text(re.compile("B2 (miss|hit)"))
    button(page, "Resign").press("Enter")
    submit(page, "Resign")
    expect(page.get_by_text("By resignation.")).to_be_visible()


def test_a_phone_on_its_side_shows_the_whole_grid_to_place_and_to_fire(site, visit):
    id, host, guest = site.match("FLOTYLLA")
    page = visit(f"/matches/{id}/", host, **{**PHONE, "viewport": {"width": 740, "height": 360}})
    for part in (grid(page, "Your fleet"), button(page, "Ready")):
        expect(part).to_be_in_viewport(ratio=1)
    button(page, "Ready").tap()
    guest.play(id, FLEET)
    expect_headline(page, "Your turn")
    for part in (page.get_by_role("grid").first, page.get_by_role("timer").first):
        expect(part).to_be_in_viewport(ratio=1)
