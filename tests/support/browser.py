"""Real Chromium, driven by Playwright."""

import asyncio

import pytest

from tests.support.programs import find_chromium

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 390, "height": 780}, "is_mobile": True, "has_touch": True}
#: `page.route` does not see what a service worker fetches.
_NO_WORKER = {"service_workers": "block"}

#: Chromium's own interface has renderers too, which no test looks at.
LIGHT = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,"
    "InitialWebUI,WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
]


@pytest.fixture(scope="session")
def shared_chromium():
    """The browser, and the event loop through which Playwright drives it."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=LIGHT)
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield browser, loop
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.fixture
def chromium(shared_chromium):
    """Playwright's loop makes Django refuse queries, and `asyncio.run` fail, on this thread.

    So it counts as running only during the tests that use it.
    """
    browser, loop = shared_chromium
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        asyncio._set_running_loop(loop)
        yield browser
        asyncio._set_running_loop(None)


@pytest.fixture
def open_page(chromium):
    """`open_page(**PHONE)` is a browser of its own. Any `page.errors` fail the test."""
    pages = []

    def open_page(**options):
        page = chromium.new_context(**{**DESKTOP, **_NO_WORKER, **options}).new_page()
        page.errors = []
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        pages.append(page)
        return page

    yield open_page
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.context.close()
    assert errors == []
