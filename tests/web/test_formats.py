"""The public page of a tournament that is not one round robin."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.tournaments.event import Event
from tests.web.screen import button, club_evening, expect_headline


def test_a_swiss_is_searched_by_name_while_it_goes_on_is_reopened_and_is_deleted(site, visit):
    event = Event.create(site.guest(), overTheBoard=True, format="SWISS")
    for name, club in {"Żaneta": "5a", "Łucja": "5b", "Ola": "5A", "Lena": "", "Ewa": ""}.items():
        event.do("addNamedEntrant", name=name, club=club)
    event.do("startTournament")
    page = visit(f"/tournaments/{event.id}/", locale="pl", **PHONE)
    expect(page.locator(".round")).to_contain_text(re.compile("Runda 1 z 3.*punktów: Ewa"))
    button(page, "Lista alfabetyczna").tap()
    names = page.locator(".finder li > div > bdi:first-child")
    expect(names).to_have_text(["Ewa", "Lena", "Łucja", "Ola", "Żaneta"])
    page.get_by_label("Klub lub klasa").select_option("5a")
    expect(page.locator(".standings tbody bdi")).to_have_text(["Żaneta", "Ola"])

    search = page.get_by_label("Znajdź swój stolik")
    search.fill("LUC")
    expect(page.locator(".finder li")).to_have_text([re.compile("Łucja 5b.*Lena.*Stolik 2")])
    event.do("reopenEntries")
    expect(page.locator(".round, .finder")).to_have_count(0)
    event.do("startTournament")
    expect(search).to_have_value("LUC")
    search.focus()
    event.withdraw("Łucja")
    expect(page.locator(".finder li")).to_have_text([re.compile("Łucja 5bRezygnacja")])
    expect(search).to_be_focused()

    other = Event.create(event.organiser)
    page.goto(f"/tournaments/{other.id}/")
    expect_headline(page, "Club evening")
    event.organiser.call("deleteTournament", "", "tournamentId: ID!", tournamentId=other.id)
    expect(page.get_by_text("Został usunięty")).to_be_visible()


def test_groups_lead_to_a_bracket_that_fits_a_phone_and_takes_over_the_projector(site, visit):
    event = club_evening(site.guest(), "ABCDEF", groups=3, finalists=2)
    page = visit(f"/tournaments/{event.id}/", **PHONE)
    event.score("F 17-5 A", "B 17-5 E")
    expect(page.get_by_label("Group 1").locator("bdi")).to_have_text(["F", "A"])
    expect(page.locator(".cut").first).to_contain_text("A The line for the finals")

    event.score("C 17-5 D")
    quarter_finals = page.get_by_role("list", name="Quarter-final").get_by_role("listitem")
    expect(quarter_finals).to_contain_text(["bye", "Table", "bye", "Table"])
    button(page, "Later rounds").tap()
    expect(page.locator(".bracket h3")).to_have_text(["Semi-final", "Final", "Third place"])
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

    page.set_viewport_size({"width": 1920, "height": 1080})
    button(page, "Projector").click()
    one, other = event.pairings("PENDING")[0]["names"]
    event.score(f"{one} 17-9 {other}")
    expect(page.locator(".projector .side", has_text="17")).to_have_text(f"{one} (winner) 17")
    expect(page.locator(".third")).to_be_in_viewport(ratio=1)
    button(page, "By name").click()
    expect(page.locator(".names li")).to_have_count(2 * len(event.pairings("PENDING")))
