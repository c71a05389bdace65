"""The committed OpenAPI document, as schemathesis reads it."""

import json
from functools import cache
from pathlib import Path

from api import rest

DOCUMENT = json.loads((Path(rest.__file__).parent / "openapi.json").read_text())


@cache
def contract():
    import schemathesis  # slow to import, so not while tests are being collected

    return schemathesis.openapi.from_dict(DOCUMENT)


def as_documented(response):
    """Check the status and body of an answer from any route against the document."""
    request = response.request
    if operation := contract().find_operation_by_path(request.method, request.url.path):
        assert str(response.status_code) in {*operation.definition.raw["responses"], "500"}
        operation.validate_response(response)
    return response


def check_event(path, data):
    import jsonschema_rs

    stream = contract().find_operation_by_path("GET", path).definition.raw["responses"]["200"]
    schema = stream["content"]["text/event-stream"]["schema"]
    jsonschema_rs.validate({**schema, "components": DOCUMENT["components"]}, data)
    return data
