"""Puts the REST API together, under `/api/v1/`."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.urls import URLPattern, include, path, re_path
from django.utils import translation
from django.utils.cache import patch_vary_headers
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView
from ninja import NinjaAPI, Swagger
from ninja.parser import Parser

from api import limits
from api.middleware import language_for
from api.rest import openapi
from api.rest.compression import compressed
from api.rest.problems import Problem, no_such_address
from api.rest.routes import SUBJECTS

View = Callable[..., HttpResponseBase]


class _BoundedParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        return limits.read_json(request.body)


class _Api(NinjaAPI):
    def get_openapi_schema(self, **_place: Any) -> Any:
        return self._document

    @cached_property
    def _document(self) -> dict[str, Any]:
        return openapi.complete(super().get_openapi_schema(), SUBJECTS)

    def on_exception(self, request: HttpRequest, exc: Any) -> HttpResponse:
        return Problem.of(exc).response()


api = _Api(
    title="Stolik",
    version="1",
    description=openapi.INTRODUCTION,
    urls_namespace="rest",
    parser=_BoundedParser(),
    # Its validator is on the internet, and its list of all schemas is slow to draw.
    docs=Swagger(settings={"validatorUrl": None, "defaultModelsExpandDepth": 0}),
)
# One router, because ninja lets only the first of several answer at an address that they share.
for _subject in SUBJECTS:
    for _route in _subject.declared:
        _route.register(api.default_router, _subject.tag)


def _with_common_rules(view: View) -> View:
    """What holds at every address, whether or not a route takes the request."""

    @csrf_exempt
    def answer(request: HttpRequest, **parts: str) -> HttpResponseBase:
        # Django would let a cookie choose the language.
        translation.activate(language_for(request.headers.get("Accept-Language", "")[:200]))
        if request.method == "HEAD":
            request.method = "GET"  # the server leaves the body out
        response = view(request, **parts)
        if response.status_code == 405:
            allowed = ", ".join(sorted(response["Allow"].split(", ")))
            response = Problem.wrong_method(allowed).response()
        # A cache would keep secrets on disk, and answer a 304 with an old `serverTime`.
        response["Cache-Control"] = "no-store"
        patch_vary_headers(response, ["Authorization"])
        return compressed(request, response)

    return answer


def _nowhere(request: HttpRequest) -> HttpResponse:
    return Problem.of(no_such_address()).response()


_patterns, _app, _namespace = api.urls
_wrapped = [
    URLPattern(each.pattern, _with_common_rules(each.callback), name=each.name)
    for each in _patterns
    if isinstance(each, URLPattern)
]

urlpatterns = [
    path("", _with_common_rules(RedirectView.as_view(pattern_name="rest:openapi-view"))),
    path("", include((_wrapped, _app), _namespace)),
    re_path("", _with_common_rules(_nowhere)),
]
