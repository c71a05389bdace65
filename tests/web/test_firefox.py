"""A whole match of each game in Firefox, against a player who uses the API."""

import pytest

from tests.support.client import FLEET, FLEET_CELLS
from tests.support.firefox import running_firefox
from tests.web.test_kod import cells_to_fill

pytestmark = [pytest.mark.browser, pytest.mark.firefox]


def test_a_newcomer_is_invited_to_each_game_and_wins_it(site, tmp_path):
    host = site.guest("Ola")
    with running_firefox(tmp_path) as firefox:
        win_flotylla(firefox, host, join(firefox, host, "FLOTYLLA"))
        win_kod(firefox, host, join(firefox, host, "KOD"))

    assert firefox.errors == []


def join(firefox, host, game):
    match = host.create(game, isPrivate=True, firstSeat=1)["match"]
    firefox.goto(f"{host.site.url}/matches/{match['id']}/#code={match['inviteCode']}")
    with firefox.loading():
        firefox.click("button", "Join the match")
    return match["id"]


def win_flotylla(firefox, host, id):
    host.play(id, FLEET)
    firefox.click("button", "Ready")
    for number, name in enumerate(FLEET_CELLS):
        firefox.click(f".target .open[data-cell={name}]")
        firefox.find(".move", name)
        if name != FLEET_CELLS[-1]:
            assert host.play(id, f"{'BD'[number // 10]}{number % 10 + 1}")["error"] is None
    expect_a_fair_win(firefox)


def win_kod(firefox, host, id):
    firefox.find("h1", "Your turn")
    token = firefox.evaluate("JSON.parse(localStorage['stolik.token'])")["value"]
    card = host.site.client(token).match(id)["view"]["cards"][1]
    mine, other, *_rest = (c for c in ("RED", "YELLOW", "BLUE") if c != card["forbidden"])
    replies = [f"{other[0]}@D3", "D3-C4", "C4-D3"]
    for name, reply in zip(cells_to_fill(card["pattern"]), [*replies, None], strict=True):
        firefox.click(f".pile[aria-disabled=false][aria-label^={mine.lower()}]")
        firefox.click(f".open[data-cell={name}]")
        firefox.find(".move", f"@{name}")
        if reply:
            assert host.play(id, reply)["error"] is None
    expect_a_fair_win(firefox)


def expect_a_fair_win(firefox):
    firefox.find("h1", "You win!")
    assert firefox.evaluate("document.querySelectorAll('.holds').length")["value"] == 2
