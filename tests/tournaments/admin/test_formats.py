"""Setting a format up, starting it and following it in the admin."""

import html
import re

import pytest
from playwright.sync_api import expect

from tests.support.background import run_tasks
from tests.support.browser import PHONE
from tests.tournaments.admin.conftest import ROOT
from tests.tournaments.admin.forms import fields_of
from tests.tournaments.admin.test_evening import press, sign_in
from tournaments.admin import paging
from tournaments.models import Tournament
from tournaments.services import rounds

SETTINGS = "format swissRounds tableSize groups finalists lateEntry maxEntrants playoffPlaces"


def text(page, card=None):
    """What is read on the page, or in one of its cards."""
    markup = page.text.partition('class="st ')[2]
    if card:
        markup = markup.partition(f'id="{card}">')[2].partition("</section>")[0]
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", markup)).split())


def test_a_link_fills_the_new_tournaments_form_in(over_the_board, desk):
    organiser = desk(over_the_board("", start=False))
    asked = "game=KOD&format=SWISS&swiss_rounds=4&table_size=4&finalists=2&groups=&cycles=nonsense"
    organiser.post(f"{ROOT}add/", fields_of(organiser.get(f"{ROOT}add/?{asked}")), name="New")
    made = Tournament.objects.get(name="New")
    assert (made.format, made.swiss_rounds, made.table_size, made.finalists) == ("SWISS", 4, 4, 2)
    assert (made.cycles, made.max_entrants, made.late_entry) == (2, 1024, True)
    assert "Swiss with finals" in organiser.get(ROOT).text


def test_another_format_brings_its_own_defaults(over_the_board, desk):
    event = over_the_board("", start=False, groups=2, finalists=1)
    organiser, before = desk(event), event.read(SETTINGS)
    form = fields_of(organiser.get("settings/?format=SWISS&swiss_rounds=3"))
    assert event.read(SETTINGS) == before
    assert "The settings are saved." in organiser.post("settings/", form).text
    assert list(event.read(SETTINGS).values()) == ["SWISS", 3, 2, None, None, True, 1024, 1]
    log = text(organiser.get("history/"))
    assert all(each in log for each in ("Format: Swiss", "Number of rounds: 3", "start: yes"))
    asked = "settings/?format=ROUND_ROBIN&groups=2&finalists=1"
    organiser.post("settings/", fields_of(organiser.get(asked)))
    assert event.read(SETTINGS) == before


@pytest.mark.parametrize(
    ("fields", "beside", "says"),
    [
        ({"format": "SWISS", "table_size": 4}, "table_size", "The nearest is 2."),
        ({"format": "SWISS", "swiss_rounds": 6, "max_entrants": 8}, "swiss_rounds", "most is 4."),
        ({"groups": 2}, "finalists", "Groups need finalists."),
        ({"playoff_places": 200}, "playoff_places", "from 1 to 128"),
    ],
)
def test_a_refusal_stands_beside_its_field(over_the_board, desk, fields, beside, says):
    organiser = desk(over_the_board("", start=False))
    page = organiser.post("settings/", fields_of(organiser.get("settings/")) | fields)
    assert says in re.search(f'id="id_{beside}_error">([^<]*)', page.text)[1]


def test_the_form_shows_and_sends_only_what_applies(site, open_page, over_the_board, desk):
    event = over_the_board("", start=False, groups=2, finalists=1)
    address, page = f"{site.url}{desk(event).url}settings/", open_page(**PHONE)
    sign_in(page, site)
    page.goto(address)
    page.get_by_role("radio", name="Swiss").check()
    for label in ("Number of groups", "Entrants at a table"):
        expect(page.get_by_label(label)).to_be_hidden()
    page.get_by_role("radio", name="Kod").check()
    page.get_by_label("Entrants at a table").select_option("4")
    page.get_by_label("Number of rounds").fill("0")
    page.get_by_role("radio", name="Knock-out").check()
    press(page, "Save")
    assert list(event.read(SETTINGS).values()) == [
        "KNOCKOUT",
        None,
        2,
        None,
        None,
        False,
        1024,
        None,
    ]
    page.goto(f"{site.url}{ROOT}add/")
    page.get_by_label("Name").fill("Class 5b")
    page.get_by_role("radio", name="Online").check()
    page.get_by_label("Private").check()
    page.get_by_role("link", name="Compare the formats").click()
    page.get_by_label("Entrants").fill("30")
    press(page, "Compare the formats")
    page.get_by_role("link", name="Choose this format").first.click()
    press(page, "Create")
    made = Tournament.objects.get(name="Class 5b")
    assert (made.format, made.is_private, made.over_the_board) == ("SWISS", True, False)


def test_late_entry_changes_after_the_start(online, desk):
    event = online("ABC", format="SWISS")
    organiser = desk(event)
    form = fields_of(organiser.get("settings/"))
    del form["late_entry"]
    organiser.post("settings/", form)
    assert event.read("lateEntry") == {"lateEntry": False}


@pytest.mark.parametrize(
    ("options", "sentences"),
    [
        ({"format": "SWISS"}, ["Rounds: 4. Games: 12.", "Points for a rest: 17.", "Buchholz"]),
        ({"format": "KNOCKOUT"}, ["Rounds: 3. Games: 7.", "top seeds: 1.", "third place"]),
        ({"groups": 2, "finalists": 2}, ["Games: 9.", "each: 3–4.", "4. Rounds: 2. Games: 4."]),
        ({"format": "SWISS", "game": "KOD", "tableSize": 4}, ["round: 2. Entrants at each: 3–4."]),
    ],
    ids=str,
)
def test_the_start_says_what_the_format_will_do(over_the_board, desk, options, sentences):
    said = text(desk(over_the_board("ABCDEFG", start=False, **options)).get("start/"))
    assert [sentence for sentence in sentences if sentence not in said] == []


