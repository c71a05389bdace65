"""HTTP requests to addresses that users have chosen. Only a checked address is dialled."""

import asyncio
import json
import socket
import ssl
from collections.abc import AsyncIterator, Coroutine, Iterator, Mapping
from contextlib import aclosing, asynccontextmanager, closing, contextmanager
from enum import StrEnum
from functools import cache
from typing import Any, TypeVar

import httpx

from foundation.addresses import is_loopback, may_dial

T = TypeVar("T")

#: How long to try one of a host's addresses before the next.
_CONNECT_SECONDS = 4


class Fault(StrEnum):
    UNKNOWN_HOST = "UNKNOWN_HOST"
    PRIVATE_ADDRESS = "PRIVATE_ADDRESS"
    CONNECTION_FAILED = "CONNECTION_FAILED"
    TIMEOUT = "TIMEOUT"
    BAD_ANSWER = "BAD_ANSWER"


class Failed(Exception):
    def __init__(self, fault: Fault, detail: str = "") -> None:
        super().__init__(f"{fault} {detail}".strip())
        self.fault = fault


def run(work: Coroutine[Any, Any, T]) -> T:
    with event_loop() as loop:
        return loop.run_until_complete(work)


@contextmanager
def event_loop() -> Iterator[asyncio.AbstractEventLoop]:
    # Not `asyncio.run`, which would wait for a look-up that hangs.
    with closing(asyncio.new_event_loop()) as loop:
        try:
            yield loop
        finally:
            loop.run_until_complete(loop.shutdown_asyncgens())


def deadline_in(seconds: float) -> float:
    return asyncio.get_running_loop().time() + seconds


async def addresses_of(url: httpx.URL, *, deadline: float) -> list[str]:
    """Those that may be dialled, of which there is at least one."""
    try:
        async with asyncio.timeout_at(deadline):
            found = await resolve(url.raw_host.decode())
    except OSError:
        raise Failed(Fault.UNKNOWN_HOST) from None
    if is_loopback(url.host):  # whatever the resolver makes of `localhost`
        found = list(filter(is_loopback, found))
    if addresses := list(filter(may_dial, found)):
        return addresses
    raise Failed(Fault.PRIVATE_ADDRESS)


@asynccontextmanager
async def request(
    method: str,
    url: httpx.URL,
    addresses: list[str],
    *,
    headers: Mapping[str, str],
    body: str | bytes | None = None,
    deadline: float,
) -> AsyncIterator[httpx.Response]:
    """The answer, with its body unread. The deadline covers reading it too."""
    try:
        async with asyncio.timeout_at(deadline), new_transport() as transport:
            response = await _send(transport, method, url, addresses, headers, body)
            async with aclosing(response):
                yield response
    except TimeoutError:
        raise Failed(Fault.TIMEOUT) from None
    except (httpx.TransportError, OSError):
        raise Failed(Fault.CONNECTION_FAILED) from None


async def get_json(url: httpx.URL, *, most_bytes: int, deadline: float) -> object:
    addresses = await addresses_of(url, deadline=deadline)
    headers = {"Accept": "application/json", "Accept-Encoding": "identity", "User-Agent": "Stolik"}
    async with request("GET", url, addresses, headers=headers, deadline=deadline) as response:
        if response.status_code != httpx.codes.OK:
            raise Failed(Fault.BAD_ANSWER, f"status {response.status_code}")
        return await read_json(response, most_bytes=most_bytes)


async def read_json(response: httpx.Response, *, most_bytes: int) -> object:
    """Nothing is decompressed, so the request must have asked for no encoding."""
    body = bytearray()
    async for part in response.aiter_raw():
        body += part
        if len(body) > most_bytes:
            raise Failed(Fault.BAD_ANSWER, "too long")
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise Failed(Fault.BAD_ANSWER, "not JSON") from None


async def resolve(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_kind, address in found))


def new_transport() -> httpx.AsyncBaseTransport:
    """A bare transport follows no redirect, keeps no cookie and knows of no proxy."""
    return httpx.AsyncHTTPTransport(verify=_certificates())


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def _send(
    transport: httpx.AsyncBaseTransport,
    method: str,
    url: httpx.URL,
    addresses: list[str],
    headers: Mapping[str, str],
    body: str | bytes | None,
) -> httpx.Response:
    """It dials the very address that was checked. The name is only for TLS and `Host`."""
    for address in addresses:
        message = httpx.Request(
            method,
            url.copy_with(host=address),
            headers={"Host": url.netloc.decode(), **headers},
            content=body,
            extensions={
                "sni_hostname": url.raw_host.decode(),
                "timeout": {"connect": _CONNECT_SECONDS},
            },
        )
        try:
            return await transport.handle_async_request(message)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            continue
    raise Failed(Fault.CONNECTION_FAILED)
