"""The public page of a tournament."""

import re

from playwright.sync_api import expect

from tests.support.background import run_tasks
from tests.support.browser import PHONE
from tests.support.client import eventually
from tests.tournaments.event import Event
from tests.web.screen import (
    button,
    client_of,
    club_evening,
    expect_headline,
    match_id,
    submit,
    with_workers,
)


def test_a_private_tournament_is_joined_by_its_link_and_leads_its_players_from_game_to_game(
    site, visit
):
    organiser = visit("/")
    button(organiser, "New tournament").click()
    organiser.get_by_label("Tournament name").fill("<b>Cup</b>")
    organiser.get_by_label("Your name").fill("Ewa")
    organiser.get_by_label("Private").check()
    submit(organiser, "Create the tournament")
    link = organiser.get_by_label("Invite link").input_value()

    phone = visit(link.partition("#")[0], **PHONE)
    expect_headline(phone, "No such tournament")
    phone.goto(link)
    expect_headline(phone, "<b>Cup</b>")
    expect(phone.get_by_text("Ewa (guest) invites you to play.")).to_be_visible()
    phone.get_by_label("Your name").fill("Ola")
    button(phone, "Join the tournament").tap()
    expect(phone.get_by_text("You are in")).to_be_visible()
    for _bot in range(3):
        button(organiser, "Add a bot: Easy").dblclick()
    expect(phone.get_by_text("4 entrants")).to_be_visible()
    expect(phone.locator(".standings .mine")).to_contain_text("Ola guest")
    button(organiser, "Start the tournament").click()

    with_workers(phone.get_by_role("heading", name="Place your fleet"))
    first_game = match_id(phone)
    client_of(site, phone).act("resign", first_game)
    run_tasks()
    phone.wait_for_url(lambda url: first_game not in url)
    next_game = f"/matches/{match_id(phone)}/"
    phone.goto(link)
    expect(phone.locator(".personal")).to_contain_text("Round 2")
    expect(phone.get_by_role("link", name="Play")).to_have_attribute("href", next_game)

    button(phone, "Withdraw").tap()
    submit(phone, "Withdraw")
    expect(organiser.locator(".standings .gone")).to_contain_text("Ola")


def test_a_projector_follows_a_circle_of_three_through_its_playoff(site, visit):
    event = club_evening(site.guest(), ["Ala", "Bartek", "<i>Celina"])
    page = visit(f"/tournaments/{event.id}/")
    button(page, "Projector").click()
    expect(page.get_by_role("link", name="Stolik")).to_be_hidden()
    expect(page.locator(".round")).to_contain_text(re.compile("Round 1 of 3.*Resting: Ala"))
    page.wait_for_function("() => document.querySelector('.qr').naturalWidth > 0")

    event.score("Ala 17-5 Bartek", "Bartek 17-5 <i>Celina", "<i>Celina 17-5 Ala")

    expect(page.locator(".round")).to_contain_text("Round 4 of 6Playoff, stage 1")
    expect(page.locator(".standings .reason")).to_contain_text(["Points in it: 0."] * 3)
    button(page, "Projector").click()
    expect(page.locator(".playoffs h3")).to_contain_text("Places 1–3")
    expect(page.locator(".standings td:first-child")).to_have_text(["1", "1", "1"])
    alas_row = page.locator(".crosstable tbody tr").first.locator("td")
    expect(alas_row).to_have_text(["", "17:5", "5:17", "22"])
    button(page, "Previous round").click()
    expect(page.locator(".round")).to_contain_text(re.compile("Round 3 of 6.*Celina17 : 5Ala"))

    event.score("Bartek 17-5 Ala", "Bartek 17-5 <i>Celina", "Ala 17-5 <i>Celina")

    expect(page.get_by_text("Bartek wins the tournament")).to_be_visible()
    expect(page.locator(".standings bdi")).to_have_text(["Bartek", "Ala", "<i>Celina"])
    expect(page.locator(".standings small")).to_contain_text(["layoff"] * 3)
    expect(page.locator(".playoffs li")).to_have_text(["Bartek34", "Ala22", "<i>Celina10"])


