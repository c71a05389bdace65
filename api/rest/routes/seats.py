"""Taking a seat, giving it up, and the offers that players make to each other."""

from typing import Annotated

from api.rest.access import Anyone, Playing
from api.rest.routing import Routes
from api.types.arguments import BotLevel, MatchId, TypedInviteCode
from api.types.describe import argument
from api.types.invitations import Invitation
from api.types.matches import Match
from games import services
from tournaments import invitations

routes = Routes("Seats", "Joining and leaving a match, draws and rematches.")


@routes.post("/matches/{matchId}/join")
def join_match(player: Playing, match_id: MatchId) -> Match:
    """Take the next free seat of a public match. Joining twice is harmless."""
    return Match.of(services.join_match(player=player, match_id=match_id), player)


@routes.get("/invites", refuses=[404])
def invitation(caller: Anyone, invite_code: TypedInviteCode) -> Invitation:
    """See what an invite code leads to, be it a match or a tournament. It joins nothing."""
    found = Invitation.by_code(invite_code, caller)
    if found is None:
        raise invitations.no_such_invitation()
    return found


@routes.post("/invites/accept")
def accept_invite(
    player: Playing, invite_code: Annotated[str, argument("The match's `inviteCode`.")]
) -> Match:
    """Take the next free seat of any match, by its invite code. Joining twice is harmless."""
    return Match.of(services.join_match(player=player, invite_code=invite_code), player)


@routes.post("/matches/{matchId}/bots")
def add_bot(player: Playing, match_id: MatchId, level: BotLevel, key: str | None = None) -> Match:
    """Give the next free seat of one's own open match to a bot."""
    return Match.of(
        services.add_bot(player=player, match_id=match_id, level=level, key=key), player
    )


@routes.post("/matches/{matchId}/leave")
def leave_match(player: Playing, match_id: MatchId) -> Match:
    """Give up a seat before the match starts. If its creator leaves, it is aborted."""
    return Match.of(services.leave_match(player=player, match_id=match_id), player)


@routes.post("/matches/{matchId}/resign")
def resign(player: Playing, match_id: MatchId) -> Match:
    """Resign, in turn or not. Resigning twice is harmless."""
    return Match.of(services.resign(player=player, match_id=match_id), player)


@routes.post("/matches/{matchId}/abort")
def abort_match(player: Playing, match_id: MatchId) -> Match:
    """End a match with no result, before every seat has made its first move."""
    return Match.of(services.abort(player=player, match_id=match_id), player)


@routes.post("/matches/{matchId}/draw")
def offer_draw(player: Playing, match_id: MatchId) -> Match:
    """Offer or accept a draw. It is agreed when everyone still in has offered it."""
    return Match.of(services.offer_draw(player=player, match_id=match_id), player)


@routes.post("/matches/{matchId}/draw/accept")
def accept_draw(player: Playing, match_id: MatchId) -> Match:
    """Agree to a draw. It is WRONG_STATE if the offer has gone."""
    return Match.of(services.accept_draw(player=player, match_id=match_id), player)


@routes.delete("/matches/{matchId}/draw")
def decline_draw(player: Playing, match_id: MatchId) -> Match:
    """Turn down the draw offers that stand, or take back one's own."""
    return Match.of(services.decline_draw(player=player, match_id=match_id), player)


@routes.post("/matches/{matchId}/rematch")
def offer_rematch(player: Playing, match_id: MatchId) -> Match:
    """Ask for, or accept, a rematch. Once every person has, `rematchId` names the new match."""
    return Match.of(services.offer_rematch(player=player, match_id=match_id), player)


@routes.post("/matches/{matchId}/rematch/accept")
def accept_rematch(player: Playing, match_id: MatchId) -> Match:
    """Agree to a rematch. It is WRONG_STATE if the offer has gone."""
    return Match.of(services.accept_rematch(player=player, match_id=match_id), player)


@routes.delete("/matches/{matchId}/rematch")
def decline_rematch(player: Playing, match_id: MatchId) -> Match:
    """Turn down the rematch offers that stand, or take back one's own."""
    return Match.of(services.decline_rematch(player=player, match_id=match_id), player)
