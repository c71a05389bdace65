"""Posts messages to one URL: all at once, to a checked address, and within a fixed time."""

import asyncio
import socket
import ssl
from collections.abc import Sequence
from contextlib import closing
from enum import StrEnum
from functools import cache
from typing import NamedTuple, TypeAlias

import httpx

from api.webhooks.addresses import may_dial

#: For everything: the look-up, connecting, sending, and the head of the answer.
TIMEOUT_SECONDS = 10.0
#: How long to try one of a host's addresses before the next.
_CONNECT_SECONDS = 4
_HEADERS = {"Content-Type": "application/json", "User-Agent": "Stolik-Webhooks"}


class Message(NamedTuple):
    headers: dict[str, str]
    body: str


class Fault(StrEnum):
    UNKNOWN_HOST = "UNKNOWN_HOST"
    PRIVATE_ADDRESS = "PRIVATE_ADDRESS"
    CONNECTION_FAILED = "CONNECTION_FAILED"
    TIMEOUT = "TIMEOUT"


#: The receiver's HTTP status, or why there is none.
Result: TypeAlias = int | Fault


def post_all(url: str, messages: Sequence[Message]) -> list[Result]:
    # Not `asyncio.run`, which would wait for a look-up that hangs.
    with closing(asyncio.new_event_loop()) as loop:
        results = loop.run_until_complete(_post_all(httpx.URL(url), messages))
        loop.run_until_complete(loop.shutdown_asyncgens())
        return results


async def resolve(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_kind, address in found))


def new_transport() -> httpx.AsyncBaseTransport:
    """A bare transport follows no redirect, keeps no cookie and knows of no proxy."""
    return httpx.AsyncHTTPTransport(verify=_certificates())


@cache
def _certificates() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def _post_all(url: httpx.URL, messages: Sequence[Message]) -> list[Result]:
    deadline = asyncio.get_running_loop().time() + TIMEOUT_SECONDS
    try:
        async with asyncio.timeout_at(deadline):
            addresses = list(filter(may_dial, await resolve(url.raw_host.decode())))
    except OSError:
        return [Fault.UNKNOWN_HOST] * len(messages)
    if not addresses:
        return [Fault.PRIVATE_ADDRESS] * len(messages)

    async def post(message: Message) -> Result:
        try:
            async with asyncio.timeout_at(deadline), new_transport() as transport:
                return await _post(transport, url, addresses, message)
        except TimeoutError:
            return Fault.TIMEOUT
        except (httpx.TransportError, OSError):
            return Fault.CONNECTION_FAILED

    return await asyncio.gather(*map(post, messages))


async def _post(
    transport: httpx.AsyncBaseTransport, url: httpx.URL, addresses: list[str], message: Message
) -> Result:
    """It dials the very address that was checked. The name is only for TLS and `Host`."""
    for address in addresses:
        request = httpx.Request(
            "POST",
            url.copy_with(host=address),
            headers={"Host": url.netloc.decode(), **_HEADERS, **message.headers},
            content=message.body,
            extensions={
                "sni_hostname": url.raw_host.decode(),
                "timeout": {"connect": _CONNECT_SECONDS},
            },
        )
        try:
            response = await transport.handle_async_request(request)
        except (httpx.ConnectError, httpx.ConnectTimeout):
            continue
        await response.aclose()  # the body is never read
        return response.status_code
    return Fault.CONNECTION_FAILED
