"""Undoing in the admin, and changing a Swiss by hand."""

import re

import pytest

from tests.tournaments.admin.forms import fields_of
from tests.tournaments.admin.test_formats import text


def confirm(organiser, address, page, **more):
    """A name may come several times, which `fields_of` does not keep."""
    fields = {}
    for name, value in re.findall(r'type="hidden" name="(\w+)"(?: value="([^"]*)")?', page.text):
        fields.setdefault(name, []).append(value)
    del fields["csrfmiddlewaretoken"]  # or a repeat would be taken for a double tap
    return organiser.post(address, fields | more)


def test_entries_are_reopened_and_the_log_outlasts_the_seeds(over_the_board, desk):
    event = over_the_board("ABCDEF", format="SWISS")
    organiser = desk(event)
    ids = [event.entrant_id(name) for name in "AF"]
    event.do("swapEntrants", round=1, entrantIds=ids)
    game = event.pairing("B", "E")["id"]
    event.score("B 17-2 E")
    assert "Reopen entries" not in text(organiser.get("change/"))
    assert "A game has a result" in organiser.get("reopen/").text
    event.do("clearResult", pairingId=game, reason="Too soon")
    event.do("excuseEntrant", entrantId=event.entrant_id("C"), round=1)
    event.withdraw("C")
    assert "Reopen entries" in text(organiser.get("change/"))
    assert "C is taken off the list." in text(organiser.get("reopen/"))
    assert event.status == "RUNNING"
    assert "Start the tournament" in text(organiser.post("reopen/"))
    log = text(organiser.get("history/"))
    assert "Pairing changed by hand Round 1 Seeds at the time: 1, 6" in log
    assert "Result entered A game that has since been taken back" in log


def test_two_leaders_leave_together_and_one_comes_back(over_the_board, desk):
    event = over_the_board("ABCD")
    event.score("A 17-2 C", "A 17-2 D", "B 17-2 C", "B 17-2 D")
    organiser, ids = desk(event), [event.entrant_id(name) for name in "AB"]
    assert "cannot be undone" not in text(organiser.get(f"entrants/{ids[0]}/withdraw/"))
    assert fields_of(organiser.get(f"withdraw/?entrant={ids[0]}"))["entrant"] == ids[:1]
    assert "Choose from 1 to 128" in text(organiser.post("withdraw/"))
    asking = organiser.post("withdraw/", entrant=ids)
    assert "A, B: at least half of their games are played" in text(asking)
    assert fields_of(confirm(organiser, "withdraw/", asking, back=""))["entrant"] == ids
    assert event.pairing("A", "B")["status"] == "PENDING"
    confirm(organiser, "withdraw/", asking)
    assert event.pairing("A", "B")["forfeit"] == "BOTH"

    back = f"entrants/{ids[0]}/reinstate/"
    assert back in organiser.get("change/").text
    assert "A: points 34 → 51, place – → 1" in text(organiser.get(back))
    organiser.post(back, reason="Came back")
    assert event.standings["A"]["rank"] == 1
    assert "Came back" in text(organiser.get("history/"))


def test_a_removal_of_several_does_not_become_a_withdrawal_unseen(over_the_board, desk):
    event = over_the_board("ABCD", start=False)
    organiser = desk(event)
    asking = organiser.post("withdraw/", entrant=[event.entrant_id("A")])
    event.do("startTournament")
    assert "started meanwhile" in confirm(organiser, "withdraw/", asking).text
    assert not any(each["withdrawn"] for each in event.read("entrants { withdrawn }")["entrants"])


def test_a_round_can_be_drawn_again_for_a_latecomer_or_a_correction(over_the_board, desk):
    event = over_the_board("ABCDE", format="SWISS")
    organiser = desk(event)
    assert "can be drawn again" not in text(organiser.get("change/"))
    event.do("addNamedEntrant", name="F")
    assert "Not in it: F." in text(organiser.get("change/"))
    assert "Table 3: C – F." in text(organiser.get("rounds/1/redraw/"))
    assert "can be drawn again" not in text(organiser.post("rounds/1/redraw/"))
    event.play_round()
    event.score("D 17-0 A", reason="Swapped")
    assert "Round 2 has not begun, so it can be drawn again" in text(organiser.get("change/"))
    event.do("recordResult", pairingId=event.pairings("PENDING")[0]["id"], points=[17, 0])
    assert "again" not in text(organiser.get("change/"))
    assert "Round 2 has begun" in organiser.post("rounds/2/redraw/").text


