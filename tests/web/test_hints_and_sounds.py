"""Hints against a bot, and the match page's sounds."""

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.web.screen import button, expect_headline, submit, with_workers
from tests.web.test_match_page import table_of

LISTEN = """window.notes = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) {
    notes.push(this.frequency.value);
    start.call(this, when);
};"""


def test_a_hint_asks_first_then_is_said_in_words_and_played_by_keyboard(site, visit):
    ola = site.guest("Ola")
    id = ola.create("KOD", bots=["EASY"], firstSeat=0)["match"]["id"]
    page = visit(f"/matches/{id}/", ola, **PHONE)
    button(page, "Hint").dblclick()
    expect(page.get_by_role("dialog")).to_contain_text("counts in no statistics")
    assert ola.match(id, "hasHints moveCount") == {"hasHints": False, "moveCount": 0}
    submit(page, "Show a hint")
    expect(page.locator(".hint")).to_contain_text("The bot would play:")
    expect(page.locator(".hint")).not_to_contain_text("@")

    expect(button(page, "Play it")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text("Waiting for")
    expect(button(page, "Hint")).to_be_disabled()
    with_workers(page.get_by_role("heading", name="Your turn"))
    button(page, "Hint").click()
    expect(button(page, "Play it")).to_be_visible()
    assert ola.match(id, "hasHints moveCount") == {"hasHints": True, "moveCount": 2}


def test_a_turn_sounds_until_sounds_are_turned_off_which_outlasts_a_reload(site, visit):
    id, ola, jan = table_of(site, "Ola", "Jan")
    page = visit(f"/matches/{id}/", jan, before=lambda page: page.add_init_script(LISTEN))
    page.locator("h1").click()
    expect(button(page, "Hint")).to_have_count(0)
    ola.first_move(id)
    expect_headline(page, "Your turn")
    assert page.evaluate("notes") == [440, 587]

    button(page, "Sounds").click()
    page.reload()
    expect(button(page, "Sounds")).to_have_attribute("aria-pressed", "false")
    page.locator("h1").click()
    jan.first_move(id), ola.act("resign", id)
    expect_headline(page, "You win!")
    assert page.evaluate("notes") == []
