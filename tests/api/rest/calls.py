"""Calls to the REST API, for the clients that `site` hands out."""

import json
from contextlib import contextmanager

from tests.api.rest.contract import as_documented, check_event


def call(client, method, path, body=None, *, headers=None, **query):
    response = client.request(method, f"/api/v1{path}", headers, json=body, params=query or None)
    return as_documented(response)


def succeed(response):
    assert response.is_success, response.text
    return response.json() if response.content else None


def get(client, path, **query):
    return succeed(call(client, "GET", path, **query))


def post(client, path, /, **body):
    return succeed(call(client, "POST", path, body or None))


def put(client, path, /, **body):
    return succeed(call(client, "PUT", path, body or None))


def patch(client, path, /, **body):
    return succeed(call(client, "PATCH", path, body))


def delete(client, path):
    return succeed(call(client, "DELETE", path))


def ids(page):
    return [node["id"] for node in page["nodes"]]


def problem(response):
    """The status and code of a well-formed problem, then any rule, then any field."""
    assert response.headers["Content-Type"] == "application/problem+json"
    body = response.json()
    assert body["status"] == response.status_code
    assert body["detail"]
    return (body["status"], *(body[name] for name in ("code", "rule", "field") if name in body))


class Events:
    def __init__(self, response):
        assert response.headers["Content-Type"].startswith("text/event-stream"), response.read()
        self.lines, self.last_id = response.iter_lines(), None
        self.path = response.request.url.path

    def block(self):
        """The fields up to the next blank line. A comment is the field with no name."""
        return dict(line.split(": ", 1) for line in iter(lambda: next(self.lines, ""), ""))

    def __iter__(self):
        return self

    def __next__(self):
        if not (block := self.block()):
            raise StopIteration
        self.last_id = block.get("id")
        return check_event(self.path, json.loads(block["data"]))


@contextmanager
def listen(client, path, last_id=None, **query):
    headers = {**client.headers, **({"Last-Event-ID": last_id} if last_id else {})}
    with client.site.http.stream(
        "GET", f"/api/v1{path}", headers=headers, params=query
    ) as response:
        yield Events(response)
