"""Finds what an id names, whatever its kind, with the rules of that kind's own query."""

from typing import Annotated

from strawberry import ID

from api.types.describe import argument
from api.types.lobby import Challenge
from api.types.matches import Match
from api.types.players import Player
from api.types.tournaments import Tournament
from games.lobby.reading import find_challenge
from games.ratings.finding import find_player
from games.reading import find_match
from players.callers import Caller
from tournaments.reading import find_tournament

NodeId = Annotated[ID, argument("The id of a match, player, tournament or challenge.")]


def find_node(caller: Caller, id: ID) -> Match | Player | Tournament | Challenge | None:
    viewer = caller.viewer
    if match := find_match(viewer=viewer, match_id=id):
        return Match.of(match, viewer)
    if player := find_player(viewer=viewer, id=id, field="id"):
        return Player.of(player)
    if tournament := find_tournament(viewer=viewer, tournament_id=id):
        return Tournament.of(tournament, viewer)
    if viewer and (challenge := find_challenge(player=viewer, challenge_id=id)):
        return Challenge.of(challenge)
    return None
