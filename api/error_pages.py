"""What Django's handler answers when the database is unavailable, or the host is not ours."""

import sys
from collections.abc import Callable

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views import defaults

from api.http_errors import DATABASE_AWAY, unavailable
from api.middleware import refused
from foundation import write_health
from foundation.refusals import ErrorCode, Refusal


class DatabaseAwayMiddleware:
    """A 503 that says to retry, instead of a 500. It sees only what a view raises."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _if_unavailable(request, error)


def server_error(request: HttpRequest) -> HttpResponse:
    """What other middleware raises comes here."""
    return _if_unavailable(request, sys.exception()) or defaults.server_error(request)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = _(
            "This server does not answer to that host name. "
            "Its operator can add the name to STOLIK_ALLOWED_HOSTS, or correct STOLIK_PUBLIC_URL."
        )
        return _refusing(request, Refusal(ErrorCode.INVALID_INPUT, message))
    # Django takes a session that it could not save for one that was deleted.
    return _if_unavailable(request, exception) or defaults.bad_request(request, exception)


def _if_unavailable(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    cause = next(
        (each for each in write_health.causes(error) if isinstance(each, DATABASE_AWAY)), None
    )
    return _refusing(request, unavailable(cause)) if cause else None


def _refusing(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    answer = refused(request.path, refusal)
    return HttpResponse(bytes(answer.body), status=answer.status_code, headers=dict(answer.headers))
