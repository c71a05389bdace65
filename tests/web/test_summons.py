"""How a player learns that their clock has started, on any page and with several tabs."""

import re

from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.client import FLEET, eventually
from tests.tournaments.event import Event
from tests.web.screen import button, expect_headline

LIVE = {"initialSeconds": 300, "incrementSeconds": 5}

# A headless tab is never hidden, and loopback counts as secure, which a club's address does not.
AS_AT_A_CLUB = """
    delete Navigator.prototype.locks;
    Object.defineProperty(document, "hidden", { get: () => "hidden" in sessionStorage });
"""


def at_a_club(page):
    page.context.add_init_script(AS_AT_A_CLUB)


def hide(page, is_hidden=True):
    change = "sessionStorage.hidden = 1" if is_hidden else "delete sessionStorage.hidden"
    page.evaluate(f"{change}; document.dispatchEvent(new Event('visibilitychange'))")


def notice(page):
    return page.locator("#summons")


def expect_at(page, id):
    expect(page).to_have_url(re.compile(f"/matches/{id}/$"))


def invitation(me, other, clock=LIVE):
    id = me.create(clock=clock, firstSeat=0)["match"]["id"]
    return lambda: other.join(id)["match"]["id"]


def challenge(me, other):
    input = {"game": "FLOTYLLA", "clock": LIVE, "opponentId": other.id}
    sent = me.call("createChallenge", "challenge { id }", "input: ChallengeInput!", input=input)
    accept = "acceptChallenge", "match { id }", "challengeId: ID!"
    return lambda: other.call(*accept, challengeId=sent["challenge"]["id"])["match"]["id"]


def seek(me, other):
    seeking = "createSeek", "match { id }", "input: SeekInput!"
    input = {"game": "FLOTYLLA", "clock": LIVE}
    me.call(*seeking, input=input)
    return lambda: other.call(*seeking, input=input)["match"]["id"]


def rematch(me, other):
    id = invitation(me, other)()
    me.act("resign", id), me.act("offerRematch", id)
    return lambda: other.act("offerRematch", id)["match"]["rematchId"]


def tournament(me, other):
    event = Event.create(other, clock=LIVE)
    for player in (me, other):
        event.do("joinTournament", by=player)

    def start():
        event.do("startTournament")
        return event.read("myNextGame { matchId }", by=me)["myNextGame"]["matchId"]

    return start


def test_a_match_opens_on_any_page_whatever_began_it(site, visit):
    me, jan = site.guest("Ola"), site.account("Jan")
    watched, cup = f"/matches/{site.match('KOD')[0]}/", f"/tournaments/{Event.create(jan).id}/"
    page = visit("/", me, **PHONE)
    ways = {rematch: cup, challenge: watched, seek: cup, invitation: watched, tournament: "/"}

    for prepare, path in ways.items():
        start = prepare(me, jan)
        page.goto(path)
        expect(page.locator("h1")).to_be_attached()
        id = start()
        expect_at(page, id)
        expect_headline(page, "Place your fleet")
        expect(notice(page)).to_be_empty()
        me.act("resign", id)


def test_a_game_in_progress_is_not_torn_away_and_each_turn_elsewhere_is_announced(site, visit):
    me, jan = site.guest("Ola"), site.guest("Jan")
    here = invitation(me, site.guest())()
    page = visit(f"/matches/{here}/", me, before=lambda page: page.clock.install(), **PHONE)
    expect_headline(page, "Place your fleet")

    there = invitation(me, jan)()

    expect(notice(page)).to_contain_text(re.compile(r"in another match.*Jan \(guest\)"))
    page.clock.run_for(4000)
    button(page, "Close").tap()
    expect(notice(page)).to_be_empty()
    expect_at(page, here)

    me.play(there, FLEET), jan.play(there, FLEET)
    notice(page).get_by_role("link").tap()
    expect_at(page, there)


def test_one_tab_follows_and_a_hidden_one_calls_until_it_is_looked_at(site, visit):
    me, jan = site.guest("Ola"), site.guest("Jan")
    first = visit("/", me, before=at_a_club)
    second = first.context.new_page()
    second.goto("/")
    tabs = first, second
    for tab in tabs:
        expect(tab.get_by_text("Open matches")).to_be_visible()
        hide(tab)

    id = invitation(me, jan)()

    follower = eventually(
        lambda: next((t for t in tabs if t.wait_for_timeout(1) or id in t.url), 0)
    )
    (other,) = (tab for tab in tabs if tab is not follower)
    expect(follower).to_have_title(re.compile("Your clock is running"))
    expect(follower.locator("link[rel=icon]")).to_have_attribute("href", re.compile("calling"))
    expect(notice(other)).to_contain_text("Your clock is running")
    hide(follower, False)
    expect(follower).to_have_title(re.compile("Place your fleet"))
    me.act("resign", id)
    expect(notice(other)).to_be_empty()
    assert (other.url, other.title()) == (f"{site.url}/", "Stolik")

    hide(follower), hide(other, False)
    expect_at(other, invitation(me, jan)())
    expect(notice(follower)).to_contain_text("Your clock is running")
    expect_at(follower, id)


def test_a_slow_match_that_began_while_i_was_away_is_announced_until_i_have_seen_it(site, visit):
    me = site.guest("Ola")
    id = invitation(me, site.guest("Jan"), {"perMoveSeconds": 86_400})()
    page = visit("/", me)

    notice(page).get_by_role("link").click()
    expect_at(page, id)
    expect(page).to_have_title(re.compile("Place your fleet"))
    page.wait_for_function("() => localStorage['stolik.heeded']")
    page.go_back()

    expect(page.get_by_text("Your turn in 1 match")).to_be_visible()
    expect(notice(page)).to_be_empty()
