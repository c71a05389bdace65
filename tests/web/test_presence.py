"""The match page shows who is at the table, and what they say."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.client import eventually
from tests.web.screen import button, expect_headline, submit
from tests.web.test_match_page import table_of

SHOW = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(autouse=True)
def short_grace(monkeypatch):
    monkeypatch.setattr("api.streams.presence.GRACE_SECONDS", 0.1)


def without_sockets(page):
    page.add_init_script("window.WebSocket = function () { throw new Error('blocked'); }")


def test_a_hidden_tab_counts_as_away_and_still_learns_of_its_turn(site, visit):
    id, ola, jan = table_of(site, "Ola", "Jan")
    mine = visit(f"/matches/{id}/", ola)
    expect(mine.get_by_role("img", name="Away from the table")).to_be_visible()
    theirs = visit(f"/matches/{id}/", jan, before=lambda page: page.clock.install())
    expect(mine.get_by_role("img", name="At the table")).to_be_visible()

    theirs.evaluate(SHOW, True)
    theirs.clock.fast_forward(5000)
    expect(mine.get_by_role("img", name="Away from the table")).to_be_visible()
    ola.first_move(id)
    expect_headline(theirs, "Your turn")
    theirs.evaluate(SHOW, False)
    expect(mine.get_by_role("img", name="At the table")).to_be_visible()


@pytest.mark.parametrize("before", [None, without_sockets], ids=["socket", "event streams"])
def test_an_emote_shows_at_its_seat_also_after_the_end_until_it_is_muted(site, visit, before):
    id, ola, jan = table_of(site, "Ola", "Jan")
    mine = visit(f"/matches/{id}/", ola, before=before, **PHONE)
    theirs = visit(f"/matches/{id}/", jan, locale="pl")
    expect(mine.get_by_role("img", name="At the table")).to_be_visible()
    jan.act("resign", id)
    expect_headline(mine, "You win!")

    button(mine, "Say something").click()
    button(mine.get_by_role("dialog"), "Good game!").dblclick()
    expect(theirs.locator(".seat").first).to_contain_text("🤝 Dzięki za grę!")
    expect(mine.locator("#spoken")).to_contain_text("Good game!")
    assert theirs.locator("#spoken p", has_text="Dzięki za grę!").count() == 1

    expect(button(mine, "Say something")).to_be_enabled()
    button(mine, "Say something").press("Enter")
    mine.get_by_label("Mute the others in this match").check()
    muted = "{ myPresenceSettings { mutedMatchIds } }"
    eventually(lambda: ola.query(muted)["myPresenceSettings"]["mutedMatchIds"] == [id])
    jan.call("sendEmote", "done", "matchId: ID!, emote: Emote!", matchId=id, emote="OOPS")
    submit(mine, "Thanks!")
    expect(mine.locator("#spoken")).to_contain_text("Thanks!")
    expect(mine.locator("#spoken")).not_to_contain_text("Oops!")
