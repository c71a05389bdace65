"""Reads matches for a viewer. One that they may not see is the same as one that does not exist."""

from collections import defaultdict
from collections.abc import Collection
from uuid import UUID

from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Id, Refusal, read_id
from foundation.statements import Lookup
from games import set_aside
from games.models import Match, MatchQuerySet, MatchStatus, Move, Seat
from games.models.match import SEATS_WITH_PLAYERS
from games.registry import GAMES
from players.callers import Caller
from players.models import Player
from players.services.app_players import made_by_server
from players.spaces import in_space_of

seats_of = Lookup(SEATS_WITH_PLAYERS, "match")
_by_id = Lookup(Match.objects.all(), "id")


def load_match(match_id: Id) -> Match | None:
    """A match with its seats, for the server's own use."""
    for match in _by_id(read_id(match_id)):
        match.seating = seats_of(match.pk)
        return match
    return None


def find_match(*, viewer: Player | None, match_id: Id) -> Match | None:
    match = load_match(match_id)
    if match is None or not match.is_visible_to(viewer):
        return None
    if not set_aside.is_readable(match):
        raise set_aside.refusal()
    return match


def get_match(*, viewer: Player | None, match_id: Id) -> Match:
    match = find_match(viewer=viewer, match_id=match_id)
    if match is None:
        raise no_such_match()
    return match


def no_such_match() -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, _("There is no such match."), field="matchId")


def my_matches(
    *,
    player: Player,
    my_turn: bool | None = None,
    status: MatchStatus | None = None,
    game: str | None = None,
    by_urgency: bool = False,
) -> MatchQuerySet:
    mine = Match.objects.played_by(player, on_turn=my_turn)
    mine = _listed(mine.narrowed_to(status) if status else mine, game)
    return mine.most_urgent_first() if by_urgency else mine


def my_turn_count(*, player: Player) -> int:
    return my_matches(player=player, my_turn=True).count()


def public_matches(
    *, viewer: Player | None = None, status: MatchStatus | None = None, game: str | None = None
) -> MatchQuerySet:
    public = Match.objects.filter(in_space_of(viewer), is_private=False)
    return _listed(public.filter(status=status) if status else public, game)


def app_matches(
    *,
    caller: Caller,
    player_id: Id | None = None,
    status: MatchStatus | None = None,
    game: str | None = None,
) -> MatchQuerySet:
    """Those with a player that the app made, private ones too."""
    if player_id is not None:
        return my_matches(player=made_by_server(caller, player_id), status=status, game=game)
    seats = Seat.objects.filter(player__made_by=caller.app_server().made_by_id or 0)
    theirs = Match.objects.filter(pk__in=seats.values("match"))
    return _listed(theirs.filter(status=status) if status else theirs, game)


def _listed(matches: MatchQuerySet, game: str | None) -> MatchQuerySet:
    matches = matches.in_service().filter(game__in=list(GAMES))
    return (matches.filter(game=game) if game else matches).with_seats().newest_first()


def moves_of(matches: Collection[Match], *, after: int = 0) -> dict[UUID, list[Move]]:
    """Each match's moves in one query, up to the last that this copy of the match knows of."""
    counts = {match.pk: match.move_count for match in matches if match.move_count > after}
    moves: dict[UUID, list[Move]] = defaultdict(list)
    for move in Move.objects.filter(match__in=counts, number__gt=after):
        if move.number <= counts[move.match_id]:
            moves[move.match_id].append(move)
    return moves


def last_moves(matches: Collection[Match]) -> dict[UUID, Move]:
    """In one query, the last move that each of these copies knows of."""
    keys = [(match.pk, match.move_count) for match in matches if match.move_count]
    return {move.match_id: move for move in Move.objects.filter(pk__in=keys)}


def history_of(match: Match) -> list[tuple[int, str]]:
    """The seat and notation of each move, secret ones included."""
    return [(move.seat, move.notation) for move in moves_of([match])[match.pk]]
