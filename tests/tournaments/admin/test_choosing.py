"""The page that compares the formats."""

import html
import re
from urllib.parse import parse_qsl

from tests.tournaments.admin.conftest import ROOT
from tests.tournaments.admin.forms import fields_of


def choices(page):
    return [html.unescape(url) for url in re.findall('href="([^"]+)">Choose this', page.text)]


def test_the_recommended_format_comes_first_and_opens_the_setup_form(over_the_board, desk):
    organiser = desk(over_the_board("", start=False))
    assert f"{ROOT}choose/" in organiser.get(f"{ROOT}add/").text
    assert choices(organiser.get(f"{ROOT}choose/")) == []
    page = organiser.get(f"{ROOT}choose/?game=KOD&entrants=32&sets=8&minutes=90")
    settings = "game=KOD&format=SWISS&swiss_rounds=6&table_size=4&groups=&finalists=&cycles=2"
    assert choices(page)[0] == f"{ROOT}add/?{settings}"
    assert "about 1\u00a0h 18\u00a0min" in page.text
    assert "too long" in page.text


def test_a_tournament_brings_its_game_and_field_until_it_starts(over_the_board, desk):
    event = over_the_board("ABCDE", start=False, game="KOD")
    organiser = desk(event)
    page = organiser.get("choose/")
    assert 'name="entrants" value="5"' in page.text
    assert choices(page)[0].startswith(f"{organiser.url}settings/?game=KOD&format=ROUND_ROBIN")
    for wrong in ("entrants=1", "game=CHESS", "sets=x", "game_minutes=0"):
        page = organiser.get(f"choose/?{wrong}")
        assert not choices(page)
        assert 'role="alert"' in page.text
    event.do("startTournament")
    assert "has started" in organiser.get("choose/").text


def test_each_choice_in_turn_is_saved_as_it_was_offered(over_the_board, desk):
    event = over_the_board("ABCDEFGH", start=False, game="KOD")
    organiser = desk(event)
    assert f"{organiser.url}choose/" in organiser.get("change/").text
    for url in choices(organiser.get("choose/?minutes=70")):
        assert "are saved" in organiser.post(url, fields_of(organiser.get(url))).text
        saved = event.read("game format swissRounds tableSize groups finalists cycles")
        offered = parse_qsl(url.partition("?")[2], keep_blank_values=True)
        assert [str(value or "") for value in saved.values()] == [value for _name, value in offered]
