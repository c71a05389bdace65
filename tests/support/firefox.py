"""Debian's Firefox, driven over WebDriver BiDi. Playwright drives only its own build of Firefox."""

import json
import shutil
import subprocess
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.support.client import eventually


@contextmanager
def running_firefox(profile):
    command = [shutil.which("firefox-esr"), "--headless", "--no-remote", "--profile", profile]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen([*command, "--remote-debugging-port=0"], **quiet) as process:
        try:
            announced = profile / "WebDriverBiDiServer.json"
            server = json.loads(
                eventually(lambda: announced.exists() and announced.read_text(), 90)
            )
            url = f"ws://{server['ws_host']}:{server['ws_port']}/session"
            with connect(url, proxy=None, max_size=None) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


class Firefox:
    """Its one tab. `errors` is what the page threw, or wrote to the console as an error."""

    def __init__(self, socket):
        self.socket, self.ids, self.errors, self.loads = socket, count(1), [], 0
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded", "browsingContext.load"])
        self.tab = self.call("browsingContext.getTree")["contexts"][0]["context"]

    def call(self, method, **params):
        id = next(self.ids)
        self.socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (message := self._receive()).get("id") != id:
            self._note(message)
        assert message["type"] == "success", message
        return message["result"]

    def goto(self, url):
        self.call("browsingContext.navigate", context=self.tab, url=url, wait="complete")

    @contextmanager
    def loading(self):
        """Waits, after the block, for the page to which it leads."""
        self.loads = 0
        yield
        while not self.loads:
            self._note(self._receive())

    def evaluate(self, expression):
        target = {"context": self.tab}
        answer = self.call(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"]

    def find(self, selector, text=""):
        """Waits for an element that holds `text`."""
        expression = f"""[...document.querySelectorAll({json.dumps(selector)})]
            .find((element) => element.textContent.includes({json.dumps(text)}))"""
        return eventually(lambda: self.evaluate(expression).get("sharedId"))

    def click(self, selector, text=""):
        origin = {"type": "element", "element": {"sharedId": self.find(selector, text)}}
        self.call(
            "script.callFunction",
            functionDeclaration="(element) => element.scrollIntoView({block: 'center'})",
            arguments=[origin["element"]],
            target={"context": self.tab},
            awaitPromise=False,
        )
        steps = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": origin},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.call("input.performActions", context=self.tab, actions=[mouse])

    def _receive(self):
        return json.loads(self.socket.recv(timeout=60))

    def _note(self, event):
        if event["method"] == "browsingContext.load":
            self.loads += 1
        elif event["params"]["level"] == "error":
            self.errors.append(event["params"]["text"])
