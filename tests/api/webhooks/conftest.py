"""Receivers that the tests start themselves."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from standardwebhooks import Webhook

from tests.players.calls import do


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        self.server.requests.append((body, dict(self.headers)))
        self.server.answer(self)

    def reply(self, status, **headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_arguments):
        pass


class Receiver(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.requests = f"http://127.0.0.1:{self.server_port}/push", []
        self.answer = lambda request: request.reply(204)

    def register(self, player, **options):
        made = do(player, "createWebhook", url=self.url, **options)
        self.owner, self.id, self.secret = player, made["webhook"]["id"], made["secret"]
        return self

    def events(self):
        """What has come, oldest first, as checked by the Standard Webhooks library."""
        events = [Webhook(self.secret).verify(*request) for request in self.requests]
        return sorted(events, key=lambda event: event["timestamp"])

    def heard(self):
        return [(event["type"], event["data"]["player"]["id"]) for event in self.events()]

    def text(self):
        return json.dumps(self.events())

    def log(self):
        query = """query($id: ID!) {
            webhookDeliveries(webhookId: $id) { nodes { status attempts result } }
        }"""
        nodes = self.owner.query(query, id=self.id)["webhookDeliveries"]["nodes"]
        return [tuple(node.values()) for node in nodes]

    def handle_error(self, *_arguments):
        """The sender hangs up on slow receivers."""


@pytest.fixture
def new_receiver(settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    started = []

    def start():
        started.append(receiver := Receiver())
        threading.Thread(target=receiver.serve_forever, args=(0.01,), daemon=True).start()
        return receiver

    yield start
    for receiver in started:
        receiver.shutdown()
        receiver.server_close()


@pytest.fixture
def receiver(new_receiver):
    return new_receiver()
