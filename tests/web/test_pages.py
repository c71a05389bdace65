"""What the server itself does for the client: empty pages, QR codes and translations."""

import re
from io import BytesIO
from pathlib import Path

import polib
import pytest
import segno

import web

WEB = Path(web.__file__).parent
SCRIPTS = {path: path.read_text() for path in WEB.glob("static/**/*.js")}


def qr_code_of(address):
    svg = BytesIO()
    segno.make_qr(address, error="m").save(svg, kind="svg", light="white", omitsize=True)
    return svg.getvalue()


def test_a_private_matchs_page_is_that_of_a_match_that_does_not_exist(site):
    id, *_clients = site.match(isPrivate=True)

    private, missing = (site.http.get(f"/matches/{some}/") for some in (id, "nothing"))

    assert (private.status_code, private.text) == (200, missing.text)


@pytest.mark.parametrize("path", ["/", "/matches/1/", "/tournaments/1/"])
def test_a_page_may_load_nothing_inline_and_nothing_from_elsewhere(site, path):
    policy = site.http.get(path).headers["Content-Security-Policy"]

    sources = {source for directive in policy.split("; ") for source in directive.split()[1:]}
    assert policy.startswith("default-src 'none';")
    assert sources == {"'none'", "'self'", "'script'", site.url.replace("http", "ws")}


def test_plain_http_gets_no_header_that_a_browser_would_complain_of(client):
    assert "Cross-Origin-Opener-Policy" not in client.get("/").headers


def test_every_fixed_link_leads_somewhere(site):
    texts = [site.http.get("/").text, *SCRIPTS.values()]
    links = {link for text in texts for link in re.findall(r'(?:href|src)(?:=|: )"(/.*?)"', text)}
    assert {"/graphql", "/api/v1/docs", "/admin/", "/accounts/forgot/"} <= links

    for link in (*links, "/favicon.ico"):
        answer = site.http.get(link, headers={"Accept": "text/html"}, follow_redirects=True)
        assert answer.status_code == 200, link


@pytest.mark.parametrize(
    ("public_url", "origin"),
    [
        ("http://stolik.test", "http://stolik.test"),
        ("", "http://club.test:8000"),
        ("http://localhost:8000", "http://club.test:8000"),
        ("http://127.0.0.1:8000", "http://club.test:8000"),
        ("http://0.0.0.0:8000", "http://club.test:8000"),
    ],
)
def test_a_qr_code_leads_to_an_address_that_a_phone_can_reach(client, settings, public_url, origin):
    settings.PUBLIC_URL = public_url

    answer = client.get("/tournaments/1/qr.svg?code=CDF-GHJ", headers={"Host": "club.test:8000"})

    assert answer.content == qr_code_of(f"{origin}/tournaments/1/#code=CDF-GHJ")


@pytest.mark.parametrize("code", ["<b>", "C" * 5000])
def test_a_qr_code_carries_no_other_text(client, code):
    assert client.get("/matches/1/qr.svg", {"code": code}).status_code == 400


def test_every_message_of_the_scripts_is_served_in_polish_with_its_placeholders(client):
    call = re.compile(r'\b(?:_|ngettext)\(\s*"(.+?)"')
    messages = {message for script in SCRIPTS.values() for message in call.findall(script)}
    catalogue = polib.mofile(WEB / "locale/pl/LC_MESSAGES/djangojs.mo")
    polish = {entry.msgid: entry.msgstr or entry.msgstr_plural[0] for entry in catalogue}

    assert messages == set(polish)
    for message in messages:
        assert set(re.findall(r"{\w+}", message)) == set(re.findall(r"{\w+}", polish[message]))
    assert (
        b"Rozstaw flot" in client.get("/translations.js", headers={"Accept-Language": "pl"}).content
    )
