"""Knock-outs, and finals after groups or a table, through the API."""

import pytest

from tests.api.rest.calls import get
from tests.tournaments.event import mutate


def bracket(event):
    """Such as `["A-", "DE"]`: a dash is a bye, and a question mark is not known yet."""
    return [
        "".join(
            "-" if s["isBye"] else (s["entrant"] or {"name": "?"})["name"] for s in tie["sides"]
        )
        for tie in get(event.organiser, f"/tournaments/{event.id}/bracket")
    ]


def test_byes_go_to_the_top_seeds_and_a_tie_is_drawn_as_soon_as_it_is_known(over_the_board):
    event = over_the_board("ABCDE", format="KNOCKOUT")
    assert bracket(event) == ["A-", "DE", "B-", "C-", "A?", "BC", "??", "??"]
    assert event.tables() == ["DE", "BC"]
    assert event.read("nextGames { table }")["nextGames"] == [{"table": 1}, {"table": 2}]
    while event.tables():
        event.play_round()
    assert event.read("rounds { title isKnockout }")["rounds"] == [
        {"title": title, "isKnockout": True} for title in ("Quarter-finals", "Semi-finals", "Final")
    ]
    assert event.column("explanation") == [
        ("A", "Won the final."),
        ("B", "Lost the final."),
        ("C", "Won the tie for third place."),
        ("D", "Lost the tie for third place."),
        ("E", "Knocked out: Quarter-final."),
    ]


def test_a_tie_goes_by_its_total_and_is_played_off_if_level(over_the_board):
    event = over_the_board("AB", format="KNOCKOUT", cycles=2)
    assert event.tables() == ["AB", "BA"]
    event.score("A 17-5 B", "B 17-5 A")
    assert (event.status, event.tables()) == ("PLAYOFFS", ["AB", "BA"])
    event.score("A 17-12 B", "B 17-3 A")
    (final,) = event.read("bracket { decidedBy sides { points playoffPoints } }")["bracket"]
    assert (event.winner, final["decidedBy"]) == ("B", "PLAYOFF")
    assert final["sides"] == [{"points": 22, "playoffPoints": [n]} for n in (20, 29)]


def test_a_correction_voids_only_what_depended_on_it_and_undoing_brings_that_back(over_the_board):
    event = over_the_board("ABCDEFGH", format="KNOCKOUT")
    for _round in range(3):
        event.play_round()
    before = event.read("standings { rank explanation } rounds { pairings { id status points } }")
    event.score("H 17-0 A", reason="Swapped")
    assert (event.tables("VOID"), event.tables()) == (["AD", "AB", "CD"], ["DH"])
    assert (event.status, "BC" in event.tables("PLAYED")) == ("RUNNING", True)
    event.do("undoCorrection", pairingId=event.pairing("A", "H")["id"])
    assert event.winner == "A"
    assert (
        event.read("standings { rank explanation } rounds { pairings { id status points } }")
        == before
    )


def test_online_nobody_waits_for_the_other_half_of_the_bracket(online):
    event = online("ABCDEFGH", format="KNOCKOUT")
    event.resign("H")
    event.resign("D")
    assert event.tables("PLAYING") == ["BG", "CF", "AE"]


def test_a_leaver_forfeits_their_ties_and_keeps_the_place_that_this_gives(over_the_board):
    event = over_the_board("ABCD", format="KNOCKOUT")
    event.withdraw("A")
    event.score("B 17-0 C")
    assert event.tables("FORFEITED") == ["AD", "AC"]
    event.score("B 17-0 D")
    assert event.column("rank") == [("B", 1), ("D", 2), ("C", 3), ("A", 4)]
    assert event.reinstate("A")["code"] == "WRONG_STATE"
    assert event.winner == "B"


def test_groups_send_their_best_to_finals_in_which_they_meet_other_groups(over_the_board):
    event = over_the_board("ABCDEF", groups=2, finalists=2)
    assert [e["group"] for e in event.read("entrants { group }")["entrants"]] == [1, 2, 2, 1, 1, 2]
    assert (len(event.tables()), bracket(event)) == (6, [])
    event.play_round()
    assert (event.status, event.tables()) == ("RUNNING", ["AC", "BD"])
    event.score("C 17-0 A", "D 17-0 B", "D 17-0 C", "A 17-0 B")
    assert event.column("rank") == [("D", 1), ("C", 2), ("A", 3), ("B", 4), ("E", 5), ("F", 5)]
    assert event.standings["D"]["explanation"] == "Won the final. Place 2 in group 1."


