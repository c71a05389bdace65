"""Results at tables of three and four, long rounds, changed pairings, and undoing a correction."""

import pytest
from django.test import Client

from tests.api.rest.calls import post
from tests.tournaments.admin.forms import fields_of
from tests.tournaments.admin.test_reports import buttons, codes, send

KOD_AT_FOUR = {"game": "KOD", "format": "SWISS", "tableSize": 4}


def games(event):
    fields = "id points absentSeats status entrants { id name }"
    return event.read(f"rounds(number: 1) {{ pairings {{ {fields} }} }}")["rounds"][0]["pairings"]


def filled(game, **fields):
    return {f"{game['id']}-{name}": value for name, value in {"version": 0, **fields}.items()}


@pytest.mark.parametrize(
    ("picked", "points", "status"),
    [
        ({"top": [2]}, [0, 0, 2, 0], "PLAYED"),
        ({"top": [0, 1, 3], "absent": [2]}, [1, 1, 0, 1], "PLAYED"),
        ({"absent": [0, 1, 2]}, [0, 0, 0, 2], "FORFEITED"),
        ({"absent": [0]}, None, "PENDING"),
        ({"top": [0], "absent": [0]}, None, "PENDING"),
        ({"top": [4]}, None, "PENDING"),
    ],
)
def test_a_larger_table_is_entered_by_tapping(over_the_board, desk, picked, points, status):
    event = over_the_board("ABCDEFG", **KOD_AT_FOUR)
    game = next(game for game in games(event) if len(game["entrants"]) == 4)
    page = desk(event).post("rounds/1/", filled(game, **picked))
    saved = next(each for each in games(event) if each["id"] == game["id"])
    assert (saved["points"], saved["status"]) == (points, status)
    assert ("Nothing is saved yet" in page.text) == (points is None)


def test_a_larger_table_is_reported_around_a_leaver(site, over_the_board, desk):
    event = over_the_board("ABCDEFGH", **KOD_AT_FOUR)
    organiser, (one, other) = desk(event), codes(event)
    assert organiser.get("print/slips/").text.count('<th scope="row">') == 8
    sent = send(Client(), one, top=[0])
    post(site.client(), "/result-reports", reportCode=other, points=[0, 2, 0, 0], absentSeats=[0])
    for game, seat in zip(games(event), (3, 1), strict=True):
        event.do("withdrawEntrant", entrantId=game["entrants"][seat]["id"])
    organiser.post("reports/", accept_all=buttons(organiser.get("change/"), "accept_all")[0])
    assert [game["points"] for game in games(event)] == [[2, 0, 0, 0], None]
    assert "Accepted" in Client().get(sent.redirect_chain[0][0]).text
    assert "Received" in send(Client(), other, top=[2, 3]).text


def test_a_correction_starts_from_what_stands_and_can_be_undone(over_the_board, desk):
    event = over_the_board("ABCDEFGH", **KOD_AT_FOUR)
    organiser, game = desk(event), games(event)[0]
    page = f"games/{game['id']}/"
    organiser.post("rounds/1/", filled(game, top=[0, 1]))
    assert "no correction to undo" in organiser.get(f"{page}undo/").text
    form = fields_of(organiser.get(page))
    assert form[f"{game['id']}-top"] == ["0", "1"]
    organiser.post(page, {**form, f"{game['id']}-top": [3]}, reason="Misread", confirmed="")
    assert f"{page}undo/" in organiser.get(page).text

    preview = organiser.get(f"{page}undo/")
    assert "0–0–0–2 → 1–1–0–0" in preview.text
    assert games(event)[0]["points"] == [0, 0, 0, 2]
    organiser.post(f"{page}undo/", fields_of(preview))
    assert "changed this result meanwhile" in organiser.post(f"{page}undo/", version=2).text
    assert games(event)[0]["points"] == [1, 1, 0, 0]


def test_nothing_is_saved_for_a_game_that_was_changed_under_the_form(site, over_the_board, desk):
    event = over_the_board("ABCDEF", format="SWISS")
    organiser, before, old_codes = desk(event), games(event), codes(event)
    swapped = [game["entrants"][0]["id"] for game in before[:2]]
    types = "tournamentId: ID!, round: Int!, entrantIds: [ID!]!"
    event.organiser.call(
        "swapEntrants", "", types, tournamentId=event.id, round=1, entrantIds=swapped
    )
    form = filled(before[0], outcome="first") | filled(before[2], outcome="second")
    page = organiser.post("rounds/1/", form)
    assert "a game that you filled in is gone" in page.text
    assert event.pairings("PLAYED") == []
    organiser.post("rounds/1/", fields_of(page))
    assert [game["points"] for game in games(event)] == [None, None, [0, 17]]
    slips = [Client().get("/report/", {"code": code}).status_code for code in old_codes]
    assert slips == [404, 404, 200]
    assert "that game is gone" in organiser.post(f"games/{before[0]['id']}/").text


def test_a_long_round_is_entered_a_page_at_a_time(over_the_board, desk, monkeypatch):
    monkeypatch.setattr("tournaments.admin.round_results.TABLES_ON_A_PAGE", 2)
    event = over_the_board("ABCDEF")
    organiser, last = desk(event), games(event)[2]
    assert "Table 3" not in organiser.get("rounds/1/").text
    page = organiser.post("rounds/1/?page=2", filled(last, outcome="first"))
    assert all(words in page.text for words in ("1 result saved.", "Table 3", ">1–2</a>"))
