"""Finds what would break a program that was written against an earlier OpenAPI document."""

import json
import re

#: How a limit on an input is tightened.
BOUNDS = {
    "minimum": max,
    "minLength": max,
    "minItems": max,
    "maximum": min,
    "maxLength": min,
    "maxItems": min,
}


def breaking_changes(old, new):
    return list(_Comparison(old, new).routes())


class _Comparison:
    def __init__(self, old, new):
        self.old, self.new = old, new

    def routes(self):
        for path, methods in self.old["paths"].items():
            for method, was in methods.items():
                now = self.new["paths"].get(path, {}).get(method)
                found = self.route(was, now) if now else ["is gone"]
                yield from (f"{method.upper()} {path} {change}" for change in found)

    def route(self, was, now):
        if was["operationId"] != now["operationId"]:
            yield "has another operationId"
        if any(way not in now["security"] for way in was["security"]):
            yield "needs another token"
        yield from self.fields("parameter", _parameters(was), _parameters(now), is_input=True)
        old_body, new_body = was.get("requestBody", {}), now.get("requestBody", {})
        if new_body.get("required") and not old_body.get("required"):
            yield "body is now required"
        yield from self.content("body", old_body, new_body, is_input=True)
        for status, answer in was["responses"].items():
            if status not in now["responses"]:
                yield f"{status} is gone"
                continue
            old, new = _resolve(self.old, answer), _resolve(self.new, now["responses"][status])
            for header in old["headers"].keys() - new["headers"].keys():
                yield f"{status} header {header} is gone"
            yield from self.content(status, old, new, is_input=False)

    def content(self, where, was, now, *, is_input):
        for media_type, old in was.get("content", {}).items():
            if new := now.get("content", {}).get(media_type):
                yield from self.value(where, _data(old), _data(new), is_input=is_input)
            else:
                yield f"{where} is no longer {media_type}"

    def value(self, where, was, now, *, is_input):
        old, new = dict(_forms(self.old, was)), dict(_forms(self.new, now))
        # An input may take more types and an answer have fewer. A new game adds tagged objects.
        lost = {form for form in old.keys() - new.keys() if is_input or form not in _PLAIN}
        added = set() if is_input else (new.keys() - old.keys()) & _PLAIN
        if lost or added:
            yield f"{where} has another type"
        if is_input and _default(was) not in (None, _default(now)):
            yield f"{where} has another default"
        for form in old.keys() & new.keys():
            yield from self.form(where, old[form], new[form], is_input=is_input)

    def form(self, where, was, now, *, is_input):
        if was.get("format") != now.get("format"):
            yield f"{where} has another format"
        if "enum" in now and (is_input or "enum" in was):
            for name in set(was.get("enum", ["any text"])) - set(now["enum"]):
                yield f"{where} has lost {name}"
        for bound, tighter in BOUNDS.items():
            if is_input and bound in now:
                before = was.get(bound)
                if before is None or tighter(before, now[bound]) != before:
                    yield f"{where} has a tighter {bound}"
        if "items" in was:
            yield from self.value(f"{where}[]", was["items"], now["items"], is_input=is_input)
        if is_input and any(
            choice not in now.get("oneOf", [choice]) for choice in was.get("oneOf", ())
        ):
            yield f"{where} has lost a choice"
        yield from self.fields(where, was, now, is_input=is_input)

    def fields(self, where, was, now, *, is_input):
        old, new = set(was.get("required", ())), set(now.get("required", ()))
        for name in new - old if is_input else (old - new) & now.get("properties", {}).keys():
            yield f"{where}.{name} is now {'required' if is_input else 'optional'}"
        for name, field in was.get("properties", {}).items():
            if name in now.get("properties", {}):
                later = now["properties"][name]
                yield from self.value(f"{where}.{name}", field, later, is_input=is_input)
            else:
                yield f"{where}.{name} is gone"


_PLAIN = {"string", "integer", "number", "boolean", "null", "array", "object", "any"}


def _resolve(document, part):
    if "$ref" not in part:
        return part
    section, name = part["$ref"].split("/")[-2:]
    return document["components"][section][name]


def _forms(document, schema):
    """Each form that a value can take, under its type or, in a union, its `__typename`."""
    schema = _resolve(document, schema)
    if "type" not in schema and (choices := schema.get("anyOf") or schema.get("oneOf")):
        for choice in choices:
            yield from _forms(document, choice)
    else:
        tag = schema.get("properties", {}).get("__typename", {}).get("const")
        yield tag or schema.get("type", "any"), schema


def _parameters(operation):
    """As if they were the fields of an object."""
    named = {f"{each['in']}:{each['name']}": each for each in operation["parameters"]}
    return {
        "properties": {name: each["schema"] for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _data(content):
    """Release 1.0.0 describes a stream's events whole, and later ones their `data` alone."""
    schema = content["schema"]
    return schema.get("properties", {}).get("data", {}).get("contentSchema", schema)


def _default(schema):
    in_words = re.search(r"Default: `(.*)`\.$", schema.get("description", ""))
    return json.loads(in_words[1]) if in_words else schema.get("default")