def test_only_a_tie_that_decides_who_goes_on_is_played_off(over_the_board):
    event = over_the_board("ABC", finalists=2)
    event.score("A 17-0 B", "B 17-0 C", "C 17-0 A")
    assert (event.status, len(event.tables())) == ("PLAYOFFS", 3)
    everyone = over_the_board("ABC", finalists=3)
    everyone.score("A 17-0 B", "B 17-0 C", "C 17-0 A")
    assert (everyone.status, everyone.read("playoffs { stage }")) == ("RUNNING", {"playoffs": []})


def test_once_the_finals_have_begun_a_correction_moves_only_whoever_drops_out(over_the_board):
    event = over_the_board("ABCDEF", groups=2, finalists=2)
    event.play_round()
    event.score("A 17-0 C")
    event.score("C 17-5 B", reason="First and second change places")
    assert event.tables("VOID") == []
    event.score("E 17-5 D", reason="Someone else goes on")
    assert (event.tables("VOID"), event.tables(), event.tables("PLAYED")[-1]) == (
        ["BD"],
        ["BE"],
        "AC",
    )


@pytest.mark.parametrize(
    ("settings", "field", "advice"),
    [
        ({"format": "SWISS", "tableSize": 4}, "tableSize", "The nearest is 2."),
        ({"format": "SWISS", "tableSize": 5, "game": "KOD"}, "tableSize", "The nearest is 4."),
        ({"tableSize": 3, "game": "KOD"}, "tableSize", "tables of 2."),
        ({"format": "SWISS", "swissRounds": 6, "maxEntrants": 9}, "swissRounds", "The most is 5."),
        ({"format": "SWISS", "swissRounds": 0}, "swissRounds", "The least is 1."),
        ({"format": "SWISS", "maxEntrants": 1025}, "maxEntrants", "1024"),
        ({"format": "SWISS", "groups": 2, "finalists": 1}, "groups", "round robin"),
        ({"format": "KNOCKOUT", "finalists": 2}, "finalists", "Leave this out."),
        ({"swissRounds": 3}, "swissRounds", "Only a Swiss"),
        ({"groups": 2}, "finalists", "such as 1 or 2."),
        ({"finalists": 1}, "finalists", "is 2."),
    ],
    ids=str,
)
def test_impossible_settings_are_refused_with_the_nearest(site, settings, field, advice):
    input = {"name": "Cup", "game": "FLOTYLLA", **settings}
    error = mutate(site.guest(), "createTournament", input=input)["error"]
    assert (error["field"], advice in error["message"]) == (field, True)


@pytest.mark.parametrize(
    ("settings", "field", "nearest"),
    [
        ({"format": "SWISS", "swissRounds": 4}, "swissRounds", 3),
        ({"finalists": 8}, "finalists", 5),
        ({"groups": 2, "finalists": 3}, "finalists", 2),
        ({"groups": 3, "finalists": 1}, "groups", 2),
    ],
    ids=str,
)
def test_so_is_a_start_that_the_field_is_too_small_for(over_the_board, settings, field, nearest):
    event = over_the_board("ABCDE", start=False, **settings)
    error = event.attempt("startTournament")
    assert (error["field"], error["message"].endswith(f"The most is {nearest}.")) == (field, True)
    assert event.change(**{field: nearest}) is None
    event.do("startTournament")


def test_another_format_starts_from_its_own_defaults(over_the_board):
    event = over_the_board("AB", start=False, groups=2, finalists=2)
    settings = "groups finalists maxEntrants playoffPlaces lateEntry"
    assert event.change(format="SWISS") is None
    assert [*event.read(settings).values()] == [None, 2, 1024, 1, True]
    assert event.change(format="ROUND_ROBIN", finalists=None) is None
    assert [*event.read(settings).values()] == [None, None, 128, None, False]


def test_a_bye_does_not_make_a_leaver_the_winner(over_the_board):
    event = over_the_board("ABC", format="KNOCKOUT")
    event.withdraw_together("ABC")
    assert (event.status, event.winner) == ("CANCELLED", None)


def test_a_correction_that_a_leavers_forfeit_cancels_out_voids_nothing(over_the_board):
    event = over_the_board("ABCD", game="KOD", format="KNOCKOUT", cycles=1)
    event.score("A 2-0 D", "B 2-0 C", "A 2-0 B")
    event.withdraw("D")
    event.score("A 1-1 D", reason="It was drawn")
    assert (event.tables("VOID"), event.winner) == ([], "A")
