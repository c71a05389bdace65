"""Stands between a client and the test's server, and breaks the connection at chosen moments."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from select import select
from urllib.parse import urlsplit


@contextmanager
def unreliable_relay(url, *, loses):
    """Its address. The first chunk from the server that has one of `loses` in it is never
    delivered, and takes its connection with it. Each is taken off the list as it happens."""

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            client = self.request
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as server:
                while True:
                    source = select([client, server], [], [])[0][0]
                    chunk = source.recv(65536)
                    if not chunk or (source is server and is_lost(chunk)):
                        return
                    (client if source is server else server).sendall(chunk)

    def is_lost(chunk):
        for mark in loses:
            if mark in chunk:
                loses.remove(mark)
                return True
        return False

    port = urlsplit(url).port
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{relay.server_address[1]}"
        finally:
            relay.shutdown()
