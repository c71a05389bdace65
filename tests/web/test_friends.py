"""The friends page, profiles, and the lobby's leaderboards."""

import re

import pytest
from playwright.sync_api import expect

from games.lobby.models import Challenge
from moderation.models import PlayerReport
from tests.games.friends.calls import befriend, change, standing
from tests.games.lobby.calls import answer, block
from tests.games.ratings.conftest import beat, players, start  # noqa: F401
from tests.games.ratings.test_places import place
from tests.games.ratings.test_profiles import rate
from tests.support.browser import PHONE
from tests.support.client import eventually
from tests.web.screen import button, expect_headline, expect_warning, match_id, submit
from tests.web.test_accessibility import AUDIT, axe  # noqa: F401
from tests.web.test_lobby import card

# ruff: noqa: F811 - the fixtures are imported


def lines(page, title):
    return card(page, title).get_by_role("listitem")


def about(page, action, name):
    return page.get_by_role("button", name=re.compile(f"^{action}:? .?{name}"))


def look_again(page):
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def test_friends_are_added_answered_and_seen_online(site, visit, players, beat):
    ala, ola, ela, ula = players
    guest = site.guest("<b>Jan</b>")
    beat(ala, guest), change(ela, "request", ala), block(ala, ula)
    page = visit("/", ala, **PHONE)
    button(page, "Ala").tap()
    page.get_by_role("dialog").get_by_role("link", name="Friends").tap()

    for name, said in (("nobody", "No account has that name"), ("Ala", "befriend yourself")):
        page.get_by_label("A friend's account name").fill(name)
        page.keyboard.press("Enter")
        expect(page.locator(".refusal")).to_contain_text(said)
    with page.expect_response("**/graphql"):
        look_again(page)  # which draws the page again, and must leave the refusal
    expect(page.locator(".refusal")).to_contain_text("befriend yourself")
    page.get_by_label("A friend's account name").fill("OLA")
    button(page, "Add").tap()
    expect(lines(page, "Sent requests")).to_contain_text(["Ola"])
    expect(lines(page, "Recent opponents")).to_contain_text(["<b>Jan</b> (guest)"])
    expect(lines(page, "Recent opponents")).to_contain_text(["1 win · 0 losses"])
    about(page, "Add friend", "<b>Jan").tap()
    expect(lines(page, "Sent requests")).to_contain_text(["Jan", "Ola"])

    about(page, "Accept", "Ela").focus()
    page.keyboard.press("Enter")
    expect(lines(page, "My friends")).to_contain_text(["Ela"])
    expect(page.locator("h1")).to_be_focused()
    ola.socket(), change(ola, "accept", ala), look_again(page)
    expect(lines(page, "My friends")).to_contain_text(["OlaOnline", "ElaNo score"])

    about(page, "Unblock", "Ula").tap()
    expect(card(page, "Blocked players")).to_be_hidden()
    hiding = page.get_by_label("Hide from my friends")
    hiding.check()
    eventually(lambda: ala.query("{ s: myPresenceSettings { hidesOnline } }")["s"]["hidesOnline"])
    ala.call("changePresenceSettings", "", "hidesOnline: Boolean", hidesOnline=False)
    look_again(page)
    expect(hiding).not_to_be_checked()


def test_one_tap_sends_one_challenge_on_the_remembered_terms(site, visit):
    ala, ola = site.guest("Ala"), site.guest("Ola")
    befriend(ala, ola)
    page = visit("/friends/", ala)
    button(page, "Change").click()
    page.get_by_role("dialog").get_by_label("Game").select_option("KOD")
    page.get_by_label("2\u00a0min a move").check()
    submit(page, "Save")
    page.reload()

    about(page, "Challenge", "Ola").dblclick()
    expect(lines(page, "My friends")).to_contain_text(["Challenge pending"])
    sent = Challenge.objects.get()
    assert (sent.game, sent.per_move_seconds, sent.is_private) == ("KOD", 120, True)
    started = answer(ola, "accept", str(sent.pk))["match"]["id"]
    assert match_id(page) == started


def test_a_profile_shows_a_record_and_offers_friendship_a_block_and_a_report(visit, players, beat):
    ala, ola, ela, _ = players
    beat(ola, ala), beat(ola, ela, isPrivate=True), beat(ala, ola)
    for _unrated in range(9):
        beat(ola, ela, isRated=False, movers=0, game="FLOTYLLA")
    page = visit("/", ala)
    button(card(page, "Leaderboard"), "Kod").click()
    card(page, "Leaderboard").get_by_role("link", name="Ola").click()

    expect_headline(page, "Ola")
    expect(page.locator(".profile")).to_contain_text("against them: 1 win · 1 loss")
    expect(lines(page, "Record")).to_contain_text(["9 wins", "1 win · 1 loss"])
    expect(page.get_by_role("img", name="The rating went from 1500")).to_be_visible()
    page.get_by_text("Show as a table").click()
    expect(page.locator("tbody tr")).to_contain_text(["−", "+1171617"])
    expect(lines(page, "Matches")).to_have_count(10)
    button(page, "Older").click()
    expect(lines(page, "Matches")).to_have_text([re.compile("Ala.*Won")])

    button(page, "Add friend").click()
    expect(button(page, "Cancel the friend request")).to_be_visible()
    change(ola, "accept", ala), look_again(page)
    expect(button(page, "Remove friend")).to_be_visible()
    button(page, "Block").click()
    submit(page, "Block")
    expect(button(page, "Unblock")).to_be_visible()
    assert standing(ala, ola) == ("NONE", "NONE")
    button(page, "Report").click()
    submit(page, "Send the report")
    expect_warning(page, "Thank you")
    assert PlayerReport.objects.count() == 1

    page.goto("/players/nobody/")
    expect_headline(page, "No such player")


def test_the_lobby_ranks_those_around_me_and_my_friends(site, visit):
    ala, ola = site.account("Ala"), site.account("Ola")
    rate(*range(1510, 1710, 10), 1400), place(ala, 1500), place(ola, 1655), befriend(ala, ola)
    page = visit("/", ala, **PHONE)
    board, ranks = card(page, "Leaderboard"), page.locator(".leader > .muted")
    button(board, "Kod").tap()
    button(board, "Around me").tap()
    expect(ranks).to_have_text(["18", "19", "20", "21", "22", "23"])
    button(board, "Friends").tap()
    expect(ranks).to_have_text(["6", "22"])
    button(board, "Flotylla").tap()
    expect(board).to_contain_text("None of your friends has a rating")


@pytest.mark.node
def test_axe_finds_nothing_among_friends_profiles_and_the_inbox(site, visit, players, beat, axe):
    ala, ola, ela, ula = players
    beat(ala, ola, game="FLOTYLLA", movers=0), beat(ola, ala), beat(ala, ela)
    befriend(ala, ola), change(ela, "request", ala), block(ala, ula), ola.socket()
    page, found = visit("/friends/", ala, **PHONE), {}

    def audit(shown):
        expect(page.get_by_text(shown).first).to_be_visible()
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        found[shown] = page.evaluate(AUDIT)

    about(page, "Challenge", "Ela").tap()
    audit("Challenge pending")
    button(page, "Change").tap()
    audit("The terms of your challenges")
    page.goto(f"/players/{ola.id}/")
    page.get_by_text("Show as a table").tap()
    audit("Remove friend")
    page.goto("/")
    button(card(page, "Leaderboard"), "Kod").tap()
    button(page, "Friends").tap()
    audit("All my friends")
    page.goto("/inbox/")
    page.get_by_text("Choose what you get").tap()
    audit("Mark all as read")
    assert found == {shown: [] for shown in found}
