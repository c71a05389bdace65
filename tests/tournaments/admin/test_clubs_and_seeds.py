"""Clubs and seeds on the organiser's pages."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.tournaments.admin.forms import fields_of
from tests.tournaments.test_namesakes import names


def edit(organiser, event, who, **fields):
    page = f"entrants/{event.entrant_id(who)}/"
    return organiser.post(page, fields_of(organiser.get(page)), **fields)


def test_a_name_and_a_club_change_together_and_are_logged(over_the_board, desk):
    event = over_the_board(["Jan", "Ola"])
    organiser = desk(event)
    assert "give each a club" in edit(organiser, event, "Ola", name="Jan", club="5b").text
    edit(organiser, event, "Jan", club="<i>5a")
    edit(organiser, event, "Ola", name="Jan", club="5b")
    assert names(event) == ["Jan (<i>5a)", "Jan (5b)"]
    log = organiser.get("history/").text
    assert "Club or class changed" in log
    assert "&lt;i&gt;5a" in log


def test_a_players_page_has_only_the_club(online, desk):
    event = online("AB")
    edit(desk(event), event, "A", name="Z", club="UKS")
    assert event.read("entrants { name club }")["entrants"][0] == {"name": "A", "club": "UKS"}


def test_the_table_is_narrowed_to_a_club_on_screen_on_paper_and_in_csv(over_the_board, desk):
    event = over_the_board(["Ala", "Jan", "Ewa"])
    for name, club in {"Ala": "5a", "Jan": "=A&B", "Ewa": "=A&B"}.items():
        event.do("setEntrantClub", entrantId=event.entrant_id(name), club=club)
    event.score("Ala 17-5 Jan")
    organiser, club = desk(event), "?club=%3DA%26B"
    for page in ("change/", "print/table/"):
        table = organiser.get(page + club).text.split('class="standings"')[1].split("</table>")[0]
        assert ("Jan" in table, "Ala" in table) == (True, False)
    assert f"print/table/{club}" in organiser.get(f"change/{club}").text
    rows = organiser.get(f"export/standings.csv{club}").content.decode().splitlines()[1:]
    cells = [row.split(",") for row in rows]
    assert [row[:2] + row[-2:] for row in cells] == [
        ["2", "Jan", "'=A&B", "1"],
        ["3", "Ewa", "'=A&B", "2"],
    ]
    assert "No entrant is in this club" in organiser.get("print/table/?club=6c").text


def test_a_stale_order_is_refused_and_kept_with_the_newcomer_at_its_end(over_the_board, desk):
    event = over_the_board("ABC", start=False)
    organiser = desk(event)
    form = fields_of(organiser.get("seeds/"))
    form["order"] = " ".join(reversed(form["order"].split()))
    event.do("addNamedEntrant", name="D")
    page = organiser.post("seeds/", form)
    assert "Nothing was saved" in page.text
    assert names(event) == list("ABCD")
    assert sorted("ABCD", key=lambda name: page.text.index(f"<bdi>{name}<")) == list("CBAD")
    organiser.post("seeds/", fields_of(page))
    assert names(event) == list("CBAD")
    organiser.post("seeds/", by="LIST")
    assert names(event) == list("ABCD")
    assert "As on the list" in organiser.get("history/").text


def test_seeds_are_moved_by_finger_mouse_key_and_number(site, over_the_board, desk, open_page):
    event = over_the_board("ABCD", start=False)
    organiser, page = desk(event), open_page(**PHONE)
    cookies = organiser.browser.cookies.items()
    page.context.add_cookies([{"name": n, "value": c.value, "url": site.url} for n, c in cookies])
    page.goto(f"{site.url}{organiser.url}seeds/")
    rows, fingers = page.locator("ol .name"), page.context.new_cdp_session(page)

    def touch(kind, *points):
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def middle(name):
        page.wait_for_function("!document.getAnimations().length")
        box = page.get_by_label(f"Move: {name}").bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    page.get_by_label("Move: D").hover()
    start, end = middle("A"), middle("B")
    touch("touchStart", start)
    for step in (0.5, 0.8, 1):
        touch("touchMove", {**start, "y": start["y"] + step * (end["y"] - start["y"])})
    expect(rows.first).to_have_text("B")
    touch("touchEnd")
    expect(rows).to_have_text(list("BACD"))

    start, end = middle("D"), middle("C")
    page.mouse.move(**start)
    page.mouse.down()
    page.mouse.move(**end, steps=4)
    expect(rows.nth(2)).to_have_text("D")
    page.mouse.up()

    page.get_by_label("Move: C").press("ArrowUp")
    page.keyboard.press("ArrowUp")
    page.get_by_label("Number: B").fill("4")
    page.keyboard.press("Enter")
    expect(rows).to_have_text(list("CADB"))
    with page.expect_navigation():
        page.get_by_role("button", name="Save the order").click()
    assert names(event) == list("CADB")
