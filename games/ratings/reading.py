"""Reads ratings and leaderboards."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any
from uuid import UUID

from django.db.models import Count, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils.translation import gettext as _

from foundation.refusals import invalid
from games.models import Match
from games.ratings.models import Rating
from games.ratings.skill import Skill
from players.models import Player
from players.spaces import in_space_of

USUAL_SPAN = 3
WIDEST_SPAN = 50


def skills_of(players: Sequence[Player], *, game: str) -> list[Skill]:
    """Whoever has no rating counts as a newcomer."""
    known = {r.player_id: r.skill for r in Rating.objects.filter(player__in=players, game=game)}
    return [known.get(player.pk, Skill()) for player in players]


def ratings_at(matches: Sequence[Match]) -> dict[tuple[UUID | None, str], int]:
    """The ratings of those who sit at these matches, by player and game."""
    accounts = {player.pk for match in matches for player in match.players if player.is_account}
    found = Rating.objects.filter(player__in=accounts) if accounts else ()
    return {(rating.player_id, rating.game): rating.value for rating in found}


def leaderboard(
    *, viewer: Player | None = None, game: str, among: Iterable[UUID] | None = None
) -> QuerySet[Rating]:
    listed = _ratings(game, among).filter(in_space_of(viewer), player__is_active=True)
    return listed.select_related("player").order_by("-value", "id")


def around(*, player: Player, game: str, span: int) -> list[Rating]:
    """The player's place, with up to `span` on each side. Nothing if they have no rating."""
    if not 0 <= span <= WIDEST_SPAN:
        raise invalid("span", _("Give a span from 0 to %(most)d.") % {"most": WIDEST_SPAN})
    board = leaderboard(viewer=player, game=game)
    if (mine := board.filter(player=player).first()) is None:
        return []
    above = board.filter(value__gte=mine.value).exclude(value=mine.value, id__gte=mine.pk)
    below = board.filter(value__lte=mine.value).exclude(value=mine.value, id__lte=mine.pk)
    return [*reversed(list(above.reverse()[:span])), mine, *below[:span]]


def ranks(ratings: Sequence[Rating]) -> dict[Rating, int]:
    """The ranks of any ratings, in one query. Equal ratings share one: 1, 1, 3."""
    boards: defaultdict[tuple[str, int], set[int]] = defaultdict(set)
    for rating in ratings:
        boards[rating.game, rating.space].add(rating.value)
    if not boards:
        return {}
    first, *rest = (
        part for board, values in boards.items() for part in _levels(*board, above=min(values))
    )
    counts: defaultdict[tuple[str, int], Counter[int]] = defaultdict(Counter)
    for game, space, value, count in first.union(*rest, all=True):
        counts[game, space][value] += count
    found = {}
    for board, values in boards.items():
        rank = 1
        for value in sorted(values | counts[board].keys(), reverse=True):
            found[board, value] = rank
            rank += counts[board][value]
    return {rating: found[(rating.game, rating.space), rating.value] for rating in ratings}


def _levels(game: str, space: int, *, above: int) -> list[QuerySet[Any]]:
    """How many have each rating, and how many of them to take away as switched off.

    So the count reads one index alone, where a join would look up every player.
    """
    switched_off = Player.objects.filter(is_active=False, deleted_at=None)
    return [
        rows.filter(space=space, value__gt=above)
        .values_list("game", "space", "value")
        .annotate(count=Count("*") * sign)
        for rows, sign in ((_ratings(game), 1), (_ratings(game, switched_off), -1))
    ]


def _ratings(game: str, players: Iterable[Player | UUID] | None = None) -> QuerySet[Rating]:
    if players is None:
        return Rating.objects.filter(game=game)
    # The cast hides the leaderboard's index, with which SQLite would go through everyone's.
    theirs = Rating.objects.filter(player__in=players)
    return theirs.alias(game_name=Cast("game", TextField())).filter(game_name=game)
