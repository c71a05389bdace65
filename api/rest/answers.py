"""Turns what a route returns into a response, and spares a polling client what it already has."""

import hashlib
import re
from typing import NamedTuple

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified
from django.utils.http import parse_etags

from api.rest.outputs import JsonSchema, render
from players.models import Player

JSON = "application/json"

#: Fields that move with the clock alone. Inside text their quotes would be escaped.
_TICKING = re.compile(rb'"(?:serverTime|remainingSeconds)":[^,}]*')


class Document(NamedTuple):
    """Describes a response that a route makes itself: `Annotated[HttpResponse, Document(...)]`."""

    media_type: str
    schema: JsonSchema
    #: The schemas that it refers to, by name.
    parts: dict[str, JsonSchema]


def to_json(value: object) -> bytes:
    return msgspec.json.encode(render(value))


def respond(result: object, status: int) -> HttpResponse:
    if isinstance(result, HttpResponse):
        return result
    if result is None:
        response = HttpResponse(status=204)
        del response["Content-Type"]
        return response
    return HttpResponse(to_json(result), JSON, status)


def unless_known(
    request: HttpRequest, response: HttpResponse, viewer: Player | None
) -> HttpResponse:
    """The tag is made of what the viewer is shown and nothing else, so it can leak no secret."""
    shown = _TICKING.sub(b"", response.content) + str(viewer.pk if viewer else "").encode()
    tag = f'"{hashlib.sha256(shown).hexdigest()[:32]}"'
    known = {
        each.removeprefix("W/") for each in parse_etags(request.headers.get("If-None-Match", ""))
    }
    if known & {tag, "*"}:
        response = HttpResponseNotModified()
    response["ETag"] = f"W/{tag}"
    return response
