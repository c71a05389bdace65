"""The organiser's pages, through plain requests."""

import csv
import re
from pathlib import Path

import polib
import pytest
from django.contrib import admin

import tournaments
from games.models import Deck
from players.models import Player
from tests.support.client import FLEET
from tournaments.models import AuditEntry, Tournament

LIST = "/admin/tournaments/tournament/"


def filled(pairing, **fields):
    fields = {"version": pairing["version"], **fields}
    return {f"{pairing['id']}-{name}": value for name, value in fields.items()}


def pages_of(event):
    entrant, pairing = event.read("entrants { id }")["entrants"][0]["id"], event.pairings()[0]["id"]
    return [
        *("change/", "history/", "settings/", "start/", "cancel/", "import/", "rounds/1/"),
        *(f"entrants/{entrant}/", f"entrants/{entrant}/withdraw/", f"games/{pairing}/"),
        *(f"print/{paper}/" for paper in ("pairings", "slips", "table", "crosstable")),
    ]


def test_an_organiser_reaches_their_own_tournaments_and_nothing_else(over_the_board, desk):
    mine, theirs = over_the_board("AB", name="Mine"), over_the_board("AB", name="Theirs")
    organiser = desk(mine)
    for page in ("/admin/", LIST):
        assert "Mine" in organiser.get(page).text
        assert "Theirs" not in organiser.get(page).text
    for page in [*pages_of(theirs), "export/results.csv"]:
        assert organiser.get(f"{LIST}{theirs.id}/{page}").status_code == 404
        assert organiser.post(f"{LIST}{theirs.id}/{page}").status_code in (404, 405)
    for page in pages_of(theirs)[7:10]:
        assert organiser.get(page).status_code == 404
    for model in admin.site._registry.keys() - {Tournament, Deck}:
        address = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        assert organiser.get(address).status_code == 403
    assert "cannot be deleted" in organiser.post("delete/", post="yes").text


def test_staff_outside_the_group_cannot_organise_in_the_admin(over_the_board, desk):
    organiser = desk(over_the_board("AB"))
    organiser.player.groups.clear()
    assert [organiser.get(page).status_code for page in (LIST, f"{LIST}add/", "change/")] == [
        403
    ] * 3


def test_every_page_opens_in_every_state_and_shows_names_as_text(over_the_board, desk):
    event = over_the_board(["<b>", "=1+1"], name="<i>Cup", game="KOD", cycles=1)
    organiser = desk(event)

    def check():
        for page in [LIST, *pages_of(event)]:
            response = organiser.get(page)
            assert response.status_code == 200
            assert "&lt;i&gt;Cup" in response.text
            assert not re.search(r"<i>Cup|<b>\s*[<–,?]", response.text), page

    event.score("<b> 1-1 =1+1", "<b> 2-0 =1+1")
    check()
    event.score("<b> 1-1 =1+1", reason="<i>Cup", stage=1)
    check()
    event.do("cancelTournament")
    check()


def test_no_page_shows_a_secret_of_a_match_in_play(online, desk):
    event = online("AB")
    event.people["A"].play(event.pairings()[0]["matchId"], FLEET)
    organiser = desk(event)
    Player.objects.filter(pk=organiser.player.pk).update(is_superuser=True)
    for page in [*pages_of(event), "export/results.csv"]:
        assert "A1-A5" not in organiser.get(page).text


def test_the_form_sets_every_term_and_a_change_is_logged(online, desk):
    event = online("", start=False, clock={"perMoveSeconds": 45})
    organiser = desk(event)
    clock = re.search(r'value="([^"]+)" selected>45 s a move', organiser.get("settings/").text)[1]
    form = {"name": "Liga", "game": "KOD", "place": "online", "clock": clock, "max_entrants": 8}
    assert "from 20 to 2000" in organiser.post("settings/", form | {"KOD-move_limit": 5}).text
    organiser.post("settings/", form | {"KOD-move_limit": 50, "KOD-must_claim": "on"})
    fields = "cycles clock { perMoveSeconds } rules { ... on KodRules { moveLimit mustClaim } }"
    assert event.read(fields) == {
        "cycles": 2,
        "clock": {"perMoveSeconds": 45},
        "rules": {"moveLimit": 50, "mustClaim": True},
    }
    log = organiser.get("history/").text
    assert all(text in log for text in ("Cap on entrants: 128", "Cap on entrants: 8", "Game: Kod"))


