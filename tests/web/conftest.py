"""Opens the client's pages in Chromium."""

import json

import pytest


@pytest.fixture
def visit(site, open_page):
    """`visit(path, client, **PHONE)` is a browser of its own, signed in as that client, if any."""

    def visit(path, client=None, before=None, **options):
        if client:
            token = {"name": "stolik.token", "value": json.dumps(client.token)}
            options["storage_state"] = {"origins": [{"origin": site.url, "localStorage": [token]}]}
        page = open_page(base_url=site.url, reduced_motion="reduce", **options)
        if before:
            before(page)
        page.goto(path)
        return page

    return visit