PROJECTED = """() => {
    const rows = [...document.querySelectorAll(".projector li")].map((row) => {
        const box = row.getBoundingClientRect();
        const frame = row.closest(".window").getBoundingClientRect();
        const isOnShow = box.right > frame.left + 1 && box.left < frame.right - 1;
        const isWhole = row.getClientRects().length === 1 && box.bottom <= innerHeight
            && box.left > frame.left - 1 && box.right < frame.right + 1
            && box.bottom < frame.bottom + 1;
        return { text: row.textContent, isOnShow, isWhole, type: getComputedStyle(row).fontSize };
    });
    return rows.filter((row) => row.isOnShow);
}"""


def projected(page, smallest_type):
    """The rows on the screen, none of which is cut or small."""
    rows = page.evaluate(PROJECTED)
    assert [row for row in rows if not row["isWhole"]] == []
    assert min(float(row["type"].removesuffix("px")) for row in rows) >= smallest_type
    return {row["text"] for row in rows}


def test_a_projector_shows_thirty_at_once_in_large_type_and_pages_by_whole_rows(site, visit):
    event = club_evening(site.guest(), [f"Player {number}" for number in range(1, 31)])
    page = visit(
        f"/tournaments/{event.id}/?projector",
        before=lambda page: page.clock.install(),
        viewport={"width": 1920, "height": 1080},
    )
    expect(page.get_by_text("Round 1 of 29")).to_be_in_viewport(ratio=1)
    expect(page.locator(".qr")).to_be_in_viewport(ratio=1)
    everything = projected(page, smallest_type=28)
    assert len(everything) == 30 + 15

    page.set_viewport_size({"width": 900, "height": 640})
    expect(page.locator(".standings .page")).to_contain_text("/")
    seen = projected(page, smallest_type=16)
    assert seen < everything

    def turn_the_page():
        page.clock.fast_forward(8000)
        seen.update(projected(page, smallest_type=16))
        return seen == everything

    eventually(turn_the_page)


def test_one_slow_game_hides_no_later_one(site, visit):
    event = Event.create(site.guest())
    for name in "ABCDEF":
        event.people[name] = site.account(name * 3)
        event.do("joinTournament", by=event.people[name])
    event.do("startTournament")
    page = visit(f"/tournaments/{event.id}/")

    event.resign("B"), event.resign("C")

    assert {game["round"] for game in event.pairings("PLAYING")} == {1, 2}
    expect(page.locator(".ahead li")).to_have_text([re.compile("EEEliveCCC")])
    button(page, "Projector").click()
    live = page.locator(".projector li", has_text="live")
    expect(live).to_have_text(["1AAAliveFFF", "2EEEliveCCC"])


def test_an_invitation_says_who_invites_or_why_it_is_too_late(site, visit):
    event = Event.create(site.guest("\u05d3\u05e0\u05d4"), isPrivate=True)
    page = visit(f"/tournaments/{event.id}/#code={event.read('inviteCode')['inviteCode']}")
    expect(page.locator(".personal")).to_contain_text("(guest) invites you to play.")
    expect(page.locator(".personal bdi")).to_have_text("\u05d3\u05e0\u05d4")

    event.do("cancelTournament")

    expect(page.locator(".personal")).to_have_text("This tournament was cancelled.")


def test_a_full_tournament_says_so_and_offers_no_way_in(site, visit):
    event = Event.create(site.guest(), maxEntrants=2)
    for _bot in range(2):
        event.do("addBotEntrant", level="EASY")
    page = visit(f"/tournaments/{event.id}/")
    expect(page.get_by_text("Every place is taken.")).to_be_visible()
    expect(button(page, "Join the tournament")).to_have_count(0)
