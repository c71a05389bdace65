"""Emotes, and whether others see that a player is online."""

from api.rest.access import Anyone, Choosing, Playing, Reader
from api.rest.routing import Routes
from api.types.arguments import MatchId
from api.types.presence import EmoteInfo, HidesOnline, MutesEmotes, PresenceSettings, WhichEmote
from games.emotes import muting, sending
from players.services import presence_settings

routes = Routes("Presence", "Emotes, and whether others see that a player is online.")


@routes.get("/emotes")
def emotes(_caller: Anyone) -> list[EmoteInfo]:
    """List all that can be said in a match, in the order in which to offer it."""
    return EmoteInfo.all()


@routes.post("/matches/{matchId}/emotes")
def send_emote(player: Playing, match_id: MatchId, emote: WhichEmote) -> None:
    """Say something in one's own match, up to 10 minutes after its end. The answer is the same
    whoever has muted or blocked the sender."""
    sending.send_emote(player=player, match_id=match_id, emote=emote)


@routes.get("/me/presence-settings")
def my_presence_settings(player: Reader) -> PresenceSettings:
    """Read what the viewer hides and mutes."""
    return PresenceSettings.of(player)


@routes.patch("/me/presence-settings")
def change_presence_settings(
    player: Choosing, hides_online: HidesOnline = None, mutes_emotes: MutesEmotes = None
) -> PresenceSettings:
    """Hide that one is online, or mute all emotes. It holds at once, on every device."""
    changed = presence_settings.change_settings(
        player=player, hides_online=hides_online, mutes_emotes=mutes_emotes
    )
    return PresenceSettings.of(changed)


@routes.put("/me/muted-matches/{matchId}")
def mute_match(player: Choosing, match_id: MatchId) -> PresenceSettings:
    """Get nobody else's emotes in this match. Muting twice is harmless."""
    muting.mute_match(player=player, match_id=match_id)
    return PresenceSettings.of(player)


@routes.delete("/me/muted-matches/{matchId}")
def unmute_match(player: Choosing, match_id: MatchId) -> PresenceSettings:
    """Get this match's emotes again. Doing so twice is harmless."""
    muting.unmute_match(player=player, match_id=match_id)
    return PresenceSettings.of(player)
