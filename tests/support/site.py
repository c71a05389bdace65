"""The real web application on a real socket, in a thread of the test process, with no workers."""

import threading
import time

import pytest
import uvicorn

from tests.support.client import Site, eventually


@pytest.fixture(scope="session")
def web_server(open_database):
    from api.streams import sources
    from config import processes
    from config.web_server import web_config

    listener = processes.listen("127.0.0.1", 0)
    server = uvicorn.Server(web_config())
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("api.health.keep_reporting", _stay_silent)  # the `clock` fixture does it
        sources.POLL_SECONDS = 0.5  # tests of lost notices wait for it
        thread.start()
        eventually(lambda: server.started)
    server.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    yield server
    server.should_exit = True
    thread.join(5)


@pytest.fixture(scope="session")
def site_url(web_server):
    return web_server.url


async def _stay_silent():
    pass


@pytest.fixture
def site(db, site_url):
    """`site.guest()`, `site.account(name)`, `site.client()` and `site.match()` give clients."""
    site = Site(site_url)
    with site.closing:
        yield site
    eventually(_is_idle)  # a closed page's last request must end before its rows are deleted


def _is_idle():
    from api import lanes

    for _look in range(2):  # a request that has arrived reaches its lane in between
        time.sleep(0.005)
        if lanes.MOVES.is_busy or lanes.OTHER.is_busy:
            return False
    return True