def test_settings_that_do_not_fit_give_way_in_one_tap_but_only_as_shown(over_the_board, desk):
    event = over_the_board("ABCD", start=False, format="SWISS", swissRounds=7)
    organiser = desk(event)
    stale = organiser.get("start/")
    assert "The most is 2. What will follow Number of rounds: 7 → 2" in text(stale)
    event.do("addNamedEntrant", name="E")
    again = organiser.post("start/", fields_of(stale))
    assert "changed meanwhile" in again.text
    assert event.read("status swissRounds") == {"status": "REGISTRATION", "swissRounds": 7}
    assert "Round 1 of 3" in text(organiser.post("start/", fields_of(again)))


def test_groups_have_tables_of_their_own_and_then_a_bracket(over_the_board, desk):
    event = over_the_board("ABCDEF", groups=2, finalists=2)
    organiser = desk(event)
    event.score("A 17-2 D", "E 17-5 D")
    tables = text(organiser.get("change/"), "standings")
    assert re.search("Group 1 .* A 17 .* E 17 .* Places in the finals 3 D 7 .* Group 2", tables)
    leaving = organiser.get(f"entrants/{event.entrant_id('A')}/withdraw/")
    assert "A: place in the group 1 → –" in text(leaving)
    assert "Group 2" in text(organiser.get("change/"), "rounds")
    event.play_round()
    page = organiser.get("change/")
    assert "Semi-finals" in text(page, "bracket")
    assert 'id="playoffs"' not in page.text
    event.play_round()
    assert re.search("Final 1 A .* Third place 2", text(organiser.get("change/"), "rounds"))


def test_every_open_round_of_a_knock_out_is_a_tap_away(over_the_board, desk):
    event = over_the_board("ABCDE", format="KNOCKOUT")
    assert "Enter: Semi-finals" in text(desk(event).get("change/"))


def test_a_table_of_four_shows_everyone_at_it(over_the_board, desk):
    event = over_the_board("ABCD", format="SWISS", game="KOD", tableSize=4)
    event.play_round(points=(2, 0))
    organiser = desk(event)
    for page in ("change/?round=1", "print/pairings/?round=1"):
        assert "1 A 2 B 0 C 0 D 0" in text(organiser.get(page))
    assert re.search("Buchholz .* 2 B 0 2 1 0", text(organiser.get("change/"), "standings"))


def test_it_waits_for_a_worker_to_draw_a_large_swiss(over_the_board, desk, monkeypatch):
    event = over_the_board("ABCD", format="SWISS")
    organiser = desk(event)
    monkeypatch.setattr(rounds, "LARGEST_FIELD_DRAWN_AT_ONCE", 2)
    assert "Round 1 is drawn again." in text(organiser.get("rounds/1/redraw/"))
    assert "is being drawn" in text(organiser.post("rounds/1/redraw/"))
    run_tasks()
    assert "Round 1 of 2" in text(organiser.get("change/"))


def test_a_long_list_has_pages_and_a_search(over_the_board, desk, monkeypatch):
    monkeypatch.setattr(paging, "_PAGE_SIZE", 2)
    monkeypatch.setattr(paging, "_ORPHANS", 0)
    organiser = desk(over_the_board(["Ala", "Bob", "Cyd", "Dan", "Ewa", "Łucja"], format="SWISS"))
    for card in ("rounds", "standings", "entrants"):
        assert "Łucja" not in text(organiser.get("change/"), card)
        assert "Łucja" in text(organiser.get(f"change/?{card}_page=9"), card)
        found = text(organiser.get("change/?q=lucj"), card)
        assert ("Łucja" in found, "Ala" in found) == (True, False)
    assert "Nobody has such a name" in text(organiser.get("change/?q=zz"))


def test_the_next_step_names_the_tables_that_have_no_result(over_the_board, desk):
    event = over_the_board("ABCDEF", format="SWISS")
    organiser = desk(event)
    assert "Results in" not in text(organiser.get("change/"))
    event.score("A 17-2 D")
    page = organiser.get("change/")
    assert "Results in: 1 of 3. Tables with no result: 2, 3." in text(page)
    assert "rounds/1/#table-2" in page.text
    assert 'id="table-2"' in organiser.get("rounds/1/").text


def test_the_links_to_share_are_those_that_phones_reach(over_the_board, desk, settings):
    settings.PUBLIC_URL = "http://school.example"
    event = over_the_board("AB", isPrivate=True)
    link = f"http://school.example/tournaments/{event.id}/?projector#code="
    assert link in desk(event).get("change/").text


def test_the_tables_tie_break_does_not_seem_to_decide_the_final(over_the_board):
    event = over_the_board("ABCD", format="SWISS", swissRounds=1, finalists=2)
    event.score("A 17-0 C", "B 17-5 D")
    for _round in ("playoff", "final"):
        event.play_round()
    why = event.read("standings { explanation }")["standings"][0]["explanation"]
    assert re.fullmatch(r"Won the final\. Place . before the finals: decided by [^.]+\.", why)
