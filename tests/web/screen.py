"""Finds things on the client's pages by the names that a screen reader would give them."""

import json
import re

from playwright.sync_api import expect

from tests.support.background import run_tasks
from tests.support.client import eventually
from tests.tournaments.event import Event


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def submit(page, name):
    button(page.get_by_role("dialog"), name).click()


def grid(page, name):
    return page.get_by_role("grid", name=name)


def cell(board, name):
    return board.locator(f"[data-cell={name}]")


def cells_saying(board, words):
    labels = board.locator("[role=gridcell]").evaluate_all("all => all.map(c => c.ariaLabel)")
    return [label.partition(",")[0] for label in labels if re.search(words, label)]


def expect_headline(page, words):
    expect(page.locator("h1")).to_have_text(words)


def expect_warning(page, words):
    expect(page.locator("#warning")).to_contain_text(words)


def with_workers(locator):
    """Stand in for the workers until `locator` shows."""
    eventually(lambda: run_tasks() or locator.first.is_visible())


def match_id(page):
    page.wait_for_url("**/matches/**")
    return page.url.split("/")[4]


def client_of(site, page):
    return site.client(json.loads(page.evaluate("localStorage['stolik.token']")))


class Wire:
    """All that a page receives from the API."""

    def __init__(self):
        self.frames, self.responses = [], []

    def tap(self, page):
        keep = self.frames.append
        page.on("websocket", lambda socket: socket.on("framereceived", lambda text: keep(text)))
        page.on("response", lambda answer: self.responses.append(answer))

    def text(self):
        answers = [answer.text() for answer in self.responses if answer.url.endswith("/graphql")]
        return "\n".join([*answers, *self.frames])


def club_evening(organiser, names, **options):
    """A started tournament over the board."""
    event = Event.create(organiser, overTheBoard=True, **options)
    for name in names:
        event.do("addNamedEntrant", name=name)
    event.do("startTournament")
    return event
