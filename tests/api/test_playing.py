"""Playing through GraphQL."""

from tests.support.background import run_tasks
from tests.support.client import FLEET, FLEET_CELLS


def test_two_people_play_flotylla_to_the_end(site):
    id, host, guest = site.match()
    watching = site.client().follow(id, after=0)
    host.play(id, FLEET), guest.play(id, FLEET)
    for cell in FLEET_CELLS:
        last = host.play(id, cell)
        guest.play(id, cell)
    assert last["match"]["outcome"] == {"reason": "FLEET_SUNK", "winner": 0}
    assert [seat["points"] for seat in last["match"]["seats"]] == [17, 15]
    assert [move["number"] for update in watching for move in update["moves"]] == [*range(1, 36)]


def test_a_bot_answers(site):
    guest = site.guest()
    id = guest.create("KOD", bots=["EASY"], firstSeat=1)["match"]["id"]
    run_tasks()
    assert guest.match(id)["moveCount"] == 1
    assert (
        guest.query("{ myMatches(myTurn: true) { edges { cursor node { id } } } }")["myMatches"][
            "edges"
        ][0]["node"]["id"]
        == id
    )
