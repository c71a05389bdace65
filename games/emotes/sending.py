"""Sends an emote to a match's followers, and says which of them are to get it."""

from collections.abc import Collection
from datetime import datetime, timedelta
from uuid import UUID, uuid4

import msgspec
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation import pubsub
from foundation.rates import Rate
from foundation.refusals import ErrorCode, Id, Refusal
from games import reading
from games.emotes.models import MutedMatch
from games.emotes.phrases import Emote
from games.lobby.models import Block
from games.models import Match
from players.models import Player

EMOTES = Rate("EMOTES", gettext_lazy("emotes from one player"), 10, 60)
#: How long after a match its players may still send them.
AFTER_THE_END = timedelta(minutes=10)


class Sent(msgspec.Struct, frozen=True):
    """An emote, as it travels to the streams."""

    id: UUID
    match_id: UUID
    sender_id: UUID
    seat: int
    emote: Emote
    at: datetime


def send_emote(*, player: Player, match_id: Id, emote: Emote) -> None:
    """The sender is not told who has muted or blocked them."""
    match = reading.get_match(viewer=player, match_id=match_id)
    seat = match.seat_of(player)
    if seat is None:
        message = _("Only the players of a match can send emotes in it.")
        raise Refusal(ErrorCode.FORBIDDEN, message, field="matchId")
    if is_silent(match):
        message = _("This match ended too long ago for emotes.")
        raise Refusal(ErrorCode.WRONG_STATE, message, field="matchId")
    EMOTES.use(player.pk)
    sent = Sent(uuid4(), match.pk, player.pk, seat, emote, timezone.now())
    topics = (pubsub.topic("emotes", match.pk),)
    pubsub.publish(pubsub.Notice(topics, str(sent.id), 1, msgspec.to_builtins(sent)))


def silent_before() -> datetime:
    """A match that ended before this moment takes no more emotes."""
    return timezone.now() - AFTER_THE_END


def is_silent(match: Match) -> bool:
    return match.ended_at is not None and match.ended_at < silent_before()


def spared(sent: Sent, viewer_ids: Collection[UUID]) -> set[UUID]:
    """Those of the viewers whom a mute or a block keeps from it. Its sender always gets it."""
    viewer, sender = OuterRef("pk"), sent.sender_id
    between = Q(player=viewer, blocked=sender) | Q(player=sender, blocked=viewer)
    unwilling = Player.objects.filter(
        Q(mutes_emotes=True)
        | Exists(MutedMatch.objects.filter(player=viewer, match=sent.match_id))
        | Exists(Block.objects.filter(between)),
        pk__in=set(viewer_ids) - {sender},
    )
    return set(unwilling.values_list("pk", flat=True))
