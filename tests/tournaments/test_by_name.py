"""A round's entrants by name, through the API."""

from tests.api.rest.calls import call, problem


def test_a_round_lists_everyone_with_their_table_in_the_readers_alphabet(site, over_the_board):
    event = over_the_board(["Żaneta", "Łucja", "Zyta", "Lwia"], format="SWISS", start=False)
    event.organiser.call(
        "excuseEntrant",
        "",
        "entrantId: ID!, round: Int!",
        entrantId=event.entrant_id("Zyta"),
        round=1,
    )
    event.do("startTournament")
    fields = "entrant { name } table seat opponents { name } isResting isExcused"
    lines = event.read(f"rounds {{ byName {{ {fields} }} }}")["rounds"][0]["byName"]
    assert [list(line.values()) for line in lines] == [
        [{"name": "Łucja"}, 1, 1, [{"name": "Żaneta"}], False, False],
        [{"name": "Lwia"}, None, None, [], True, False],
        [{"name": "Żaneta"}, 1, 0, [{"name": "Łucja"}], False, False],
        [{"name": "Zyta"}, None, None, [], False, True],
    ]
    rounds = f"/tournaments/{event.id}/rounds"
    polish = call(site.client(), "GET", f"{rounds}/1/by-name", headers={"Accept-Language": "pl"})
    assert [line["entrant"]["name"] for line in polish.json()] == [
        "Lwia",
        "Łucja",
        "Zyta",
        "Żaneta",
    ]
    assert problem(call(site.client(), "GET", f"{rounds}/2/by-name"))[:2] == (404, "NOT_FOUND")


def test_whoever_has_lost_their_opponent_is_listed_with_no_table(over_the_board):
    event = over_the_board("ABCD")
    event.withdraw("D")
    lines = event.read("rounds { byName { entrant { name } table } }")["rounds"][0]["byName"]
    assert {line["entrant"]["name"]: line["table"] for line in lines} == {"A": None, "B": 2, "C": 2}
