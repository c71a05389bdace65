"""The public page of a tournament."""

import re

from playwright.sync_api import expect

from tests.support.background import run_tasks
from tests.support.browser import PHONE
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
    organiser.get_by_label("Private").check()
    submit(organiser, "Create the tournament")
    link = organiser.get_by_label("Invite link").input_value()

    phone = visit(link.partition("#")[0], **PHONE)
    expect_headline(phone, "No such tournament")
    phone.goto(link)
    expect_headline(phone, "<b>Cup</b>")
    phone.get_by_label("Your name").fill("Ola")
    button(phone, "Join the tournament").tap()
    expect(phone.get_by_text("You are in")).to_be_visible()
    for _bot in range(3):
        button(organiser, "Add a bot: Easy").click()
    expect(phone.get_by_text("4 entrants")).to_be_visible()
    button(organiser, "Start the tournament").click()

    with_workers(phone.get_by_role("heading", name="Place your fleet"))
    first_game = match_id(phone)
    client_of(site, phone).act("resign", first_game)
    run_tasks()
    next_game = phone.get_by_role("link", name="Next match").get_attribute("href")
    phone.get_by_role("link", name="Back to the tournament").tap()
    expect(phone.locator(".personal")).to_contain_text("Round 2")
    expect(phone.get_by_role("link", name="Play")).to_have_attribute("href", next_game)
    assert first_game not in next_game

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


def test_an_entrant_who_is_watching_another_match_is_called_to_their_game(site, visit):
    ola, jan = site.guest("Ola"), site.guest("Jan")
    event = Event.create(ola)
    for player in (ola, jan):
        event.do("joinTournament", by=player)
    watched, *_players = site.match("KOD")
    page = visit(f"/matches/{watched}/", jan, **PHONE)
    expect(page.get_by_text("You are watching")).to_be_visible()

    event.do("startTournament")

    button(page, "Close").tap()
    expect(page.locator("#summons")).to_be_empty()
    page.reload()
    page.get_by_role("link", name="Your turn in a tournament game").tap()
    expect_headline(page, "Place your fleet")
    expect(page.locator("#summons")).to_be_empty()


def test_a_projector_pages_through_a_large_field_and_keeps_its_qr_code(site, visit):
    event = club_evening(site.guest(), [f"Player {number}" for number in range(1, 31)])
    page = visit(f"/tournaments/{event.id}/?projector", before=lambda page: page.clock.install())
    last = page.locator(".standings").get_by_text("Player 30", exact=True)
    expect(page.locator(".qr")).to_be_in_viewport(ratio=1)
    expect(last).not_to_be_in_viewport()

    page.clock.fast_forward(8000)

    for part in (last, page.get_by_text("Points"), page.get_by_text("Round 1 of 29")):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_full_tournament_says_so_and_offers_no_way_in(site, visit):
    event = Event.create(site.guest(), maxEntrants=2)
    for _bot in range(2):
        event.do("addBotEntrant", level="EASY")
    page = visit(f"/tournaments/{event.id}/")
    expect(page.get_by_text("Every place is taken.")).to_be_visible()
    expect(button(page, "Join the tournament")).to_have_count(0)