@pytest.mark.parametrize(
    ("fields", "points"),
    [
        ({"outcome": "second", "prizes": [0, 4]}, [7, 17]),
        ({"outcome": "first"}, [17, 0]),
        ({"outcome": "first", "second_points": 12}, [17, 12]),
        ({"first_points": 9, "second_points": 17}, [9, 17]),
        ({"outcome": "first", "first_points": 9, "second_points": 17}, None),
        ({"outcome": "first", "prizes": [0], "second_points": 4}, None),
        ({"outcome": "first", "prizes": [0, 1, 2, 3, 4]}, None),
        ({"outcome": "draw"}, None),
        ({"prizes": [1]}, None),
        ({"first_points": "x"}, None),
    ],
    ids=str,
)
def test_a_round_is_saved_whole_or_not_at_all(over_the_board, desk, fields, points):
    event = over_the_board("ABCD")
    one, other, *_rest = event.pairings()
    page = desk(event).post("rounds/1/", filled(one, outcome="first") | filled(other, **fields))
    assert [each["points"] for each in event.pairings()[:2]] == [points and [17, 0], points]
    assert ("2 results saved." if points else "Nothing is saved yet.") in page.text


def test_a_result_that_someone_else_has_entered_is_not_overwritten(over_the_board, desk):
    event = over_the_board("ABC")
    organiser, pairing = desk(event), event.pairings()[0]
    event.score("B 17-5 C")
    stale = filled(pairing, outcome="second")
    for page in ("rounds/1/", f"games/{pairing['id']}/"):
        answer = organiser.post(page, stale, reason="Mine", confirmed="")
        assert "Someone has changed this result meanwhile. It is now 17–5." in answer.text
    assert event.pairings()[0]["points"] == [17, 5]


@pytest.mark.parametrize(
    ("changed", "points"),
    [
        ({"prizes": [0]}, [17, 5]),
        ({"outcome": "second"}, [2, 17]),
        ({"first_points": 9, "second_points": 17}, [9, 17]),
        ({"prizes": [0], "second_points": 4}, [17, 2]),
    ],
    ids=str,
)
def test_a_correction_needs_only_the_part_that_was_wrong(over_the_board, desk, changed, points):
    event = over_the_board("AB")
    event.score("A 17-2 B")
    organiser, pairing = desk(event), event.pairings()[0]
    page = f"games/{pairing['id']}/"
    assert 'value="first" checked' in organiser.get(page).text
    fields = {"outcome": "first", "first_points": 17, "second_points": 2} | changed
    organiser.post(page, filled(pairing, **fields), reason="Misread", confirmed="")
    assert event.pairings()[0]["points"] == points


def test_the_pages_say_what_a_withdrawal_and_its_forfeits_mean(over_the_board, desk):
    event = over_the_board("ABCDE")
    event.score("A 17-9 B", "A 17-8 C")
    organiser, footnote = desk(event), "A forfeit counts as a win, but not as a game played."
    asking = organiser.get(f"entrants/{event.entrant_id('A')}/withdraw/").text
    assert "Played 2 of 4. Enter any results still on paper first." in asking
    assert not any(footnote in organiser.get(page).text for page in ("change/", "print/table/"))
    event.withdraw("A")
    assert all(footnote in organiser.get(page).text for page in ("change/", "print/table/"))
    pairing = event.pairing("A", "B")
    asking = organiser.post(f"games/{pairing['id']}/", filled(pairing, outcome="BOTH"), reason="No")
    assert "A: Withdrew before playing half of the games, so none counts." in asking.text


def test_the_log_gives_its_times_with_their_zone(over_the_board, desk, settings):
    settings.TIME_ZONE = "Europe/Warsaw"
    assert re.search(r"\d:\d\d CES?T</time>", desk(over_the_board("AB")).get("history/").text)


