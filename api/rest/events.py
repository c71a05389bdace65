"""Server-sent events, which are served beside Django's handler so that they hold no thread."""

import re
from collections.abc import Callable, Collection
from contextlib import aclosing
from dataclasses import dataclass
from datetime import datetime
from functools import partial

import msgspec
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from starlette.requests import Request
from starlette.routing import Route

from api import lanes
from api.rest.access import Access, Reader
from api.rest.answers import to_json
from api.rest.outputs import render
from api.rest.server_events import COMMENT, Events, EventStream, event, last_event_id
from api.streams.emotes import follow_emotes
from api.streams.lobby import follow_lobby
from api.streams.matches import follow_match
from api.streams.my_matches import follow_my_matches
from api.streams.notifications import follow_notifications
from api.streams.sharing import read_with_retries, shared
from api.streams.tournaments import follow_tournament, shared_snapshot
from api.types.lobby import MyLobbyUpdate
from api.types.matches import Match
from api.types.notifications import NotificationUpdate
from api.types.presence import SentEmote
from api.types.tournaments import PERSONAL_FIELDS, Tournament
from api.types.updates import MatchUpdate, MyMatchUpdate
from foundation.refusals import Refusal, invalid
from foundation.times import write_time
from players.callers import Caller
from players.models import Player
from players.tokens import Scope
from tournaments.snapshots import Snapshot

#: An event's id is a match's count of moves or a tournament's version. The last one ends in this.
_FINAL = "-final"
_MOVE_CURSOR = re.compile(rf"([0-9]{{1,9}})({_FINAL})?")


async def match_updates(request: Request, caller: Caller) -> Events:
    """Follow a match. It opens with the present state, follows every change, and ends after the
    final one, with no gap or repeat in `moves`."""
    field, cursor = _cursor(request, "afterMove")
    after_move, saw_the_end = None, False
    if cursor is not None:
        if not (parts := _MOVE_CURSOR.fullmatch(cursor)):
            raise _not_a_cursor(field)
        after_move, saw_the_end = int(parts[1]), bool(parts[2])
    viewer, match_id = caller.viewer, request.path_params["matchId"]
    updates = follow_match(
        viewer=viewer,
        match_id=match_id,
        after_move=after_move,
        with_presence=_flag(request, "withPresence"),
    )
    async with aclosing(updates):
        async for update in updates:
            if not (saw_the_end and update.match.is_over):
                yield await _match_event(MatchUpdate(update=update, viewer=viewer))
            del update  # an idle stream holds no match


async def _match_event(payload: MatchUpdate) -> bytes:
    match = payload.update.match
    write = partial(_write, f"{match.move_count}{_FINAL if match.is_over else ''}", payload)
    if payload.audience:
        return await shared(("event", payload.audience), write, lanes.MOVES)
    return await read_with_retries(write, lanes.MOVES)


async def match_emotes(request: Request, caller: Caller) -> Events:
    """Follow a match's emotes. It opens with a comment, gives those sent from then on that no mute
    or block keeps back, and ends 10 minutes after the match. Its events have no ids."""
    emotes = follow_emotes(viewer=caller.viewer, match_id=request.path_params["matchId"])
    async with aclosing(emotes):
        async for sent in emotes:
            yield _write(None, SentEmote.of(sent)) if sent else COMMENT


async def my_match_updates(request: Request, caller: Caller) -> Events:
    """Follow all of the viewer's matches. It opens with those that ended after `since` and the
    unfinished ones, one to an event. Then comes one event with `caughtUp` and no match, then any
    match whenever it changes."""
    player = caller.actor(Scope.READ)
    async with aclosing(follow_my_matches(player=player, since=_since(request))) as updates:
        async for update in updates:
            match = Match.of(update.match, player) if update.match else None
            payload = MyMatchUpdate(match=match, caught_up=match is None, at=update.at)
            yield await read_with_retries(
                partial(_write, write_time(update.at), payload), lanes.MOVES
            )


async def my_lobby_updates(request: Request, caller: Caller) -> Events:
    """Follow the viewer's challenges and seeks. It opens with the pending ones, one to an event.
    Then comes one event with `caughtUp`, then any that is made or settled."""
    async with aclosing(follow_lobby(player=caller.actor(Scope.READ))) as proposals:
        async for proposal in proposals:
            yield await read_with_retries(partial(_write, None, MyLobbyUpdate.of(proposal)))


