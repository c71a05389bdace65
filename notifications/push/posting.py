"""One request to a push service, and what its answer means for the push."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from http import HTTPStatus

import httpx
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from foundation import outbound

#: For one request: the look-up, connecting, sending and the answer.
TIMEOUT_SECONDS = 10.0
LONGEST_WAIT_SECONDS = 86_400
#: After a 429 that names no time. FCM asks for at least this.
THROTTLED_SECONDS = 60
_MOST_BYTES = 20_000
_HEADERS = {"Accept-Encoding": "identity", "User-Agent": "Stolik-Push"}


class Verdict(Enum):
    ACCEPTED = auto()
    TRY_AGAIN = auto()
    #: Sending it again would not help, but the device may be sound.
    REFUSED = auto()
    DEVICE_GONE = auto()


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    #: Such as "403 SENDER_ID_MISMATCH" or "TIMEOUT". Empty if the push was accepted.
    error: str = ""
    wait_seconds: int = 0


@dataclass(frozen=True)
class Answer:
    status: int
    #: Its JSON, or None.
    body: object
    wait_seconds: int

    def find(self, *path: str) -> object:
        found = self.body
        for name in path:
            found = found.get(name) if isinstance(found, dict) else None
        return found

    def outcome(self, reason: object = None, *, is_gone: bool = False) -> Outcome:
        """`reason` is the service's word for an error. Nothing longer of its answer is kept."""
        if 200 <= self.status < 300:
            return Outcome(Verdict.ACCEPTED)
        is_word = isinstance(reason, str) and re.fullmatch(r"\w{1,40}", reason, re.ASCII)
        error = f"{self.status} {reason}" if is_word else str(self.status)
        if self.status == HTTPStatus.TOO_MANY_REQUESTS:
            return Outcome(Verdict.TRY_AGAIN, error, self.wait_seconds or THROTTLED_SECONDS)
        if self.status >= 500 or self.status == HTTPStatus.REQUEST_TIMEOUT:
            return Outcome(Verdict.TRY_AGAIN, error, self.wait_seconds)
        return Outcome(Verdict.DEVICE_GONE if is_gone else Verdict.REFUSED, error)


async def post(address: str, headers: Mapping[str, str], body: str | bytes) -> Answer:
    """Raises `outbound.Failed`."""
    url, deadline = httpx.URL(address), outbound.deadline_in(TIMEOUT_SECONDS)
    addresses, document = await outbound.addresses_of(url, deadline=deadline), None
    async with outbound.request(
        "POST", url, addresses, headers={**_HEADERS, **headers}, body=body, deadline=deadline
    ) as response:
        with suppress(outbound.Failed):
            document = await outbound.read_json(response, most_bytes=_MOST_BYTES)
    wait = read_retry_after(response.headers.get("Retry-After", ""))
    return Answer(response.status_code, document, wait)


def read_retry_after(text: str) -> int:
    """The header gives seconds or a date. 0 if it gives neither."""
    if re.fullmatch(r"[0-9]{1,20}", text):
        seconds = int(text)
    else:
        seconds = (parse_http_date_safe(text) or 0) - int(timezone.now().timestamp())
    return max(0, min(seconds, LONGEST_WAIT_SECONDS))