def test_a_swap_warns_of_a_repeat_and_a_second_tab_does_not_undo_it(over_the_board, desk):
    event = over_the_board("ABCD", format="SWISS")
    event.play_round()
    organiser, address = desk(event), "rounds/2/swap/"
    assert "A: table 1" in text(organiser.get(address))
    ids = [event.entrant_id(name) for name in "BC"]
    assert "two different" in text(organiser.post(address, entrant=[ids[0], ids[0]]))
    asking = organiser.post(address, entrant=ids)
    assert re.search(r"have met already: (A, C|C, A) \(Round 1\)", text(asking))
    confirm(organiser, address, asking)
    assert "changed meanwhile" in text(confirm(organiser, address, asking))
    assert sorted(map(sorted, event.tables())) == [["A", "C"], ["B", "D"]]
    assert "swaps made by hand in that round are lost" in text(organiser.get("rounds/2/redraw/"))
    assert "has not begun can be changed" in organiser.get("rounds/1/swap/").text


def test_an_entrant_is_excused_and_a_round_may_be_left_with_no_games(over_the_board, desk):
    event = over_the_board("ABCDE", format="SWISS")
    organiser, address = desk(event), f"entrants/{event.entrant_id('A')}/excuse/"
    assert "Round 1 Round 2 Round 3" in text(organiser.get(address))
    asking = organiser.post(address, round=[1, 3])
    assert "from these rounds: 1, 3. Round 1 is drawn again." in text(asking)
    page = confirm(organiser, address, asking)
    assert "Excused: A" in text(page, "rounds")
    assert "A" not in "".join(event.tables())
    assert "Rounds: 1, 3" in text(organiser.get("history/"))
    assert "Choose a round from 1 to 3." in text(organiser.post(address, round=[9]))

    for name in "ABCDE":
        event.do("excuseEntrant", entrantId=event.entrant_id(name), round=2)
    event.play_round()
    assert "This round has no games." in text(organiser.get("change/?round=2"))


def test_the_log_words_a_bracket(over_the_board, desk):
    event = over_the_board("ABCD", format="KNOCKOUT")
    event.score("A 17-2 D", "B 17-2 C", "A 17-2 B")
    event.score("D 17-2 A", reason="Swapped")
    organiser = desk(event)
    leaving = text(organiser.get(f"entrants/{event.entrant_id('B')}/withdraw/"))
    assert "B: they forfeit any tie that they have left" in leaving
    assert "Final: D wins." in leaving
    log = text(organiser.get("history/"))
    assert "Knock-out tie made void Final A, B" in log
    assert "Result corrected Semi-finals: A – D 17–2 2–17 Swapped" in log


@pytest.mark.parametrize(
    "options",
    [{"format": "SWISS", "finalists": 2}, {"format": "KNOCKOUT"}, {"groups": 2, "finalists": 1}],
    ids=str,
)
def test_the_pages_open_online_until_all_have_left_and_come_back(online, desk, options):
    names = ["<b>", "B", "C", "D"]
    event = online(names, **options)
    organiser, entrant = desk(event), f"entrants/{event.entrant_id('<b>')}/"

    def check():
        for address in (
            *("change/", "history/", "reopen/", "withdraw/", "rounds/1/swap/", "rounds/1/redraw/"),
            *(f"{entrant}{action}/" for action in ("withdraw", "reinstate", "excuse")),
        ):
            page = organiser.get(address)
            assert page.status_code == 200
            assert not re.search(r"<b>\s*[<–,?:]", page.text), address

    check()
    event.withdraw_together(names)
    assert event.status == "CANCELLED"
    check()
    assert f"{entrant}reinstate/" in organiser.get("change/").text
    organiser.post(f"{entrant}reinstate/")
    assert event.status != "CANCELLED"
    check()


def test_a_leavers_forfeit_stops_a_reopening_until_they_are_reinstated(over_the_board, desk):
    event = over_the_board("ABCD", format="SWISS")
    organiser = desk(event)
    event.withdraw("A")
    assert "A game has a result" in organiser.post("reopen/").text
    event.reinstate("A")
    assert "Entries are open again." in organiser.post("reopen/").text
