"""An organiser's whole evening in Chromium, from an Excel list to the printed table."""

import openpyxl
from django.contrib.auth.models import Group
from playwright.sync_api import expect

from players.models import Player
from tests.support.browser import PHONE
from tests.support.client import PASSWORD

#: From the strongest down. The last one leaves early.
NAMES = [
    *("Łucja Żółć", "Jan Kowalski", "Ola Wójcik", "Piotr Zając", "Ewa Mazur", "Tomek Król"),
    *("Basia Lis", "<b> =1+1", "Igor Wilk"),
]
#: The names, of one word each, that take more than one line.
BROKEN_WORDS = """[...document.querySelectorAll("bdi")].filter((name) => {
    const range = new Range();
    range.selectNodeContents(name);
    const lines = new Set([...range.getClientRects()].map((part) => part.top));
    return !name.textContent.includes(" ") && lines.size > 1;
}).map((name) => name.textContent)"""


def press(page, name, role="button"):
    with page.expect_navigation():
        page.get_by_role(role, name=name, exact=True).first.click()


def sign_in(page, site):
    page.goto(f"{site.url}/admin/")
    enter_password(page)


def enter_password(page):
    page.locator("[name=username]").fill("Olga")
    page.locator("[name=password]").fill(PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def enter_round(page):
    """The stronger always wins, and the weaker sinks a cutter."""
    press(page, "Enter results", "link")
    for game in page.locator(".game:has(.sides)").all():
        winner = min(game.get_attribute("aria-label").split(" – "), key=NAMES.index)
        game.get_by_role("radio", name=winner).check()
        game.get_by_label("cutter").check()
    press(page, "Save results")


def test_nothing_typed_is_lost_to_a_forfeit_or_an_ended_session(
    site, open_page, over_the_board, desk
):
    event = over_the_board(["Brzęczyszczykiewicz", "B", "C", "Konstantynopolitański"])
    page = open_page(viewport={"width": 320, "height": 640})
    cup = site.url + desk(event).url
    sign_in(page, site)
    page.goto(f"{cup}rounds/1/")
    one, other = page.locator(".game").all()
    one.get_by_role("radio", name="Brzęczyszczykiewicz").check()
    one.get_by_label("cutter").check()
    other.get_by_text("Forfeit…").click()
    other.get_by_role("radio", name="both").check()
    page.context.clear_cookies(name="sessionid")
    press(page, "Save results")
    enter_password(page)
    expect(page.get_by_text("has been put back")).to_be_visible()
    press(page, "Save results")
    assert [each["points"] for each in event.pairings()[:2]] == [[17, 2], [0, 0]]

    for address in ("change/", "rounds/1/", "rounds/2/"):
        page.goto(cup + address)
        expect(page.get_by_text("has been put back")).to_be_hidden()
        assert page.evaluate(BROKEN_WORDS) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_club_evening_of_nine(site, open_page, tmp_path):
    Player.objects.get(pk=site.account("Olga").id).groups.add(Group.objects.get(name="Organisers"))
    book = openpyxl.Workbook()
    for row in [["Wieczór klubowy"], [], ["Lp.", "Imię i nazwisko"], *enumerate(NAMES, start=1)]:
        book.active.append(row)
    book.save(tmp_path / "lista.xlsx")

    page = open_page()
    sign_in(page, site)
    press(page, "New tournament", "link")
    page.get_by_label("Name", exact=True).fill("Club evening")
    press(page, "Create")
    press(page, "Add entrants", "link")
    page.get_by_label("Upload a list").set_input_files(tmp_path / "lista.xlsx")
    press(page, "Preview")
    boxes = page.locator(".rows li:has(:checked) [type=text]").all()
    assert [box.input_value() for box in boxes] == NAMES
    press(page, "Add 9 entrants")
    press(page, "Start the tournament", "link")
    expect(page.get_by_text("Entrants: 9. Rounds: 9. Games: 36.")).to_be_visible()
    press(page, "Start")
    overview = page.url
    press(page, "Print score slips", "link")
    expect(page.locator(".slip")).to_have_count(4)
    page.go_back()
    enter_round(page)

    page.locator("#entrants li", has_text="Igor Wilk").get_by_text("Withdraw").click()
    expect(page.get_by_text("none of their games counts for anyone")).to_be_visible()
    press(page, "Withdraw")
    for _round in range(2, 10):
        enter_round(page)
    expect(page.get_by_text("The winner is Łucja Żółć")).to_be_visible()

    # Łucja in fact lost to Ola, which leaves the first three level.
    page.goto(f"{overview}?round=3")
    page.locator("#rounds tr", has_text="Łucja").get_by_text("Correct").click()
    carrier = page.get_by_role("checkbox").first
    carrier.check()
    expect(page.get_by_label("Points: Ola Wójcik")).to_have_value("5")
    carrier.uncheck()
    page.get_by_role("checkbox").last.check()
    page.locator(".sides").get_by_role("radio", name="Ola Wójcik").check()
    expect(page.get_by_label("Points: Łucja Żółć")).to_have_value("2")
    page.get_by_label("Reason").fill("Typed the wrong way round")
    press(page, "See what will follow")
    expect(page.locator(".bullets")).to_contain_text(f"A playoff is drawn: {', '.join(NAMES[:3])}.")
    press(page, "Correct")

    phone = open_page(**PHONE, locale="pl", storage_state=page.context.storage_state())
    phone.goto(overview)
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    press(phone, "Wpisz wyniki", "link")
    phone.get_by_label("Punkty: Jan Kowalski").fill("17")
    phone.get_by_label("Punkty: Ola Wójcik").fill("15")
    press(phone, "Zapisz wyniki")
    page.reload()
    for _round in range(2):
        enter_round(page)

    press(page, "Audit log", "link")
    expect(page.locator("tr", has_text="Result corrected")).to_contain_text(
        "2–17 17–2 Typed the wrong way round"
    )
    page.go_back()
    press(page, "Print the final table", "link")
    page.emulate_media(media="print")
    expect(page.get_by_role("button", name="Print")).to_be_hidden()
    expect(page.locator(".standings tbody th")).to_contain_text(NAMES)
    totals = page.locator(".standings .total").all_inner_texts()
    assert " ".join(totals) == "104 104 104 74 59 44 29 14 0"
    expect(page.locator(".winner")).to_contain_text("Decided by a playoff (stage 1, points: 34).")
