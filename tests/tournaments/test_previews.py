"""Asking what a change would do."""

import pytest
from django.apps import apps

from api.webhooks.models import Delivery
from foundation import pubsub
from tests.api.rest.calls import call, post, problem
from tests.api.webhooks.conftest import new_receiver, receiver  # noqa: F401
from tests.support.background import take_tasks
from tests.tournaments.event import STANDING

TYPES = "tournamentId: ID!, input: ProposedChange!"


def ask(event, by=None, **change):
    fields = f"preview {{ effects standings {{ {STANDING} }} }}"
    client = by or event.organiser
    return client.call("previewChange", fields, TYPES, tournamentId=event.id, input=change)


def effects(event, **change):
    payload = ask(event, **change)
    assert payload["error"] is None
    return payload["preview"]["effects"]


def stored():
    models = (each for each in apps.get_models() if each._meta.app_label != "players")
    return {model: list(model._base_manager.order_by("pk").values()) for model in models}


def test_the_standings_are_those_that_each_change_then_gives(over_the_board):
    event = over_the_board("ABCD")
    event.score("A 17-2 B", "C 17-5 D", "A 17-3 C")
    game = event.pairing("A", "B")
    a, b = event.entrant_id("A"), event.entrant_id("B")
    result = {"pairingId": game["id"], "points": game["points"][::-1]}
    for mutation, asked, arguments in [
        ("recordResult", result, {**result, "reason": "Swapped"}),
        ("undoCorrection", game["id"], {"pairingId": game["id"]}),
        ("clearResult", game["id"], {"pairingId": game["id"], "reason": "Too soon"}),
        ("withdrawEntrants", [a, b], {"entrantIds": [a, b]}),
        ("reinstateEntrant", a, {"entrantId": a}),
    ]:
        before = event.standings
        preview = ask(event, **{mutation: asked})["preview"]
        assert preview["effects"]
        assert event.standings == before
        event.do(mutation, **arguments)
        assert preview["standings"] == list(event.standings.values()) != list(before.values())


@pytest.mark.parametrize("format", ["ROUND_ROBIN", "SWISS", "KNOCKOUT"])
def test_nothing_is_stored_published_queued_or_sent(online, receiver, monkeypatch, format):  # noqa: F811
    event = online("ABC", bots=1, format=format)
    event.people["A"].sign_up("A")
    receiver.register(event.people["A"])
    everyone = [event.entrant_id(name) for name in "ABC"]
    forfeit = {"pairingId": event.pairings()[0]["id"], "forfeit": "BOTH"}
    take_tasks()
    before, notices = stored(), []
    monkeypatch.setattr(pubsub, "send", notices.append)

    assert "This match ends at once" in " ".join(effects(event, recordResult=forfeit))
    assert "at the same moment" in " ".join(effects(event, withdrawEntrants=everyone))
    assert " ".join(effects(event, reopenEntries=True)).count("This match is called off") == 2
    assert (stored(), notices, take_tasks()) == (before, [], [])

    event.do("withdrawEntrants", entrantIds=everyone)
    assert notices
    assert Delivery.objects.exists()


def test_it_says_what_a_correction_does_to_a_bracket(over_the_board):
    event = over_the_board("ABCD", format="KNOCKOUT")
    event.score("A 17-2 D", "B 17-2 C", "A 17-2 B")
    game = event.pairing("A", "D")
    said = effects(event, recordResult={"pairingId": game["id"], "points": game["points"][::-1]})
    assert {"Final: this tie becomes void: A, B.", "Semi-final: D wins."} <= set(said)
    event.score("D 17-2 A", reason="Swapped")
    said = effects(event, undoCorrection=game["id"])
    assert "Final: this tie comes back, with its results: A, B." in said


def test_it_says_what_becomes_of_a_swiss_round_that_has_not_begun(over_the_board):
    event = over_the_board("ABCD", format="SWISS")
    event.score("A 17-2 C", "B 17-3 D")
    game = event.pairing("A", "C")
    said = effects(event, recordResult={"pairingId": game["id"], "points": [2, 17]})
    assert "Round 2 stays as it is. Until it begins, you can draw it again." in said
    assert "Round 2 has not begun, and is taken back." in effects(event, clearResult=game["id"])


def test_it_is_refused_as_the_change_would_be_and_to_anyone_else(site, over_the_board):
    event, other = over_the_board("ABC"), over_the_board("AB")
    event.score("A 17-2 B")
    assert ask(event, reopenEntries=True)["error"] == event.attempt("reopenEntries")
    assert ask(event, reopenEntries=False)["error"]["code"] == "INVALID_INPUT"
    assert ask(event, withdrawEntrants=[])["error"]["code"] == "INVALID_INPUT"
    assert ask(event, by=site.guest(), reopenEntries=True)["error"]["code"] == "FORBIDDEN"
    for change in (
        {"clearResult": other.pairings()[0]["id"]},
        {"undoCorrection": ""},
        {"reinstateEntrant": other.entrant_id("A")},
        {"withdrawEntrants": [event.entrant_id("A"), other.entrant_id("A")]},
    ):
        assert ask(event, **change)["error"]["code"] == "NOT_FOUND"


def test_rest_answers_alike_and_in_polish(over_the_board):
    event = over_the_board("ABC")
    path, change = f"/tournaments/{event.id}/preview", {"withdrawEntrants": [event.entrant_id("A")]}
    answer = post(event.organiser, path, **change)
    assert answer["effects"] == effects(event, **change)
    assert [row["rank"] for row in answer["standings"]] == [1, 1, None]
    polish = call(event.organiser, "POST", path, change, headers={"Accept-Language": "pl"})
    assert "miejsce 1 → –" in polish.json()["effects"][-1]
    both = call(event.organiser, "POST", path, {**change, "reopenEntries": True})
    assert problem(both)[1] == "INVALID_INPUT"
