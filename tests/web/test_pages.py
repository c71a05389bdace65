"""What the server itself does for the client: empty pages, QR codes and translations."""

import re
from io import BytesIO
from pathlib import Path

import polib
import pytest
import segno

import web

WEB = Path(web.__file__).parent
BOARDS = sorted(board.parents[1] for board in WEB.parent.glob("plugins/*/static/board.js"))


def scripts_in(package):
    return [path.read_text() for path in package.glob("static/**/*.js")]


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
    texts = [site.http.get("/").text, *scripts_in(WEB)]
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


@pytest.mark.parametrize("package", [WEB, *BOARDS], ids=lambda package: package.name)
def test_every_message_of_the_scripts_is_in_polish_with_its_placeholders(package):
    call = re.compile(r'\b(?:_|ngettext)\(\s*"(.+?)"')
    messages = {message for script in scripts_in(package) for message in call.findall(script)}
    catalogue = polib.mofile(package / "locale/pl/LC_MESSAGES/djangojs.mo")
    polish = {entry.msgid: entry.msgstr or entry.msgstr_plural[0] for entry in catalogue}

    assert messages == set(polish)
    for message in messages:
        assert set(re.findall(r"{\w+}", message)) == set(re.findall(r"{\w+}", polish[message]))


def test_a_games_own_texts_are_served_with_the_clients(client):
    served = client.get("/translations.js", headers={"Accept-Language": "pl"}).content
    assert b"Rozstaw flot" in served


def test_the_built_in_boards_import_only_their_own_files_and_the_kit():
    scripts = [script for package in BOARDS for script in scripts_in(package)]
    sources = {source for script in scripts for source in re.findall(r'from "(.+?)"', script)}
    assert {source for source in sources if not source.startswith("./")} == {"/static/web/kit.js"}
