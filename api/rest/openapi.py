"""Adds to ninja's OpenAPI document what it cannot know: answers, errors, scopes and streams."""

import json
from collections.abc import Iterable, Sequence
from http import HTTPStatus
from typing import Any, get_args

from django.conf import settings
from django.urls import reverse
from django.utils import translation
from strawberry.utils.str_converters import to_camel_case

from api.rest import idempotency, problems
from api.rest.access import Access
from api.rest.answers import JSON, Document
from api.rest.events import STREAMS, Stream
from api.rest.outputs import JsonSchema, Schemas
from api.rest.parameters import KEY, describe
from api.rest.routing import Route, Routes, headings
from api.rest.server_events import LAST_EVENT_ID
from api.rest.server_events import MEDIA_TYPE as EVENT_STREAM
from api.types import arguments
from foundation.refusals import ErrorCode

INTRODUCTION = """\
Play board games, find opponents and run tournaments. Names, ids and error codes are those of
the GraphQL API at `/graphql`.

Start with `POST /api/v1/guests`, and send its token as `Authorization: Bearer TOKEN`. Spectating
needs no token. Every error is `application/problem+json` with a stable `code`, and a `detail` in
the language of `Accept-Language` (English or Polish). Later versions may add fields and enum
values to answers."""

_OAUTH_SCOPES = settings.OAUTH2_PROVIDER["SCOPES"]
_TEXT = {"type": "string"}
_HEADERS = {
    "ETag": "Send it back as `If-None-Match`. The mere passing of time does not change it.",
    "Location": "Where the new resource can be read.",
    "Retry-After": "Seconds to wait, where waiting helps.",
    "WWW-Authenticate": "Always `Bearer`.",
    "X-Request-Id": "Finds this request in the server's log.",
}
_ERRORS = {
    400: ("INVALID_INPUT or LIMIT_EXCEEDED.", []),
    401: ("UNAUTHENTICATED: a token is needed, or is not valid.", ["WWW-Authenticate"]),
    403: ("FORBIDDEN: this player, or this token, may not do that.", []),
    404: ("NOT_FOUND: it does not exist, or the viewer may not see it.", []),
    409: ("WRONG_STATE, NOT_YOUR_TURN, STALE, MATCH_FULL or NAME_TAKEN.", []),
    413: ("LIMIT_EXCEEDED: the body is too large.", []),
    422: ("ILLEGAL_MOVE or KEY_REUSED.", []),
    426: ("UPDATE_REQUIRED: the `Stolik-App` header names a build that is too old.", []),
    429: ("RATE_LIMITED: `rule` names the limit.", ["Retry-After"]),
    503: (
        "UNAVAILABLE: the database or a sign-in provider is away. Try again.",
        ["Retry-After"],
    ),
}
_PROBLEM = {
    "type": "object",
    "description": "A refusal (RFC 9457). Nothing has changed.",
    "properties": {
        "type": {**_TEXT, "description": "Always `about:blank`."},
        "title": {**_TEXT, "description": "The name of the HTTP status."},
        "status": {"type": "integer", "description": "The HTTP status."},
        "detail": {**_TEXT, "description": "A sentence for the player."},
        "code": {
            **_TEXT,
            "enum": [*(code.name for code in ErrorCode), problems.INTERNAL_ERROR],
            "description": "What kind of refusal it is. Codes never change.",
        },
        "rule": {**_TEXT, "description": "The rule or limit: a stable word such as COLOR_BANNED."},
        "field": {**_TEXT, "description": "The field or parameter at fault."},
        "retryAfterSeconds": {"type": "integer", "description": "When to try again."},
    },
    "required": ["type", "title", "status", "detail", "code"],
}
_STREAMS = {"name": "Streams", "description": "Server-sent events."}
_STREAM_ARGUMENTS = {
    "matchId": arguments.MatchId,
    "afterMove": arguments.AfterMove,
    "withPresence": arguments.WithPresence,
    "since": arguments.Since,
    "tournamentId": arguments.TournamentId,
    "inviteCode": arguments.InviteCode,
}
_ENDINGS = (
    "A comment is sent when all is quiet. An event named `refusal` holds a problem and ends the "
    "stream, as when its token is revoked."
)


def complete(document: dict[str, Any], subjects: Sequence[Routes]) -> dict[str, Any]:
    paths, components = document["paths"], document["components"]
    schemas = Schemas(components["schemas"])
    for body in schemas.named.values():
        _put_defaults_in_words(body)
    for route in (route for subject in subjects for route in subject.declared):
        _describe(paths[f"/api/v1{route.path}"][route.method.lower()], route, schemas)
    for stream in STREAMS:
        paths[f"/api/v1{stream.path}"] = {"get": _stream(stream, schemas)}
    problem = {problems.MEDIA_TYPE: {"schema": _ref("schemas", "Problem")}}
    tags = [{"name": each.tag, "description": each.description} for each in subjects]
    document["tags"] = [*tags, _STREAMS]
    document["servers"] = [{"url": "/"}]
    document["components"] = {
        "schemas": dict(sorted({**schemas.named, "Problem": _PROBLEM}.items())),
        "responses": {
            _error_name(status): {**_answer(description, *headers), "content": problem}
            for status, (description, headers) in _ERRORS.items()
        },
        "headers": {
            name: {"description": text, "schema": _TEXT} for name, text in _HEADERS.items()
        },
        "securitySchemes": {
            "bearer": {"type": "http", "scheme": "bearer"},
            "oauth": _oauth(),
            "appServer": _app_server(),
        },
    }
    return document


