"""Printouts and CSV files, in every format."""

import csv
import re

import pytest

from tests.tournaments.event import mutate

FORMATS = {
    "round robin": {},
    "groups": {"groups": 2, "finalists": 2},
    "swiss and finals": {"format": "SWISS", "swissRounds": 2, "finalists": 2},
    "knock-out": {"format": "KNOCKOUT"},
    "tables of four": {"format": "SWISS", "swissRounds": 2, "game": "KOD", "tableSize": 4},
}


def play(event, rounds=99):
    """The top seed at each table wins, for the game's most points to none."""
    most = 2 if event.read("game")["game"] == "KOD" else 17
    for _round in range(rounds):
        if not (number := event.read("currentRound")["currentRound"]):
            return
        fields = f"rounds(number: {number}) {{ pairings {{ id status entrants {{ seed }} }} }}"
        for pairing in event.read(fields)["rounds"][0]["pairings"]:
            seeds = [entrant["seed"] for entrant in pairing["entrants"]]
            if pairing["status"] == "PENDING":
                points = [most * (seed == min(seeds)) for seed in seeds]
                event.do("recordResult", pairingId=pairing["id"], points=points)


def words(html):
    return " ".join(re.sub("<[^>]+>", " ", html).split())


def pieces(response, pattern):
    return [words(piece) for piece in re.findall(pattern, response.text, re.DOTALL)]


def rows(response):
    return pieces(response, "<tr.*?</tr>")


def diplomas(organiser, query="", **headers):
    return pieces(organiser.get(f"print/diplomas/{query}", **headers), "<article.*?</article>")


def sheet(organiser, table):
    text = organiser.get(f"export/{table}.csv").content.decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines(), strict=True))


@pytest.mark.parametrize("settings", FORMATS.values(), ids=FORMATS)
def test_every_paper_opens_and_keeps_names_as_text_and_the_results_add_up(
    over_the_board, desk, settings
):
    event = over_the_board(["<b>Ala", *"BCDEFG"], **settings)
    organiser = desk(event)
    play(event)
    papers = ["pairings", "table", "by-name/?round=2&", "diplomas"]
    papers += ["bracket"] if event.read("bracket { title }")["bracket"] else []
    papers += [] if settings == FORMATS["knock-out"] else ["crosstable"]
    for paper in papers:
        page = organiser.get(f"print/{paper}/")
        assert not page.redirect_chain
        assert "&lt;b&gt;Ala" in page.text
        assert "<b>Ala" not in page.text
    scored = dict.fromkeys(event.standings, 0)
    for row in sheet(organiser, "results"):
        assert None not in (*row, *row.values())
        if not row["Playoff stage"] and not ("finalists" in settings and row["Knock-out round"]):
            for seat in ("first", "second", "third", "fourth"):
                if name := row.get(f"Moves {seat}"):
                    scored[name] += int(row[f"{seat.title()}'s points"])
    assert scored == {row["Entrant"]: int(row["Points"]) for row in sheet(organiser, "standings")}


def test_a_plain_round_robin_keeps_its_columns(over_the_board, desk):
    organiser = desk(over_the_board("AB"))
    assert ",".join(sheet(organiser, "standings")[0]) == (
        "Place,Entrant,Points,Played,Wins,Sonneborn-Berger,Note"
    )
    assert ",".join(sheet(organiser, "results")[0]) == (
        "Round,Playoff stage,Table,Moves first,Moves second,First's points,Second's points,"
        "Status,Forfeited by"
    )


def test_groups_have_a_crosstable_each_and_are_named_in_the_files(over_the_board, desk):
    event = over_the_board("ABCD", groups=2, finalists=1)
    organiser = desk(event)
    play(event)
    assert rows(organiser.get("print/crosstable/")) == [
        *("Entrant 1 4 Points Place", "1 A 17–0 17 1", "4 D 0–17 0 2"),
        *("Entrant 2 3 Points Place", "2 B 17–0 17 1", "3 C 0–17 0 2"),
    ]
    games = [(row["Group"], row["Knock-out round"]) for row in sheet(organiser, "results")]
    assert games == [("1", ""), ("2", ""), ("", "Final")]
    second = sheet(organiser, "standings")[1]
    assert [second[name] for name in ("Entrant", "Group", "Place in the group")] == ["B", "2", "1"]


