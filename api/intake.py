"""Takes a request in: reads its body within the limits, and says who pays for the work.

The body can then be received as usual, and is also in the scope as `body`.
"""

from collections import Counter

from django.conf import settings
from django.utils.translation import gettext as _
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from api import lanes, limits
from api.edge import address_of, refused
from foundation.refusals import ErrorCode, Refusal

_LEAST_BYTES = 16 * 1024

#: By address, of the requests whose answers have not begun.
_waiting_bytes: Counter[str] = Counter()


class Intake:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers, claim = Headers(scope=scope), _Claim(address_of(scope))
        try:
            try:
                body = await _read(scope, headers, receive, claim)
            except Refusal as refusal:
                return await refused(scope["path"], refusal)(scope, receive, send)
            if body is None:
                return None
            # With no token, those who ask for the same thing count as one caller.
            asked = (scope["path"], scope["query_string"], headers.get("cookie"), body)
            authorization = headers.get("authorization")
            lanes.charge_to(claim.address, authorization=authorization, or_else=asked)
            scope["body"] = body
            unread: list[Message] = [{"type": "http.request", "body": body}]

            async def replay() -> Message:
                return unread.pop() if unread else await receive()

            async def answer(message: Message) -> None:
                claim.set(0)
                await send(message)

            return await self.app(scope, replay, answer)
        finally:
            claim.set(0)


class _Claim:
    """One request's part of what its address may have waiting."""

    def __init__(self, address: str) -> None:
        self.address, self._size = address, 0

    def set(self, size: int) -> None:
        if size == self._size:
            return
        _waiting_bytes[self.address] += size - self._size
        self._size = size
        if not _waiting_bytes[self.address]:
            del _waiting_bytes[self.address]
        elif size and _waiting_bytes[self.address] > limits.WAITING_BYTES and settings.RATE_LIMITS:
            raise Refusal(
                ErrorCode.RATE_LIMITED,
                _("Too many requests from your address are waiting. Wait, then try again."),
                rule="WAITING_REQUESTS",
                retry_after_seconds=2,
            )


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
        claim.set(max(len(body), _LEAST_BYTES))
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body += message.get("body", b"")
        if len(body) > limit:
            raise limits.too_large(limit)
        more = message.get("more_body", False)
    claim.set(max(len(body), _LEAST_BYTES))
    return bytes(body)
