"""Every change to a challenge, a seek or a block."""

from games.lobby.services.blocks import block_player, unblock_player
from games.lobby.services.challenges import (
    accept_challenge,
    cancel_challenge,
    create_challenge,
    decline_challenge,
)
from games.lobby.services.seeks import cancel_seek, create_seek

__all__ = [
    "accept_challenge",
    "block_player",
    "cancel_challenge",
    "cancel_seek",
    "create_challenge",
    "create_seek",
    "decline_challenge",
    "unblock_player",
]
