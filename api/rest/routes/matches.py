"""Creating, reading and playing matches."""

from typing import Annotated

from api.rest.access import Anyone, Playing, Reader
from api.rest.paging import After, First, Ordering, Page, narrowed, page
from api.rest.routing import Routes
from api.types.arguments import ByUrgency, InStatus, MatchId, MoveNumber, MyTurn, OfGame
from api.types.describe import argument, field, in_rest, output
from api.types.filters import MatchFilter
from api.types.games import GameInfo, all_games
from api.types.hints import Hint
from api.types.matches import Match
from api.types.moves import Move, MoveInput
from api.types.terms import MatchInput
from api.types.updates import MatchUpdate
from games import reading, services
from games.lobby.reading import without_blocked
from games.registry import FIRST_GAME
from games.updates import Update

routes = Routes("Matches", "Creating, reading and playing matches.")


@in_rest("match move")
@output
class Played:
    """The answer to a move."""

    match: Match = field("The match as it is now.")
    move: Move = field("The move that was played.")


@in_rest("count")
@output
class TurnCount:
    """The number for a badge."""

    count: int = field("How many matches wait for the viewer's move.")


@routes.get("/games")
def games(caller: Anyone) -> list[GameInfo]:
    """List the games, with their pieces, decks and house rules."""
    return all_games()


@routes.post(
    "/matches",
    status=201,
    location="/matches/{id}",
    example={"game": FIRST_GAME.name, "bots": ["EASY"]},
)
def create_match(player: Playing, input: MatchInput, key: str | None = None) -> Match:
    """Create a match and take seat 0. If bots fill the other seats, it starts at once."""
    created = services.create_match(
        player=player,
        terms=input.terms(),
        seats=input.seats,
        bots=input.bots,
        first_seat=input.first_seat,
        is_private=input.is_private,
        may_be_rated=input.is_rated,
        seed=input.seed,
        key=key,
    )
    return Match.of(created, player)


@routes.get("/matches")
def matches(
    caller: Anyone,
    filters: MatchFilter,
    status: InStatus = None,
    game: OfGame = None,
    first: First = None,
    after: After = None,
    ordering: Ordering = None,
) -> Page[Match]:
    """List public matches, newest first."""
    public = reading.public_matches(viewer=caller.viewer, status=status, game=game)
    public = without_blocked(public, caller.viewer)
    return page(narrowed(public, filters, ordering), Match.listed, caller.viewer, first, after)


@routes.get("/me/matches")
def my_matches(
    player: Reader,
    filters: MatchFilter,
    my_turn: MyTurn = None,
    status: InStatus = None,
    game: OfGame = None,
    first: First = None,
    after: After = None,
    ordering: Ordering = None,
    by_urgency: ByUrgency = False,
) -> Page[Match]:
    """List the viewer's matches, newest first."""
    mine = reading.my_matches(
        player=player, my_turn=my_turn, status=status, game=game, by_urgency=by_urgency
    )
    return page(narrowed(mine, filters, ordering), Match.listed, player, first, after)


@routes.get("/me/turn-count")
def my_turn_count(player: Reader) -> TurnCount:
    """Count the matches that wait for the viewer's move."""
    return TurnCount(count=reading.my_turn_count(player=player))


@routes.get("/matches/{matchId}")
def match(caller: Anyone, match_id: MatchId) -> Match:
    """Read a match, as the viewer may see it."""
    return Match.of(reading.get_match(viewer=caller.viewer, match_id=match_id), caller.viewer)


@routes.get("/matches/{matchId}/moves")
def match_moves(
    caller: Anyone,
    match_id: MatchId,
    after_move: Annotated[int, argument("Leave out moves up to this number.")] = 0,
) -> MatchUpdate:
    """Read a match with its moves, oldest first. This is the one to poll."""
    found = reading.get_match(viewer=caller.viewer, match_id=match_id)
    moves = reading.moves_of([found], after=max(0, after_move))[found.pk]
    return MatchUpdate(update=Update(found, moves), viewer=caller.viewer)


# The example is a legal first move in the match that the example of `create_match` makes.
@routes.post("/matches/{matchId}/moves", status=201, example={"notation": "fleet random"})
def play(
    player: Playing,
    match_id: MatchId,
    input: MoveInput,
    move_number: MoveNumber = None,
    key: str | None = None,
) -> Played:
    """Play a move, in notation or in parts. It is stored before it is answered or announced."""
    move = input.notation or input
    played = services.play(
        player=player, match_id=match_id, move=move, key=key, move_number=move_number
    )
    match = Match.of(played.match, player)
    return Played(match=match, move=match.show([played.move])[0])


@routes.post("/matches/{matchId}/hints")
def ask_for_hint(player: Playing, match_id: MatchId) -> Hint:
    """Ask what to play, in a match that `offersHints`. It then counts in no statistics."""
    return Hint.of(services.ask_for_hint(player=player, match_id=match_id), player)
