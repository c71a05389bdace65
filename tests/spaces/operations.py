"""Every operation of the GraphQL schema and the OpenAPI file, in one form that can be called."""

import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, partial

import graphql

from games.emotes.phrases import Emote
from games.emotes.sending import send_emote
from players.models import Player
from tests.api.rest.contract import DOCUMENT
from tests.support.client import eventually
from tests.support.stack import ROOT

SAMPLES = {"String": "a sample text", "Int": 1, "Boolean": False, "Float": 1.0}
SAMPLES |= {"DateTime": "2090-01-01T00:00:00Z"}
SAMPLES |= {"string": SAMPLES["String"], "integer": 1, "boolean": False, "number": 1.0}


@dataclass
class Input:
    name: str
    is_required: bool
    is_list: bool = False
    is_id: bool = False
    sample: object = None
    parts: list = field(default_factory=list)


@dataclass
class Operation:
    name: str
    inputs: list
    changes: bool
    #: Takes a client and the inputs' values, and gives the answer as text.
    send: object


def leaves(inputs, path=()):
    for each in inputs:
        if each.parts:
            yield from leaves(each.parts, (*path, each.name))
        else:
            yield (*path, each.name), each


def fill(inputs, choose, given, path=()):
    """Values for the required inputs, from `choose`, and for the paths in `given`."""
    values = {}
    for each in inputs:
        here = (*path, each.name)
        if each.is_required or any(wanted[: len(here)] == here for wanted in given):
            if each.parts:
                value = fill(each.parts, choose, given, here)
            else:
                value = given[here] if here in given else choose(each)
            values[each.name] = [value] if each.is_list else value
    return values


@cache
def graphql_operations():
    schema = graphql.build_schema((ROOT / "api/schema.graphql").read_text())
    roots = schema.query_type, schema.mutation_type, schema.subscription_type
    return [
        Operation(
            name,
            [_graphql_input(*argument) for argument in root_field.args.items()],
            root is schema.mutation_type,
            partial(_send_graphql, _document(schema, root.name.lower(), name, root_field)),
        )
        for root in roots
        for name, root_field in root.fields.items()
    ]


def _graphql_input(name, argument):
    named = graphql.get_named_type(argument.type)
    is_required = graphql.is_required_argument(argument)
    made = Input(name, is_required, "[" in str(argument.type), named.name == "ID")
    if graphql.is_input_object_type(named):
        made.parts = [_graphql_input(*part) for part in named.fields.items()]
    elif graphql.is_enum_type(named):
        made.sample = next(iter(named.values))
    else:
        made.sample = SAMPLES.get(named.name)
    return made


def _document(schema, kind, name, root_field):
    declared = ", ".join(
        f"${key}: {each.type if graphql.is_required_argument(each) else str(each.type).rstrip('!')}"
        for key, each in root_field.args.items()
    )
    passed = ", ".join(f"{key}: ${key}" for key in root_field.args)
    if root_field.args:
        kind, name = f"{kind}({declared})", f"{name}({passed})"
    return f"{kind} {{ {name} {_select_all(schema, root_field.type)} }}"


def _select_all(schema, start):
    """Every field that can be reached. A type is opened where it is first met, and elsewhere gives
    only its plain fields."""
    top = {}
    waiting, opened = deque([(graphql.get_named_type(start), top)]), set()
    while waiting:
        named, into = waiting.popleft()
        if graphql.is_leaf_type(named):
            continue
        into["__typename"] = {}
        if graphql.is_abstract_type(named):
            for option in schema.get_possible_types(named):
                waiting.append((option, into.setdefault(f"... on {option}", {})))
            continue
        for name, each in named.fields.items():
            inner = graphql.get_named_type(each.type)
            if any(map(graphql.is_required_argument, each.args.values())):
                continue
            if graphql.is_leaf_type(inner) or (named not in opened and name != "edges"):
                page = "(first: 5)" if "first" in each.args else ""
                waiting.append((inner, into.setdefault(f"{named}_{name}: {name}{page}", {})))
        opened.add(named)
    return _braces(top)


def _braces(selection):
    inside = " ".join(f"{name} {_braces(inner)}" for name, inner in selection.items())
    return inside and f"{{ {inside} }}"


def _send_graphql(document, client, values):
    if document.startswith("subscription"):
        socket = client.socket()
        stream = socket.subscribe(document, **values)
        if "{ matchEmotes(" in document:
            answer = eventually(partial(_hear_an_emote, socket, values["matchId"]))["payload"]
        else:
            answer = socket.receive(stream.id)["payload"]
        socket.connection.close()
        errors = answer if isinstance(answer, list) else answer.get("errors", [])
    else:
        answer = client.post(document, **values)
        errors = answer.get("errors", [])
    codes = {error["extensions"]["code"] for error in errors}
    assert not codes & {"LIMIT_EXCEEDED", "INTERNAL"}, (document[:60], errors)
    assert not any("Variable '$" in error["message"] for error in errors), errors
    return json.dumps(answer)


def _hear_an_emote(socket, match_id):
    """That stream opens with nothing, so a player of the match must say something."""
    for player in Player.objects.filter(seats__match=match_id)[:1]:
        send_emote(player=player, match_id=match_id, emote=Emote.HELLO)
    with suppress(TimeoutError):
        return json.loads(socket.connection.recv(timeout=0.1))


@cache
def rest_operations():
    return [
        _rest_operation(method.upper(), path, route)
        for path, routes in DOCUMENT["paths"].items()
        for method, route in routes.items()
    ]


def _rest_operation(method, path, route):
    parameters = [each for each in map(_resolve, route.get("parameters", [])) if "schema" in each]
    parameters = [each for each in parameters if each["in"] != "header"]
    inputs = [_rest_input(each["name"], each["schema"], each["required"]) for each in parameters]
    if body := route.get("requestBody"):
        inputs += _rest_input("", body["content"]["application/json"]["schema"], True).parts
    places = {each["name"]: each["in"] for each in parameters}
    send = partial(_send_rest, method, path, places)
    return Operation(f"{method} {path}", inputs, method != "GET", send)


def _resolve(schema):
    if "$ref" in schema:
        _hash, _components, kind, name = schema["$ref"].split("/")
        return _resolve(DOCUMENT["components"][kind][name])
    options = schema.get("anyOf") or schema.get("allOf") or schema.get("oneOf")
    return _resolve(options[0]) if options else schema


def _rest_input(name, schema, is_required):
    schema = _resolve(schema)
    is_list = schema.get("type") == "array"
    schema = _resolve(schema["items"]) if is_list else schema
    return Input(
        name,
        is_required,
        is_list,
        is_id=name == "id" or name.endswith(("Id", "Ids")),
        sample=schema["enum"][0] if "enum" in schema else SAMPLES.get(_kind(schema)),
        parts=[
            _rest_input(key, part, key in schema.get("required", ()))
            for key, part in schema.get("properties", {}).items()
        ],
    )


def _kind(schema):
    return "DateTime" if schema.get("format") == "date-time" else schema.get("type")


def _send_rest(method, path, places, client, values):
    query = {name: value for name, value in values.items() if places.get(name) == "query"}
    body = {name: value for name, value in values.items() if name not in places}
    options = {"params": query, "json": body or None, "headers": client.headers}
    with client.site.http.stream(method, path.format(**values), **options) as answer:
        assert answer.status_code < 500, path
        if answer.headers.get("Content-Type", "").startswith("text/event-stream"):
            opening = ":" if "/emotes/" in path else "data:"
            return next(line for line in answer.iter_lines() if line.startswith(opening))
        return f"{answer.status_code} {answer.read().decode()}"
