"""A wrong setting stops the start with one clear line, and a proxy is trusted only if named."""

import asyncio
import os
import socket
from urllib.parse import urlsplit

import httpx
import pytest
from starlette.responses import JSONResponse

from api.application import build_application
from tests.support.stack import free_port

pytestmark = pytest.mark.pure


@pytest.fixture
def fresh(start_stack):
    with start_stack(DATABASE_URL="", REDIS_URL="") as stack:
        yield stack


def only_line(result):
    assert result.returncode == 1
    (line,) = result.stderr.splitlines()
    return line


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@127.0.0.1/stolik"),
        ("DATABASE_URL", "postgresql://user:hunter2@127.0.0.1:port/stolik"),
        ("DATABASE_URL", "postgresql://user:hunter2@127.0.0.1"),
        ("REDIS_URL", "127.0.0.1:6379"),
        ("REDIS_URL", "redis://:hunter2@127.0.0.1:1/abc"),
        ("REDIS_URL", "rediss://:hunter2@127.0.0.1:1/0?ssl_cert_reqs=sometimes"),
        ("DJANGO_SETTINGS_MODULE", "another_project.settings"),
        ("STOLIK_DATA_DIR", "~nobody-by-this-name/data"),
        ("STOLIK_DATA_DIR", "/dev/null/data"),
        ("STOLIK_RATE_LIMITS", "sometimes"),
        ("STOLIK_TRUSTED_PROXIES", "everyone"),
        ("STOLIK_PUBLIC_URL", "stolik.example"),
        ("STOLIK_PUBLIC_URL", "https://stolik.example"),
        ("STOLIK_PUBLIC_URL", "http://stolik.example/games"),
        ("STOLIK_TIME_ZONE", "Europe/Atlantis"),
    ],
)
def test_a_wrong_setting_is_named_and_never_quoted(fresh, name, value):
    line = only_line(fresh.run("serve", "--port", fresh.port, **{name: value}))
    assert name in line
    assert "hunter2" not in line


def test_a_database_that_cannot_be_reached_is_named(fresh):
    nobody_there = f"postgresql://user:hunter2@127.0.0.1:{free_port()}/stolik"
    line = only_line(fresh.run("serve", "--port", fresh.port, DATABASE_URL=nobody_there))
    assert ("DATABASE_URL" in line, "refused" in line, "hunter2" in line) == (True, True, False)


def test_an_empty_secret_key_is_named(fresh):
    (fresh.folder / "data").mkdir()
    (fresh.folder / "data" / "secret-key").touch()
    assert "secret-key is empty" in only_line(fresh.run("setup"))


def test_a_backup_of_the_wrong_folder_makes_no_database_there(fresh):
    assert "has no database" in only_line(fresh.run("backup", "copy.sqlite3"))
    assert not list(fresh.folder.rglob("*.sqlite3"))


def test_two_first_starts_take_turns_and_keep_the_database_private(fresh):
    (fresh.folder / "data").mkdir(mode=0o755)
    starts = [fresh.spawn("setup") for _ in range(2)]
    assert [start.wait() for start in starts] == [0, 0], fresh.log.read_text()
    assert (fresh.folder / "data" / "stolik.sqlite3").stat().st_mode & 0o077 == 0


@pytest.mark.services
def test_a_postgresql_that_cannot_be_written_to_is_named(start_stack):
    with start_stack() as stack:
        url = stack.environment["DATABASE_URL"]
        url += "&" if "?" in url else "?"
        for option, cause in {
            "default_transaction_read_only%3Don": "it is read-only",
            "search_path%3Dnowhere": "no schema",
        }.items():
            assert cause in only_line(
                stack.run("setup", DATABASE_URL=f"{url}options=-c%20{option}")
            )


@pytest.mark.services
def test_a_redis_that_refuses_us_is_named_before_a_database_is_made(start_stack):
    no_such_database = urlsplit(os.environ["REDIS_URL"])._replace(path="/9999").geturl()
    with start_stack(DATABASE_URL="", REDIS_URL=no_such_database) as stack:
        port = ["--port", stack.port]
        for command in (["serve", *port], ["web", *port], ["worker"], ["scheduler"]):
            assert "REDIS_URL" in only_line(stack.run(*command))
        assert not list(stack.folder.rglob("*.sqlite3"))


def test_a_port_in_use_and_workers_without_redis_are_named(fresh):
    assert "REDIS_URL" in only_line(fresh.run("serve", "--port", fresh.port, "--workers", 2))
    with socket.create_server(("127.0.0.1", fresh.port)):
        assert "in use" in only_line(fresh.run("serve", "--port", fresh.port))


def test_behind_a_tls_proxy_the_deployment_check_is_clean(fresh):
    proxied = {"STOLIK_PUBLIC_URL": "https://stolik.example", "STOLIK_TRUSTED_PROXIES": "127.0.0.1"}
    result = fresh.run("check", "--deploy", "--fail-level", "DEBUG", **proxied)
    assert result.stdout.strip().endswith("no issues (1 silenced)."), result.stderr


@pytest.mark.parametrize(
    ("trusted", "expected"),
    [
        ([], ["127.0.0.1", "http"]),
        (["192.0.2.0/24"], ["127.0.0.1", "http"]),
        (["127.0.0.1/32"], ["198.51.100.7", "https"]),
    ],
)
def test_an_address_is_taken_only_from_a_named_proxy(settings, monkeypatch, trusted, expected):
    async def echo(scope, receive, send):
        await JSONResponse([scope["client"][0], scope["scheme"]])(scope, receive, send)

    async def ask():
        in_memory = httpx.ASGITransport(build_application())
        headers = {"X-Forwarded-For": "203.0.113.1, 198.51.100.7", "X-Forwarded-Proto": "https"}
        async with httpx.AsyncClient(transport=in_memory) as client:
            return (await client.get("http://stolik.test/", headers=headers)).json()

    monkeypatch.setattr("api.application.DjangoApplication", lambda: echo)
    settings.TRUSTED_PROXIES = trusted
    assert asyncio.run(ask()) == expected


def test_metrics_are_not_served_by_default(site):
    assert site.client("").request("GET", "/metrics").status_code == 404
