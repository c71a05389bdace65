"""Emotes, and a player's settings of presence."""

from collections.abc import Hashable
from datetime import datetime
from typing import Annotated, Self
from uuid import UUID

from django.utils.translation import get_language
from strawberry import ID, Private

from api.types.describe import argument, enum, field, in_rest, output, resolver
from games.emotes import muting
from games.emotes.phrases import SYMBOLS, Emote
from games.emotes.sending import Sent
from players.models import Player

enum(
    Emote,
    "Something to say in a match. More may be added, so show `symbol` and `text`.",
    HELLO="A greeting.",
    GOOD_LUCK="A wish at the start.",
    NICE_MOVE="Praise for a move.",
    OOPS="After one's own mistake.",
    THINKING="The next move will take a while.",
    THANKS="An answer to a wish or to praise.",
    GOOD_GAME="Thanks at the end.",
)

WhichEmote = Annotated[Emote, argument("What to say.")]
HidesOnline = Annotated[
    bool | None, argument("Keep friends from seeing that one is online. Unchanged if left out.")
]
MutesEmotes = Annotated[
    bool | None, argument("Get nobody else's emotes, in any match. Unchanged if left out.")
]

_SYMBOL = "An emoji."
_TEXT = "Its words, in the reader's language."


@in_rest("emote symbol text")
@output
class EmoteInfo:
    """An emote that can be sent."""

    emote: Emote = field("Its name, for `sendEmote`.")
    symbol: str = field(_SYMBOL)
    text: str = field(_TEXT)

    @classmethod
    def all(cls) -> list[Self]:
        return [cls(emote=emote, symbol=SYMBOLS[emote], text=str(emote.label)) for emote in Emote]


@in_rest("seat emote symbol text sentAt")
@output
class SentEmote:
    """An emote that a player has just sent."""

    seat: int = field("The sender's seat.")
    emote: Emote = field("Which one.")
    symbol: str = field(_SYMBOL)
    text: str = field(_TEXT)
    sent_at: datetime = field("When the server took it.")
    id: Private[UUID]

    @classmethod
    def of(cls, sent: Sent) -> Self:
        return cls(
            seat=sent.seat,
            emote=sent.emote,
            symbol=SYMBOLS[sent.emote],
            text=str(sent.emote.label),
            sent_at=sent.at,
            id=sent.id,
        )

    @property
    def audience(self) -> Hashable:
        """One rendering serves all who read it in one language."""
        return self.id, get_language()


@in_rest("hidesOnline mutesEmotes mutedMatchIds")
@output
class PresenceSettings:
    """What the viewer shows of their presence, and which emotes they get."""

    hides_online: bool = field(
        "Friends are not told that the viewer is online. `Seat.isConnected` is not affected."
    )
    mutes_emotes: bool = field("The viewer gets nobody else's emotes, in any match.")
    player: Private[Player]

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls(
            hides_online=player.hides_online, mutes_emotes=player.mutes_emotes, player=player
        )

    @resolver
    def muted_match_ids(self) -> list[ID]:
        """The matches that the viewer has muted, for as long as they take emotes."""
        return [ID(str(id)) for id in muting.muted_match_ids(player=self.player)]
