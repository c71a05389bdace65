"""Asking to be friends, accepting, and ending it. Doing any of them twice is harmless."""

from contextlib import suppress
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation import steps
from foundation.rates import Quota, Rate
from foundation.refusals import ErrorCode, Id, Refusal, invalid, read_id, wrong_state
from games.clocks import DAY
from games.friends import reading, signals
from games.friends.models import REQUESTS, Friendship, FriendshipStatus
from games.lobby.reading import kept_apart, my_blocks
from games.ratings.finding import get_player, no_such_player
from players import tokens
from players.models import Player

REQUEST_LIFETIME = timedelta(days=30)

FRIENDS = Quota("FRIENDS", gettext_lazy("friends of one player"), 500)
SENT_FRIEND_REQUESTS = Quota(
    "SENT_FRIEND_REQUESTS", gettext_lazy("unanswered friend requests from one player"), 100
)
RECEIVED_FRIEND_REQUESTS = Quota(
    "RECEIVED_FRIEND_REQUESTS", gettext_lazy("unanswered friend requests to one player"), 500
)
NEW_FRIEND_REQUESTS = Rate(
    "NEW_FRIEND_REQUESTS", gettext_lazy("new friend requests from one player"), 100, 3600
)
REPEATED_FRIEND_REQUESTS = Rate(
    "REPEATED_FRIEND_REQUESTS", gettext_lazy("friend requests to the same player"), 3, 7 * DAY
)


@transaction.atomic
def request_friendship(*, player: Player, player_id: Id) -> Friendship:
    """Gives the player's side. If the other has asked already, this accepts."""
    other = _lock_with(player, player_id)
    if _has_asked(other, player):
        return _accept(player, other)
    is_kept_apart = kept_apart([player.pk, other.pk])
    mine = _side(player, other).exclude(status=FriendshipStatus.RECEIVED).first()
    if mine and (is_kept_apart or _side(other, player).exists()):  # or a block kept it back
        return mine
    if my_blocks(player=player).filter(blocked=other).exists():
        raise wrong_state(_("You have blocked this player. Unblock them first."))
    _check_room(player)
    SENT_FRIEND_REQUESTS.check(reading.my_requests(player=player, incoming=False).count)
    _check_theirs(
        RECEIVED_FRIEND_REQUESTS,
        reading.my_requests(player=other, incoming=True),
        _("This player has too many unanswered friend requests. They can send you one instead."),
    )
    NEW_FRIEND_REQUESTS.use(player.pk)
    REPEATED_FRIEND_REQUESTS.use(f"{player.pk} {other.pk}")

    mine = _set(player, other, FriendshipStatus.SENT)
    if not is_kept_apart:
        _set(other, player, FriendshipStatus.RECEIVED)
        signals.friendship_requested.send(Friendship, by=player, to=other)
    return mine


@transaction.atomic
def accept_friendship(*, player: Player, player_id: Id) -> Friendship:
    other = _lock_with(player, player_id)
    if mine := _side(player, other).filter(status=FriendshipStatus.FRIENDS).first():
        return mine
    if not _has_asked(other, player):
        raise wrong_state(_("This player is not asking to be your friend. Send them a request."))
    return _accept(player, other)


def end_friendship(*, player: Player, player_id: Id) -> Player:
    """Also declines a request, or takes one back. Gives the other player."""
    mine = Friendship.objects.filter(player=player, other=read_id(player_id)).first()
    other = mine.other if mine else get_player(viewer=player, id=player_id, field="playerId")
    part(player, other)
    return other


@transaction.atomic
def part(player: Player, other: Player) -> None:
    _lock(player, other)
    if (_side(player, other) | _side(other, player)).delete()[0]:
        signals.friendship_ended.send(Friendship, by=player, to=other)


def take_back_requests(*, player: Player) -> None:
    for request in reading.my_requests(player=player, incoming=False):
        with transaction.atomic():
            _lock(player, request.other)
            if _side(player, request.other).filter(status=FriendshipStatus.SENT).exists():
                part(player, request.other)


def hand_over_friends(*, guest: Player, into: Player) -> None:
    """The oldest are kept, as far as there is room."""
    theirs = reading.friendships_of(guest, FriendshipStatus.FRIENDS).exclude(other=into)
    with suppress(Refusal):
        for friendship in theirs.order_by("since"):
            _hand_over(friendship, into)


def forget(*, player: Player) -> None:
    steps.delete(Friendship.objects.filter(Q(player=player) | Q(other=player)))


def forget_old_requests() -> None:
    long_ago = timezone.now() - REQUEST_LIFETIME
    steps.delete(Friendship.objects.filter(status__in=REQUESTS, since__lt=long_ago))


def _accept(player: Player, other: Player) -> Friendship:
    _check_room(player)
    _check_theirs(
        FRIENDS,
        reading.my_friends(player=other),
        _("This player has no room for another friend."),
    )
    _set(other, player, FriendshipStatus.FRIENDS)
    mine = _set(player, other, FriendshipStatus.FRIENDS)
    signals.friendship_accepted.send(Friendship, by=player, to=other)
    return mine


@transaction.atomic
def _hand_over(friendship: Friendship, into: Player) -> None:
    guest, friend = friendship.player, friendship.other
    _lock(into, friend)
    is_known = _side(into, friend).filter(status=FriendshipStatus.FRIENDS).exists()
    if is_known or kept_apart([into.pk, friend.pk]) or not _side(guest, friend).exists():
        return
    _check_room(into)
    part(into, friend)  # a request between them needs no answer now
    _side(guest, friend).update(player=into)
    _side(friend, guest).update(other=into)


def _has_asked(sender: Player, recipient: Player) -> bool:
    """A blocked player's request is never answered."""
    is_sent = _side(sender, recipient).filter(status=FriendshipStatus.SENT).exists()
    return is_sent and not kept_apart([sender.pk, recipient.pk])


def _check_room(player: Player) -> None:
    FRIENDS.check(reading.my_friends(player=player).count)


def _check_theirs(quota: Quota, rows: QuerySet[Friendship], message: str) -> None:
    """A quota's own words would tell the caller to make room, which only the other player can."""
    try:
        quota.check(rows.count)
    except Refusal:
        raise Refusal(ErrorCode.RATE_LIMITED, message, field="playerId", rule=quota.name) from None


def _side(player: Player, other: Player) -> QuerySet[Friendship]:
    return Friendship.objects.filter(player=player, other=other)


def _set(player: Player, other: Player, status: FriendshipStatus) -> Friendship:
    changed = {"status": status, "since": timezone.now()}
    return Friendship.objects.update_or_create(player=player, other=other, defaults=changed)[0]


def _lock_with(player: Player, player_id: Id) -> Player:
    """Gives the other player. Either of the two may have left while this waited for the locks."""
    other = get_player(viewer=player, id=player_id, field="playerId")
    if other == player or other.bot_level:
        raise invalid("playerId", _("You cannot befriend yourself or one of the server's bots."))
    is_active = {each: each.is_active for each in _lock(player, other)}
    if not is_active.get(player):
        raise tokens.bad_token()
    if not is_active.get(other):
        raise no_such_player("playerId")
    return other


def _lock(*players: Player) -> list[Player]:
    """Every change between two players holds both, so crossing requests take turns."""
    rows = Player.objects.filter(pk__in=[each.pk for each in players]).order_by("pk")
    return list(rows.select_for_update(no_key=True).only("is_active"))
