"""How large a request may be. The limits on rates stand beside what they guard."""

import re
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Refusal

BODY_BYTES = 256 * 1024
UPLOAD_BYTES = 2 * 1024 * 1024
#: Above `BODY_BYTES` a socket's message is refused by name. Above this it is not even read.
SOCKET_MESSAGE_BYTES = 4 * BODY_BYTES
#: Of the bodies from one address that are being read or are waiting. Each counts as 16 kB or more.
WAITING_BYTES = 32 * 1024 * 1024
HEAD_BYTES = 64 * 1024
URL_PARAMETERS = 100
JSON_DEPTH = 32
PAGE_SIZE = 100
DEFAULT_PAGE_SIZE = 20
SUBSCRIPTIONS_PER_SOCKET = 100
#: The different queries and variables that one socket's operations keep in memory.
HELD_BYTES_PER_SOCKET = 64 * 1024

#: The first half of a character that JSON escapes as two, without the second.
_HALF_CHARACTER = re.compile(rb"(?<!\\)\\ud[89ab]\w\w(?!\\ud[c-f])", re.IGNORECASE)


def exceeded(rule: str, limit: int, what: str) -> Refusal:
    message = _("The limit is %(limit)d %(what)s.") % {"limit": limit, "what": what}
    return Refusal(ErrorCode.LIMIT_EXCEEDED, message, rule=rule)


def too_large(limit: int) -> Refusal:
    return exceeded("BODY_SIZE", limit, _("bytes for the size of a body or message"))


def page_size(asked: int | None, *, field: str) -> int:
    if asked is None:
        return DEFAULT_PAGE_SIZE
    if asked < 0:
        raise Refusal(ErrorCode.INVALID_INPUT, _("A page size cannot be negative."), field=field)
    if asked > PAGE_SIZE:
        raise exceeded("PAGE_SIZE", PAGE_SIZE, _("items for the page size"))
    return asked


def read_json(content: bytes | str) -> Any:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if len(data) > BODY_BYTES:
        raise too_large(BODY_BYTES)
    try:
        value = msgspec.json.decode(data)
        if data.count(b"[") + data.count(b"{") <= JSON_DEPTH or _depth(value) <= JSON_DEPTH:
            return value
    except RecursionError:
        pass
    except (msgspec.DecodeError, UnicodeError) as error:
        cause = _("a character is cut in half") if _HALF_CHARACTER.search(data) else error
        message = _("This is not valid JSON: %(cause)s.") % {"cause": cause}
        raise Refusal(ErrorCode.INVALID_INPUT, message) from None
    raise exceeded("JSON_DEPTH", JSON_DEPTH, _("levels of JSON nesting depth"))


def _depth(value: Any) -> int:
    if not isinstance(value, dict | list):
        return 0
    return 1 + max(map(_depth, value.values() if isinstance(value, dict) else value), default=0)
