"""The one place where anything that goes wrong under `/api/v1/` becomes `problem+json`."""

import logging
import re
from collections.abc import Iterable
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, Self

import msgspec
from django.core.exceptions import SuspiciousOperation
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from ninja.errors import HttpError, ValidationError

from api import http_errors
from foundation.refusals import ErrorCode, Refusal, invalid

MEDIA_TYPE = "application/problem+json"
INTERNAL_ERROR = "INTERNAL_ERROR"

_NAME_LENGTH = 100

logger = logging.getLogger(__name__)

#: By the first word of pydantic's name for the error.
_COMPLAINTS = {
    "missing": gettext_lazy("“%(field)s” is required."),
    "extra": gettext_lazy("“%(field)s” is not a field or parameter of this request."),
    "enum": gettext_lazy("“%(field)s” must be one of: %(choices)s."),
    "string": gettext_lazy("“%(field)s” must be text."),
    "int": gettext_lazy("“%(field)s” must be a whole number."),
    "less": gettext_lazy("“%(field)s” must be at most %(le)d."),
    "greater": gettext_lazy("“%(field)s” must be at least %(ge)d."),
    "bool": gettext_lazy("“%(field)s” must be true or false."),
    "time": gettext_lazy("“%(field)s” must be a time such as 2030-05-17T18:00:00+02:00."),
    "list": gettext_lazy("“%(field)s” must be a list."),
    "model": gettext_lazy("“%(field)s” must be a JSON object."),
}
_UNREADABLE = gettext_lazy("“%(field)s” cannot be read.")


@dataclass(frozen=True)
class Problem:
    status: int
    body: dict[str, object]
    headers: dict[str, str]

    @classmethod
    def of(cls, error: BaseException) -> Self:
        if refusal := _as_refusal(error):
            status, headers = http_errors.http_status(refusal), http_errors.http_headers(refusal)
            return cls(status, http_errors.problem(refusal), headers)
        # Its text may hold a secret, so the client gets none of it.
        logger.error("A REST request failed", exc_info=error)
        return cls._plain(500, INTERNAL_ERROR, _("The server has a fault."), {})

    @classmethod
    def wrong_method(cls, allowed: str) -> Self:
        message = _("This address takes only %(methods)s.") % {"methods": allowed}
        return cls._plain(405, ErrorCode.INVALID_INPUT, message, {"Allow": allowed})

    @classmethod
    def _plain(cls, status: int, code: str, detail: str, headers: dict[str, str]) -> Self:
        about = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status}
        return cls(status, {**about, "detail": detail, "code": code}, headers)

    @property
    def content(self) -> bytes:
        return msgspec.json.encode(self.body)

    def response(self) -> HttpResponse:
        return HttpResponse(self.content, MEDIA_TYPE, self.status, headers=self.headers)


def no_such_address() -> Refusal:
    message = _("There is no such address. None ends in a slash, and /api/v1/docs lists them all.")
    return Refusal(ErrorCode.NOT_FOUND, message)


def unknown(name: str) -> Refusal:
    return _complaint("extra", [name], {})


def _as_refusal(error: BaseException) -> Refusal | None:
    match error:
        case Refusal():
            return error
        case HttpError(__cause__=Refusal() as cause):  # how ninja passes on what the parser raised
            return cause
        case ValidationError(errors=errors):
            # A misspelt field is also a missing one, and the spelling is the better hint.
            first = min(errors, key=lambda each: each["type"] != "extra_forbidden")
            source, *path = first["loc"]
            path = path[1:] or path if source == "body" else path
            return _complaint(first["type"], path, first.get("ctx", {}))
        case SuspiciousOperation():
            return Refusal(ErrorCode.INVALID_INPUT, _("This request cannot be read."))
    return http_errors.unavailable(error) if isinstance(error, http_errors.DATABASE_AWAY) else None


def _complaint(kind: str, path: Iterable[object], facts: dict[str, Any]) -> Refusal:
    field = ".".join(map(str, path))[:_NAME_LENGTH]
    sentence = _COMPLAINTS.get(kind.partition("_")[0], _UNREADABLE)
    choices = ", ".join(re.findall(r"'(\w+)'", facts.get("expected", "")))  # it comes in English
    return invalid(field, sentence % {**facts, "field": field, "choices": choices})
