"""Reads the lobby for a viewer. Another player's challenge or seek is one that does not exist."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Id, Refusal, read_id
from games.lobby.models import PENDING, Block, Challenge, Seek
from games.models import MatchQuerySet, MatchStatus, Seat
from games.reading import public_matches
from players.models import Player


def open_matches(*, viewer: Player | None, game: str | None = None) -> MatchQuerySet:
    """Public matches with a free seat."""
    public = public_matches(viewer=viewer, status=MatchStatus.OPEN, game=game)
    return without_blocked(public, viewer)


def without_blocked(matches: MatchQuerySet, viewer: Player | None) -> MatchQuerySet:
    """Leave out the open matches that a block keeps the viewer from joining."""
    if viewer is None:
        return matches
    blocked = Block.objects.filter(player=viewer).values("blocked")
    blocking = Block.objects.filter(blocked=viewer).values("player")
    seats = Seat.objects.filter(match=OuterRef("pk"))
    # With an OR in place of the union, PostgreSQL would read every seat there is.
    has_block = Exists(seats.filter(player__in=blocked.union(blocking)))
    is_barred = has_block & ~Exists(seats.filter(player=viewer))
    return matches.exclude(is_barred, status=MatchStatus.OPEN)


def challenges_of(player: Player) -> QuerySet[Challenge]:
    mine = Challenge.objects.filter(Q(challenger=player) | Q(opponent=player))
    return mine.select_related("challenger", "opponent").order_by("-created_at", "-id")


def my_challenges(*, player: Player, incoming: bool | None = None) -> QuerySet[Challenge]:
    """The pending ones, newest first."""
    pending = challenges_of(player).filter(status=PENDING)
    if incoming is None:
        return pending
    return pending.filter(opponent=player) if incoming else pending.filter(challenger=player)


def find_challenge(*, player: Player, challenge_id: Id) -> Challenge | None:
    return challenges_of(player).filter(pk=read_id(challenge_id)).first()


def no_such_challenge() -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, _("There is no such challenge."), field="challengeId")


def my_seeks(*, player: Player) -> QuerySet[Seek]:
    """The pending ones: at most one for each game."""
    return Seek.objects.filter(player=player, status=PENDING).order_by("created_at", "id")


def find_seek(*, player: Player, seek_id: Id) -> Seek | None:
    return Seek.objects.filter(player=player, pk=read_id(seek_id)).first()


def no_such_seek() -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, _("There is no such seek."), field="seekId")


def my_blocks(*, player: Player) -> QuerySet[Block]:
    """Newest first."""
    return Block.objects.filter(player=player).select_related("blocked").order_by("-id")


def kept_apart(players: Collection[UUID]) -> set[frozenset[UUID]]:
    """The pairs among these players of whom one has blocked the other."""
    blocks = Block.objects.filter(player__in=players, blocked__in=players)
    return set(map(frozenset, blocks.values_list("player", "blocked")))
