"""A wrong setting stops the start with one clear line, and a proxy is trusted only if named."""

import asyncio
import socket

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
        ("STOLIK_DATA_DIR", "/dev/null/data"),
        ("STOLIK_RATE_LIMITS", "sometimes"),
        ("STOLIK_TRUSTED_PROXIES", "everyone"),
        ("STOLIK_PUBLIC_URL", "stolik.example"),
        ("STOLIK_PUBLIC_URL", "https://stolik.example"),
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


def test_a_port_in_use_and_workers_without_redis_are_named(fresh):
    assert "REDIS_URL" in only_line(fresh.run("serve", "--port", fresh.port, "--workers", 2))
    with socket.create_server(("127.0.0.1", fresh.port)):
        assert "in use" in only_line(fresh.run("serve", "--port", fresh.port))


def test_behind_a_tls_proxy_the_deployment_check_is_clean(fresh):
    proxied = {"STOLIK_PUBLIC_URL": "https://stolik.example", "STOLIK_TRUSTED_PROXIES": "127.0.0.1"}
    result = fresh.run("check", "--deploy", "--fail-level", "DEBUG", **proxied)
    assert result.stdout.strip().endswith("no issues (0 silenced)."), result.stderr


@pytest.mark.parametrize(
    ("trusted", "expected"),
    [
        ([], ["127.0.0.1", "http"]),
        (["192.0.2.0/24"], ["127.0.0.1", "http"]),
        (["127.0.0.1/32"], ["198.51.100.7", "https"]),
    ],
)
def test_an_address_is_taken_only_from_a_named_proxy(settings, trusted, expected):
    async def echo(scope, receive, send):
        await JSONResponse([scope["client"][0], scope["scheme"]])(scope, receive, send)

    async def ask():
        in_memory = httpx.ASGITransport(build_application(echo))
        headers = {"X-Forwarded-For": "203.0.113.1, 198.51.100.7", "X-Forwarded-Proto": "https"}
        async with httpx.AsyncClient(transport=in_memory) as client:
            return (await client.get("http://stolik.test/", headers=headers)).json()

    settings.TRUSTED_PROXIES = trusted
    assert asyncio.run(ask()) == expected


def test_metrics_are_not_served_by_default(site):
    assert site.client("").request("GET", "/metrics").status_code == 404
