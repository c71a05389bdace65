"""Server-sent events, which are served beside Django's handler so that they hold no thread."""

import re
from contextlib import aclosing
from datetime import datetime
from functools import partial

from django.utils.translation import gettext as _
from starlette.requests import Request
from starlette.routing import Route

from api.graphql.fields.following import MatchUpdate, MyMatchUpdate
from api.rest.answers import to_json
from api.rest.server_events import Events, EventStream, event
from api.streams.matches import follow_match
from api.streams.my_matches import follow_my_matches
from api.streams.sharing import patiently, shared
from api.types.matches import Match
from foundation.refusals import Refusal, invalid
from players.callers import Caller
from players.tokens import Scope

#: The id of a match's event is its count of moves. The final event's ends in this.
_FINAL = "-final"
_MOVE_CURSOR = re.compile(rf"([0-9]{{1,9}})({_FINAL})?")


async def match_events(request: Request, caller: Caller) -> Events:
    field, cursor = _cursor(request, "afterMove")
    after_move, saw_the_end = None, False
    if cursor is not None:
        if not (parts := _MOVE_CURSOR.fullmatch(cursor)):
            raise _not_a_cursor(field)
        after_move, saw_the_end = int(parts[1]), bool(parts[2])
    viewer, match_id = caller.viewer, request.path_params["matchId"]
    updates = follow_match(viewer=viewer, match_id=match_id, after_move=after_move)
    async with aclosing(updates):
        async for update in updates:
            if not (saw_the_end and update.match.is_over):
                yield await _match_event(MatchUpdate(update=update, viewer=viewer))
            del update  # an idle stream holds no match


async def _match_event(news: MatchUpdate) -> bytes:
    match = news.update.match
    id = f"{match.move_count}{_FINAL if match.is_over else ''}"
    write = partial(patiently, lambda: event(id, to_json(news)))
    return await (shared(("event", news.audience), write) if news.audience else write())


async def my_events(request: Request, caller: Caller) -> Events:
    player = caller.actor(Scope.READ)
    field, cursor = _cursor(request, "since")
    try:
        since = None if cursor is None else datetime.fromisoformat(cursor)
    except ValueError:
        raise _not_a_cursor(field) from None
    async with aclosing(follow_my_matches(player=player, since=since)) as updates:
        async for update in updates:
            match = Match.of(update.match, player) if update.match else None
            news = MyMatchUpdate(match=match, caught_up=match is None, at=update.at)
            yield event(update.at.isoformat(), await patiently(partial(to_json, news)))


def _cursor(request: Request, parameter: str) -> tuple[str, str | None]:
    """Where to start, and who says so. A browser resumes with the header and its first address."""
    if last := request.headers.get("last-event-id"):
        return "Last-Event-ID", last
    return parameter, request.query_params.get(parameter)


def _not_a_cursor(field: str) -> Refusal:
    return invalid(field, _("“%(field)s” is not a place in this stream.") % {"field": field})


routes = [
    Route("/api/v1/matches/{matchId}/events", EventStream(match_events)),
    Route("/api/v1/me/events", EventStream(my_events)),
]