def test_a_swiss_crosstable_has_a_column_for_each_round(over_the_board, desk):
    event = over_the_board("ABC", format="SWISS")
    organiser = desk(event)
    event.score("B 17-5 A")
    assert rows(organiser.get("print/crosstable/")) == [
        "Entrant R1 R2 Points Buchholz Place",
        "1 A 2 a 5 rest 17 22 17 1",
        "2 B 1 b 17 3 a · 17 22 2",
        "3 C rest 17 2 b · 17 0 2",
    ]


def test_a_bracket_shows_seeds_byes_scores_playoffs_and_third_place(over_the_board, desk):
    event = over_the_board("ABCDE", format="KNOCKOUT", game="KOD", cycles=1)
    organiser = desk(event)
    event.score("D 1-1 E", "E 2-0 D", "B 2-0 C")
    page = organiser.get("print/bracket/")
    assert pieces(page, '<div class="tie.*?</div>') == [
        *("1 A bye", "4 D 1 1 (0) 5 E 1 (2)", "2 B bye", "3 C bye"),
        *("1 A 5 E", "2 B 2 3 C 0"),
        *("Final 2 B", "Third place 3 C"),
    ]
    assert "Decided by a playoff" in page.text
    assert "has no crosstable" in organiser.get("print/crosstable/").text


def test_a_bracket_of_over_64_is_split_over_pages(over_the_board, desk):
    event = over_the_board([f"N{n}" for n in range(65)], format="KNOCKOUT")
    page = desk(event).get("print/bracket/")
    assert page.text.count('class="bracket rounds-5"') == 4
    semi_finals = pieces(page, '<div class="tie.*?</div>')[-4:-2]
    assert semi_finals == ["part 1 part 2", "part 3 part 4"]


def test_a_paper_that_is_not_ready_says_so(over_the_board, desk):
    organiser = desk(over_the_board("ABCD", start=False, format="SWISS"))
    assert "No bracket" in organiser.get("print/bracket/").text
    assert "has not been drawn" in organiser.get("print/by-name/").text
    assert "once the tournament has its winner" in organiser.get("print/diplomas/").text
    assert organiser.get("print/crosstable/").status_code == 200


def test_find_my_table_follows_the_readers_alphabet(over_the_board, desk):
    polish = ["ala 2", "Ala 10", "Émile", "Ewa", "Luiza", "Łada", "Szymon", "Ścibor", "Zuza", "Żak"]
    organiser = desk(over_the_board(sorted(polish), format="SWISS"))

    def names(language):
        page = organiser.get("print/by-name/", accept_language=language)
        return pieces(page, '<th scope="row">.*?</th>')

    assert names("pl") == polish
    assert names("en")[4:] == ["Łada", "Luiza", "Ścibor", "Szymon", "Żak", "Zuza"]


def test_diplomas_go_to_all_who_share_a_top_place(over_the_board, desk):
    event = over_the_board("ABCDEFG", format="KNOCKOUT")
    organiser = desk(event)
    play(event)
    first, _second, third = diplomas(organiser)
    assert "awarded to A for 1st place in the tournament Club evening Game: Flotylla" in first
    assert "C for 3rd place" in third
    shared = diplomas(organiser, "?places=5", accept_language="pl")[4:]
    assert ["za zajęcie 5. miejsca ex aequo" in each for each in shared] == [True] * 3
    for places in ("0", "x", "²", "9" * 5000):
        assert "must be from 1 to 1024" in organiser.get(f"print/diplomas/?places={places}").text


def test_a_club_has_diplomas_of_its_own(over_the_board, desk):
    event = over_the_board("", start=False, format="KNOCKOUT")
    for name, club in (("Kuba", "5a"), ("Kuba", "<5b>"), ("Ola", "<5b>")):
        mutate(event.organiser, "addNamedEntrant", tournamentId=event.id, name=name, club=club)
    event.do("startTournament")
    organiser = desk(event)
    play(event)
    assert "awarded to Kuba 5a for 1st place" in diplomas(organiser)[0]
    (only,) = diplomas(organiser, "?club=<5B>&places=1")
    assert "Kuba for 1st place among the entrants from &lt;5b&gt;" in only


def test_a_crosstable_too_wide_for_a_page_is_printed_in_blocks(over_the_board, desk):
    page = desk(over_the_board([f"N{n}" for n in range(31)])).get("print/crosstable/")
    headings = [row.split()[1:-2] for row in rows(page) if row.startswith("Entrant")]
    assert headings == [[str(n) for n in block] for block in (range(1, 16), range(16, 32))]
    assert page.text.count('class="self"') == 31
