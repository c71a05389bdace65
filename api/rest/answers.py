"""Turns what a route returns into a response, and spares a polling client what it already has."""

import hashlib
import re
from typing import NamedTuple

import msgspec
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.utils.http import parse_etags

from api.rest.outputs import JsonSchema, render
from foundation.json_file import JsonFile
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


class _FileResponse(StreamingHttpResponse):
    def __init__(self, file: JsonFile) -> None:
        super().__init__(file.parts(), JSON, headers={"Content-Length": str(file.size)})
        self.digest = file.digest


def respond(result: object, status: int) -> HttpResponse | _FileResponse:
    if isinstance(result, HttpResponse):
        return result
    if isinstance(result, JsonFile):
        return _FileResponse(result)
    if result is None:
        response = HttpResponse(status=204)
        del response["Content-Type"]
        return response
    return HttpResponse(to_json(result), JSON, status)


def unless_known(
    request: HttpRequest, response: HttpResponse | _FileResponse, viewer: Player | None
) -> HttpResponseBase:
    """The tag is made of what the viewer is shown and nothing else, so it can leak no secret."""
    content = response.digest if isinstance(response, _FileResponse) else response.content
    shown = _TICKING.sub(b"", content) + str(viewer.pk if viewer else "").encode()
    tag = f'"{hashlib.sha256(shown).hexdigest()[:32]}"'
    known = {
        each.removeprefix("W/") for each in parse_etags(request.headers.get("If-None-Match", ""))
    }
    if known & {tag, "*"}:
        response = HttpResponseNotModified()
    response["ETag"] = f"W/{tag}"
    return response
