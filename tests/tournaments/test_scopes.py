"""What a token that may only organise sees and does."""

import pytest

from players import tokens
from players.models import Player
from players.tokens import Scope
from tests.support.client import FLEET
from tests.tournaments.event import mutate

MATCH = """match { mySeat view {
    ... on KodView { cards { pattern forbidden } }
    ... on FlotyllaView { boards { rows ships { cells } } }
} }"""
GAMES = (
    f"rounds {{ pairings {{ matchId {MATCH} }} }} crosstable {{ cells {{ games {{ matchId }} }} }}"
)


def script_of(site, client, *scopes):
    return site.client(tokens.issue(player=Player.objects.get(pk=client.id), scopes=scopes))


@pytest.mark.parametrize("is_private", [False, True])
@pytest.mark.parametrize("game", ["KOD", "FLOTYLLA"])
def test_it_sees_its_owners_matches_as_a_spectator_does(site, online, game, is_private):
    event = online("ABC", start=False, game=game, isPrivate=is_private)
    event.do("joinTournament")
    event.do("startTournament")
    if game == "FLOTYLLA":
        event.organiser.play(event.pairing("A", "Organiser")["matchId"], FLEET)
    script, id = script_of(site, event.organiser, Scope.ORGANISE), event.pairing("B", "C")["id"]
    event.do("recordResult", pairingId=id, forfeit="FIRST")
    fields, code = f"{GAMES} myNextGame {{ {MATCH} }}", event.read("inviteCode")["inviteCode"]

    answer = mutate(script, "recordResult", fields, pairingId=id, forfeit="FIRST")["tournament"]
    assert answer == event.read(fields, by=site.client(), code=code)
    own = mutate(event.organiser, "recordResult", fields, pairingId=id, forfeit="FIRST")
    assert own["tournament"]["myNextGame"]["match"]["mySeat"] == 1

    path, body = f"/api/v1/pairings/{id}/result", {"forfeit": "FIRST"}
    over_rest = script.request("PUT", path, json=body).json()
    assert (over_rest["canOrganise"], over_rest["myNextGame"]) == (True, None)


def test_it_is_still_told_what_an_organiser_needs(site, over_the_board):
    event = over_the_board("AB", isPrivate=True)
    event.score("A 17-5 B")
    script, id = script_of(site, event.organiser, Scope.ORGANISE), event.pairings()[0]["id"]
    fields = "canOrganise rounds { pairings { earlierResults { reason } } }"
    answer = mutate(script, "recordResult", fields, pairingId=id, points=[17, 7], reason="Misread")
    assert answer["tournament"] == {
        "canOrganise": True,
        "rounds": [{"pairings": [{"earlierResults": [{"reason": "Misread"}]}]}],
    }


def test_withdrawing_its_owner_from_someone_elses_tournament_needs_play(site, online):
    event = online("ABC")
    script, id = script_of(site, event.people["B"], Scope.ORGANISE), event.entrant_id("B")
    assert event.attempt("withdrawEntrant", by=script, entrantId=id)["code"] == "FORBIDDEN"
    assert script.request("POST", f"/api/v1/entrants/{id}/withdraw", json={}).status_code == 403
    assert event.pairing("B", "C")["status"] == "PLAYING"
    both = script_of(site, event.people["B"], Scope.ORGANISE, Scope.PLAY)
    event.do("withdrawEntrant", by=both, entrantId=id)
    assert event.standings["B"]["rank"] is None
