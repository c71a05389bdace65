"""Takes a request in: reads its body within the limits, and says who pays for the work.

The body can then be received as usual, and is also in the scope as `body`.
"""

import asyncio
from collections import Counter
from collections.abc import Hashable

from django.conf import settings
from django.utils.translation import gettext as _
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api import lanes, limits
from api.middleware import address_of, refused
from foundation.refusals import ErrorCode, Refusal

_LEAST_BYTES = 16 * 1024
_SILENT_SECONDS = 60

#: Of the requests whose answers have not begun.
_waiting_bytes: Counter[Hashable] = Counter()


class Intake:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        authorization = headers.get("authorization")
        claim = _Claim(address_of(scope), has_token=bool(authorization))
        try:
            try:
                body = await _read(scope, headers, receive, claim)
            except Refusal as refusal:
                return await refused(scope["path"], refusal)(scope, receive, send)
            if body is None:
                return None
            # With no token, those who ask for the same thing count as one caller.
            asked = (scope["path"], scope["query_string"], headers.get("cookie"), body)
            lanes.charge_to(claim.address, authorization=authorization, or_else=asked)
            scope["body"] = body
            unread: list[Message] = [{"type": "http.request", "body": body}]

            async def replay() -> Message:
                return unread.pop() if unread else await receive()

            async def answer(message: Message) -> None:
                claim.release()
                await send(message)

            return await self.app(scope, replay, answer)
        finally:
            claim.release()


class _Claim:
    """One request's part of what its address may have waiting. Large bodies, and requests with no
    token, each have an allowance of their own, so that they cannot lock a player's moves out."""

    def __init__(self, address: str, *, has_token: bool) -> None:
        self.address, self._has_token = address, has_token
        self._pool: Hashable = None
        self._size = 0

    def set(self, size: int) -> None:
        self.release()
        self._pool = (self.address, "large" if size > _LEAST_BYTES else self._has_token)
        self._size = max(size, _LEAST_BYTES)
        _waiting_bytes[self._pool] += self._size
        if _waiting_bytes[self._pool] > limits.WAITING_BYTES and settings.RATE_LIMITS:
            raise Refusal(
                ErrorCode.RATE_LIMITED,
                _("Too many requests from your address are waiting. Wait, then try again."),
                rule="WAITING_REQUESTS",
                retry_after_seconds=2,
            )

    def release(self) -> None:
        if self._size:
            _waiting_bytes[self._pool] -= self._size
            self._size = 0
            if not _waiting_bytes[self._pool]:
                del _waiting_bytes[self._pool]


async def _read(scope: Scope, headers: Headers, receive: Receive, claim: _Claim) -> bytes | None:
    """No further than the limit, whatever the headers claim. None if the client has gone."""
    if scope["query_string"].count(b"&") >= limits.URL_PARAMETERS:
        what = _("parameters in an address")
        raise limits.exceeded("URL_PARAMETERS", limits.URL_PARAMETERS, what)
    limit = limits.UPLOAD_BYTES if scope["path"].startswith("/admin/") else limits.BODY_BYTES
    declared = headers.get("content-length", "0")
    if declared.isdecimal() and int(declared[:20]) > limit:
        raise limits.too_large(limit)
    body, more = bytearray(), True
    while more:
        if len(body) > _LEAST_BYTES:
            claim.set(len(body))
        message = await (_more(receive) if body else receive())
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        if len(body) > limit:
            raise limits.too_large(limit)
        more = message.get("more_body", False)
    claim.set(len(body))
    return bytes(body)


async def _more(receive: Receive) -> Message:
    try:
        async with asyncio.timeout(_SILENT_SECONDS):
            return await receive()
    except TimeoutError:
        raise limits.exceeded(
            "BODY_PAUSE", _SILENT_SECONDS, _("seconds of pause in a body")
        ) from None
