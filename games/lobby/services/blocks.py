"""Blocking a player's challenges, and being matched with them."""

from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation.rates import Quota
from foundation.refusals import Id, Refusal, invalid, read_id
from games.lobby import reading
from games.lobby.models import Block, Challenge, ChallengeStatus
from games.lobby.services.proposals import locked
from games.lobby.signals import player_blocked
from games.ratings.finding import get_player
from players.models import Player

BLOCKS = Quota("BLOCKS", gettext_lazy("blocks by one player"), 1_000)


@transaction.atomic
def block_player(*, player: Player, player_id: Id) -> Player:
    """Ends the challenges between the two, and gives the blocked one. Twice is harmless."""
    other = get_player(viewer=player, id=player_id, field="playerId")
    if other == player or other.bot_level:
        raise invalid("playerId", _("You cannot block yourself or one of the server's bots."))
    BLOCKS.check(reading.my_blocks(player=player).exclude(blocked=other).count)
    _block(player, other)
    return other


def hand_over_blocks(*, guest: Player, into: Player) -> None:
    """Those against the guest too, or merging would be a way round them."""
    for block in Block.objects.filter(blocked=guest).exclude(player=into).select_related("player"):
        _block(block.player, into)
    with suppress(Refusal):  # the latest are kept, as far as there is room
        for block in reading.my_blocks(player=guest).exclude(blocked=into):
            BLOCKS.check(reading.my_blocks(player=into).count)
            _block(into, block.blocked)


@transaction.atomic
def _block(player: Player, other: Player) -> None:
    Block.objects.get_or_create(player=player, blocked=other)
    both = [player, other]
    between = Challenge.objects.filter(challenger__in=both, opponent__in=both)
    for challenge in locked(between.filter(status=ChallengeStatus.PENDING)):
        is_mine = challenge.challenger_id == player.pk
        challenge.settle(ChallengeStatus.CANCELLED if is_mine else ChallengeStatus.DECLINED)
    player_blocked.send(Block, player=player, blocked=other)


def unblock_player(*, player: Player, player_id: Id) -> Player:
    """Gives the other player. Lifting a block that is not there is harmless."""
    block = reading.my_blocks(player=player).filter(blocked=read_id(player_id)).first()
    if block is None:
        return get_player(viewer=player, id=player_id, field="playerId")
    block.delete()
    return block.blocked