async def my_notification_updates(request: Request, caller: Caller) -> Events:
    """Follow the viewer's inbox. It opens with the notifications that came or were read after
    `since`, if that is given. Then comes one event with `caughtUp`, then each that comes or is
    read."""
    updates = follow_notifications(player=caller.actor(Scope.READ), since=_since(request))
    async with aclosing(updates):
        async for update in updates:
            payload = NotificationUpdate.of(update)
            yield await read_with_retries(partial(_write, write_time(update.at), payload))


async def tournament_updates(request: Request, caller: Caller) -> Events:
    """Follow a tournament. It opens with the present state, then follows every change, at most
    four times a second. A result can always be corrected, so only cancellation ends it."""
    saw_the_end = last_event_id(request)[1].endswith(_FINAL)
    updates = follow_tournament(
        viewer=caller.viewer,
        tournament_id=request.path_params["tournamentId"],
        invite_code=request.query_params.get("inviteCode"),
    )
    async with aclosing(updates):
        async for row, viewer in updates:
            if not (saw_the_end and row.is_cancelled):
                id = f"{row.version}{_FINAL if row.is_cancelled else ''}"
                yield event(id, await _tournament_body(shared_snapshot(row), viewer))


async def _tournament_body(snapshot: Snapshot, viewer: Player | None) -> bytes:
    """A spectator's body is made once for each version, and only the personal fields for others."""
    row = snapshot.tournament

    def fields(
        reader: Player | None, only: Collection[str] | None = None
    ) -> dict[str, msgspec.Raw]:
        body = render(Tournament.on(snapshot, reader), only=only)
        return {name: msgspec.Raw(msgspec.json.encode(value)) for name, value in body.items()}

    common = await shared(("body", row.pk, row.version, get_language()), partial(fields, None))
    own = await read_with_retries(partial(fields, viewer, PERSONAL_FIELDS)) if viewer else {}
    return await lanes.LOOP.run(partial(msgspec.json.encode, common | own))


def _write(id: str | None, payload: object) -> bytes:
    return event(id, to_json(payload))


def _cursor(request: Request, parameter: str) -> tuple[str, str | None]:
    """Who says where to start, and where. A client that resumes keeps its first parameters."""
    field, last = last_event_id(request)
    return (field, last) if last else (parameter, request.query_params.get(parameter))


def _since(request: Request) -> datetime | None:
    field, cursor = _cursor(request, "since")
    try:
        return None if cursor is None else datetime.fromisoformat(cursor)
    except ValueError:
        raise _not_a_cursor(field) from None


def _flag(request: Request, parameter: str) -> bool:
    given = request.query_params.get(parameter, "false").lower()
    if given not in ("true", "false"):
        raise invalid(parameter, _("“%(field)s” must be true or false.") % {"field": parameter})
    return given == "true"


def _not_a_cursor(field: str) -> Refusal:
    return invalid(field, _("“%(field)s” is not a place in this stream.") % {"field": field})


@dataclass(frozen=True)
class Stream:
    """A source of events, with what the OpenAPI document is to say of it."""

    path: str
    source: Callable[[Request, Caller], Events]
    data: type
    parameters: dict[str, type]
    access: Access


STREAMS = [
    Stream(
        "/matches/{matchId}/events",
        match_updates,
        MatchUpdate,
        {"matchId": str, "afterMove": int, "withPresence": bool},
        Access(),
    ),
    Stream("/matches/{matchId}/emotes/events", match_emotes, SentEmote, {"matchId": str}, Access()),
    Stream(
        "/me/events",
        my_match_updates,
        MyMatchUpdate,
        {"since": datetime},
        Access.declared_by(Reader),
    ),
    Stream("/me/lobby/events", my_lobby_updates, MyLobbyUpdate, {}, Access.declared_by(Reader)),
    Stream(
        "/me/notifications/events",
        my_notification_updates,
        NotificationUpdate,
        {"since": datetime},
        Access.declared_by(Reader),
    ),
    Stream(
        "/tournaments/{tournamentId}/events",
        tournament_updates,
        Tournament,
        {"tournamentId": str, "inviteCode": str},
        Access(),
    ),
]

routes = [
    Route(f"/api/v1{stream.path}", EventStream(stream.source, stream.parameters))
    for stream in STREAMS
]
