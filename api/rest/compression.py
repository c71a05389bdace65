"""Compresses answers for clients that accept gzip. Event streams never pass through here."""

import re

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

_REFUSES_GZIP = re.compile(r"\bgzip\s*;\s*q=0(\.0*)?\s*(,|$)", re.IGNORECASE)
#: Inside text its quotes would be escaped.
_CREDENTIAL = re.compile(rb'"(?:token|secret|clientSecret)":"')


def compressed(request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
    """A compressed answer's length can betray what it holds. So Django pads each at random, and
    one that hands out a credential is left as it is."""
    patch_vary_headers(response, ["Accept-Encoding"])
    if _REFUSES_GZIP.search(request.headers.get("Accept-Encoding", "")):
        return response
    if (
        request.method != "GET"
        and isinstance(response, HttpResponse)
        and _CREDENTIAL.search(response.content)
    ):
        return response
    return GZipMiddleware(lambda _request: response).process_response(request, response)