def _put_defaults_in_words(body: JsonSchema) -> None:
    """openapi-typescript makes a field that has a `default` a required one, in requests too."""
    for field in body.get("properties", {}).values():
        if (default := field.pop("default", None)) is not None:
            field["description"] += f" Default: `{json.dumps(default)}`."


def _oauth() -> dict[str, Any]:
    with translation.override(None):
        scopes = {name: str(meaning) for name, meaning in _OAUTH_SCOPES.items()}
    flow = {
        "authorizationUrl": reverse("oauth2_provider:authorize"),
        "tokenUrl": reverse("oauth2_provider:token"),
        "scopes": scopes,
    }
    return {"type": "oauth2", "description": "With PKCE.", "flows": {"authorizationCode": flow}}


def _app_server() -> dict[str, Any]:
    flows = {"clientCredentials": {"tokenUrl": reverse("oauth2_provider:token"), "scopes": {}}}
    return {"type": "oauth2", "description": "For a confidential app's server.", "flows": flows}


def _describe(operation: dict[str, Any], route: Route, schemas: Schemas) -> None:
    reads, parameters = route.method == "GET", route.parameters
    status = 204 if route.returns is None else route.status
    headers = ["ETag"] if reads else ["Location"] if route.location else []
    answers = {str(status): _answer(HTTPStatus(status).phrase, *headers)}
    if route.returns is not None:
        answers[str(status)]["content"] = _content(route.returns, schemas)
    if reads:
        answers["304"] = _answer("Nothing has changed.", "ETag")
        known = _parameter("header", "If-None-Match", "The `ETag` of the answer last read.")
        operation["parameters"].append(known)
    elif not parameters.takes_key:
        operation["parameters"].append(_parameter("header", idempotency.HEADER, KEY))
    if parameters.body:
        fields = parameters.body.model_fields.values()
        is_choice = "json_schema_extra" in parameters.body.model_config
        example = {"example": route.example} if route.example else {}
        operation["requestBody"] = {
            "content": {JSON: {"schema": _ref("schemas", parameters.body.__name__), **example}},
            "required": is_choice or any(field.is_required() for field in fields),
        }
    errors = [
        *route.refuses,
        *([] if reads else [403, 404, 409, 413, 422]),
        *([404] if "{" in route.path else []),
    ]
    operation.update(_outcomes(route.access, answers, errors))


def _content(returns: Any, schemas: Schemas) -> dict[str, Any]:
    match get_args(returns):
        case (_response, Document(media_type, schema, parts)):
            schemas.named.update(parts)
            return {media_type: {"schema": schema}}
    return {JSON: {"schema": schemas.of(returns)}}


def _outcomes(access: Access, answers: dict[str, Any], errors: Iterable[int]) -> dict[str, Any]:
    may_forbid = access.scope or access.is_for_app_server
    statuses = sorted({400, 401, 426, 429, 503, *errors, *([403] if may_forbid else [])})
    scopes = [access.scope.value] if access.scope else []
    schemes = ["bearer", "oauth"] if set(scopes) <= _OAUTH_SCOPES.keys() else ["bearer"]
    if access.is_for_app_server:
        schemes = ["bearer", "appServer"]
    tokens = [{scheme: scopes} for scheme in schemes]
    return {
        "responses": answers | {str(n): _ref("responses", _error_name(n)) for n in statuses},
        "security": tokens if access.needs_token else [*tokens, {}],
    }


def _stream(stream: Stream, schemas: Schemas) -> dict[str, Any]:
    operation, about = to_camel_case(stream.source.__name__), headings(stream.source)
    parameters = [
        _parameter(
            "path" if f"{{{name}}}" in stream.path else "query",
            name,
            describe(_STREAM_ARGUMENTS[name]),
            schemas.of(kind),
        )
        for name, kind in stream.parameters.items()
    ]
    # Generators parse the events themselves, and take this for the type of each one's `data`.
    event = schemas.of(stream.data)
    events = _answer(f"The `data` of each event is a `{stream.data.__name__}`.")
    answers = {"200": {**events, "content": {EVENT_STREAM: {"schema": event}}}}
    follows_one = "{" in stream.path
    if follows_one:
        # As a stream with no events in it. With no content, generators add `void` to each event.
        over = _answer("Nothing will follow, as when `Last-Event-ID` is the final event's.")
        answers["204"] = {**over, "content": answers["200"]["content"]}
    return {
        "operationId": operation,
        "summary": about["summary"],
        "description": f"{about['description']} {_ENDINGS}",
        "tags": [_STREAMS["name"]],
        "parameters": [
            *parameters,
            _parameter("header", "Last-Event-ID", "The last `id` got, if any."),
            _parameter("query", LAST_EVENT_ID, "For a client that cannot send `Last-Event-ID`."),
        ],
        **_outcomes(stream.access, answers, [404] if follows_one else []),
    }


def _parameter(place: str, name: str, text: str, schema: JsonSchema = _TEXT) -> dict[str, Any]:
    required = place == "path"
    return {"in": place, "name": name, "schema": schema, "required": required, "description": text}


def _answer(description: str, *headers: str) -> dict[str, Any]:
    named = {name: _ref("headers", name) for name in (*headers, "X-Request-Id")}
    return {"description": description, "headers": named}


def _error_name(status: int) -> str:
    return f"Problem{status}"


def _ref(section: str, name: str) -> JsonSchema:
    return {"$ref": f"#/components/{section}/{name}"}
