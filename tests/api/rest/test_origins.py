"""Pages on other origins may call the API, which is safe because it never reads a cookie."""

import pytest
from django.test import Client as Browser

from players.models import Player
from tests.api.rest.calls import call, problem

ORIGIN = {"Origin": "https://app.example"}


@pytest.mark.parametrize("path", ["/graphql", "/api/v1/matches", "/api/v1/me/events"])
def test_a_preflight_allows_the_headers_of_the_api_and_no_credentials(site, path):
    asked = "authorization, content-type, idempotency-key, if-none-match, last-event-id"
    preflight = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": asked}
    response = site.http.options(path, headers=ORIGIN | preflight)
    assert (response.status_code, response.headers["Access-Control-Allow-Origin"]) == (200, "*")
    assert response.headers["Access-Control-Allow-Headers"] == asked
    assert "Access-Control-Allow-Credentials" not in response.headers


@pytest.mark.parametrize("path", ["/games", "/nothing", "/me", "/me/events"])
def test_a_page_can_read_answers_and_problems_with_their_headers(site, path):
    headers = call(site.client(), "GET", path, headers=ORIGIN).headers
    assert headers["Access-Control-Allow-Origin"] == "*"
    assert {"ETag", "Retry-After"} <= set(headers["Access-Control-Expose-Headers"].split(", "))
    assert "Set-Cookie" not in headers


def test_pages_that_use_cookies_are_closed_to_other_origins(site):
    assert "Access-Control-Allow-Origin" not in site.http.get("/admin/", headers=ORIGIN).headers


def test_a_session_cookie_opens_the_admin_but_not_the_api(site):
    account, browser = site.account("Root"), Browser()
    Player.objects.filter(pk=account.id).update(is_staff=True, is_superuser=True)
    browser.force_login(Player.objects.get(pk=account.id))
    visitor = site.client()
    visitor.headers = {"Cookie": f"sessionid={browser.cookies['sessionid'].value}"}
    assert visitor.request("GET", "/admin/").status_code == 200
    assert visitor.query("{ me { id } }") == {"me": None}
    for path in ("/me", "/me/events"):
        assert problem(call(visitor, "GET", path)) == (401, "UNAUTHENTICATED")


def test_a_token_counts_only_as_a_bearer_header(site):
    token = site.guest().token
    in_address = call(site.client(), "GET", "/me/events", access_token=token)
    as_basic = call(site.client(), "GET", "/me", headers={"Authorization": f"Basic {token}"})
    assert problem(in_address) == (400, "INVALID_INPUT", "access_token")
    assert problem(as_basic) == (401, "UNAUTHENTICATED")
