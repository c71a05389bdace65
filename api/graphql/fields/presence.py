"""Emotes, and whether others see that a player is online."""

from collections.abc import AsyncGenerator
from contextlib import aclosing

from api.graphql.context import Info
from api.graphql.fields.accounts import DonePayload
from api.graphql.payloads import Payload, mutation, subscription
from api.streams.emotes import follow_emotes
from api.types.arguments import MatchId
from api.types.describe import field, output, resolver
from api.types.presence import (
    EmoteInfo,
    HidesOnline,
    MutesEmotes,
    PresenceSettings,
    SentEmote,
    WhichEmote,
)
from games.emotes import muting, sending
from players.services import presence_settings
from players.tokens import Scope


@output
class PresenceSettingsPayload(Payload):
    """The answer to changing the settings of presence, or muting a match."""

    settings: PresenceSettings | None = field("As they are now.", default=None)


@output
class Query:
    @resolver
    def emotes(self) -> list[EmoteInfo]:
        """All that can be said in a match, in the order in which to offer it."""
        return EmoteInfo.all()

    @resolver
    def my_presence_settings(self, info: Info) -> PresenceSettings:
        """What the viewer hides and mutes."""
        return PresenceSettings.of(info.context.actor(Scope.READ))


@output
class Mutation:
    @mutation
    def send_emote(self, info: Info, match_id: MatchId, emote: WhichEmote) -> DonePayload:
        """Say something in one's own match, up to 10 minutes after its end. The answer is the same
        whoever has muted or blocked the sender."""
        sending.send_emote(player=info.context.actor(Scope.PLAY), match_id=match_id, emote=emote)
        return DonePayload(done=True)

    @mutation
    def change_presence_settings(
        self, info: Info, hides_online: HidesOnline = None, mutes_emotes: MutesEmotes = None
    ) -> PresenceSettingsPayload:
        """Hide that one is online, or mute all emotes. It holds at once, on every device."""
        player = presence_settings.change_settings(
            player=info.context.chooser(),
            hides_online=hides_online,
            mutes_emotes=mutes_emotes,
        )
        return PresenceSettingsPayload(settings=PresenceSettings.of(player))

    @mutation
    def mute_match(self, info: Info, match_id: MatchId) -> PresenceSettingsPayload:
        """Get nobody else's emotes in this match. Muting twice is harmless."""
        player = info.context.chooser()
        muting.mute_match(player=player, match_id=match_id)
        return PresenceSettingsPayload(settings=PresenceSettings.of(player))

    @mutation
    def unmute_match(self, info: Info, match_id: MatchId) -> PresenceSettingsPayload:
        """Undo `muteMatch`. Doing so twice is harmless."""
        player = info.context.chooser()
        muting.unmute_match(player=player, match_id=match_id)
        return PresenceSettingsPayload(settings=PresenceSettings.of(player))


@output
class Subscription:
    @subscription
    async def match_emotes(self, info: Info, match_id: MatchId) -> AsyncGenerator[SentEmote, None]:
        """The emotes sent from now on, the viewer's own too, but for those that a mute or a block
        keeps back. It has no opening message, and completes 10 minutes after the match's end."""
        async with aclosing(follow_emotes(viewer=info.context.viewer, match_id=match_id)) as emotes:
            async for sent in emotes:
                if sent:
                    yield SentEmote.of(sent)
