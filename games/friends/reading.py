"""Reads a player's friends and requests. Nobody else sees them."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q, QuerySet
from django.db.models.functions import Lower

from foundation import presence
from games.friends.models import REQUESTS, Friendship, FriendshipStatus
from games.lobby.models import Block
from games.ratings.models import Rating
from games.ratings.profiles import has_record
from games.ratings.reading import leaderboard
from players.models import Player


def friendships_of(player: Player, *statuses: FriendshipStatus) -> QuerySet[Friendship]:
    """One who is switched off is left out, for as long as that lasts."""
    mine = Friendship.objects.filter(player=player, status__in=statuses, other__is_active=True)
    return mine.select_related("other")


def my_friends(*, player: Player, online: bool | None = None) -> QuerySet[Friendship]:
    """By name."""
    friends = friendships_of(player, FriendshipStatus.FRIENDS)
    if online is not None:
        is_online = Q(other__in=seen_online(list(friends)))
        friends = friends.filter(is_online if online else ~is_online)
    return friends.order_by(Lower("other__name"), "id")


def my_requests(*, player: Player, incoming: bool | None = None) -> QuerySet[Friendship]:
    """Newest first."""
    one_way = FriendshipStatus.RECEIVED if incoming else FriendshipStatus.SENT
    statuses = REQUESTS if incoming is None else [one_way]
    return friendships_of(player, *statuses).order_by("-id")


def seen_online(friendships: Sequence[Friendship]) -> set[UUID]:
    """The other players who are friends, are online, and do not hide it."""
    friends = [each.other_id for each in friendships if each.status == FriendshipStatus.FRIENDS]
    shown = Player.objects.filter(pk__in=presence.online(friends), hides_online=False)
    return set(shown.values_list("pk", flat=True))


def statuses(
    players: Sequence[Player], *, viewer: Player | None
) -> dict[UUID, FriendshipStatus | None]:
    """How the viewer stands with each, in one query. None where they could not be friends."""
    others = others_among(players, viewer)
    rows = Friendship.objects.filter(player=viewer, other__in=others)
    found = dict(rows.values_list("other", "status"))
    return {player.pk: None for player in players} | {
        id: FriendshipStatus(found.get(id, FriendshipStatus.NONE)) for id in others
    }


def are_blocked(players: Sequence[Player], *, viewer: Player | None) -> dict[UUID, bool]:
    """Whether the viewer has blocked each, in one query."""
    blocks = Block.objects.filter(player=viewer, blocked__in=others_among(players, viewer))
    blocked = set(blocks.values_list("blocked", flat=True))
    return {player.pk: player.pk in blocked for player in players}


def others_among(players: Sequence[Player], viewer: Player | None) -> list[UUID]:
    """Those with whom the viewer can have a friendship or a score."""
    if viewer is None or not viewer.is_active or viewer.is_app_server:
        return []
    return [player.pk for player in players if player != viewer and has_record(player)]


def friends_leaderboard(*, player: Player, game: str) -> QuerySet[Rating]:
    """The player is on it too."""
    friends = friendships_of(player, FriendshipStatus.FRIENDS).values_list("other", flat=True)
    return leaderboard(viewer=player, game=game, among=[player.pk, *friends])