def test_a_confirmation_says_what_will_follow_and_changes_nothing(online, desk):
    event = online("AB")
    organiser, pairing = desk(event), event.pairings()[0]
    logged = AuditEntry.objects.count()
    leaving = organiser.get(f"entrants/{event.entrant_id('A')}/withdraw/").text
    forfeiting = organiser.post(f"games/{pairing['id']}/", filled(pairing, outcome="BOTH")).text
    assert all(text in leaving for text in ("ends at once", "won by B", "A (guest): place 1 → –"))
    assert all(
        text in forfeiting for text in ("ends at once", "A playoff is drawn: A (guest), B (guest).")
    )
    assert (event.pairings(), AuditEntry.objects.count()) == ([pairing], logged)
    assert event.organiser.match(pairing["matchId"])["status"] == "ACTIVE"


@pytest.mark.parametrize(
    ("language", "separator", "heading", "half"),
    [("en", ",", "Place", "1.5"), ("pl", ";", "Miejsce", "1,5")],
)
def test_exports_suit_excel_and_hold_no_formula(
    over_the_board, desk, language, separator, heading, half
):
    event = over_the_board(["=1+1", "Żółć;@x", "-2"], game="KOD", cycles=1)
    event.score("=1+1 1-1 Żółć;@x", "=1+1 2-0 -2")
    organiser = desk(event)

    def export(table):
        content = organiser.get(f"export/{table}.csv", accept_language=language).content
        assert content.startswith(b"\xef\xbb\xbf")
        return list(csv.reader(content.decode("utf-8-sig").splitlines(), delimiter=separator))

    standings = export("standings")
    assert [row[1] for row in standings[1:]] == ["'=1+1", "Żółć;'@x", "'-2"]
    assert (standings[0][0], standings[2][5]) == (heading, half)
    assert export("results")[3][:7] == ["3", "", "1", "'-2", "'=1+1", "0", "2"]


def test_every_message_has_its_polish():
    catalogue = polib.pofile(Path(tournaments.__file__).parent / "locale/pl/LC_MESSAGES/django.po")
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_a_result_on_the_wrong_game_is_taken_back_after_a_confirmation(over_the_board, desk):
    event = over_the_board("ABC")
    event.score("B 17-5 C")
    organiser, pairing = desk(event), event.pairings()[0]
    page, form = f"games/{pairing['id']}/", filled(pairing, outcome="not played")
    assert 'value="not played"' in organiser.get(page).text
    assert "17–5 → not played yet" in organiser.post(page, form, reason="Slip").text
    assert event.pairings()[0]["points"] == [17, 5]
    organiser.post(page, form, reason="Slip", confirmed="")
    assert event.pairings()[0]["status"] == "PENDING"
    assert all(text in organiser.get("history/").text for text in ("Slip", "not played yet"))


def test_printouts_show_no_void_playoff_no_needless_slips_and_a_cancellation(over_the_board, desk):
    event = over_the_board("ABC")
    organiser = desk(event)
    event.score("A 17-5 B", "B 17-5 C", "C 17-5 A")
    assert "Playoffs" in organiser.get("print/table/").text
    event.score("A 17-9 B", "C 17-2 A", reason="Misread")
    assert "Playoffs" not in organiser.get("print/table/").text
    assert "need no slips" in organiser.get("print/slips/").text
    event.score("C 17-9 A", "B 17-9 C", reason="Misread again")
    event.do("cancelTournament")
    assert "Tournament cancelled" in organiser.get("print/table/").text


def test_a_page_that_is_missing_or_forbidden_leads_back_in_polish(over_the_board, desk):
    organiser = desk(over_the_board("AB"))
    for page, status in (("rounds/99/", 404), ("/admin/players/player/", 403)):
        response = organiser.get(page, **{"Accept-Language": "pl"})
        assert response.status_code == status
        assert 'href="/admin/">Wróć na początek' in response.text


def test_the_organiser_is_told_when_a_withdrawal_is_needless(over_the_board, desk):
    event = over_the_board("ABC")
    event.score("A 17-5 B", "B 17-5 C", "C 17-5 A", "A 17-0 B", "A 17-0 C")
    organiser = desk(event)
    pages = [organiser.get(f"entrants/{event.entrant_id(name)}/withdraw/") for name in "AB"]
    assert ["can go without withdrawing" in page.text for page in pages] == [True, False]
