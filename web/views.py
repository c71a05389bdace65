"""Serves the client's empty pages and its QR codes. Neither reads the database."""

import re
from io import BytesIO
from typing import Any

import segno
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from foundation.origins import shared_origin

_CODE = re.compile(r"[0-9A-Za-z-]{0,32}")


@require_safe
def page(request: HttpRequest, script: str, id: str = "") -> HttpResponse:
    """The same for every id: the script asks the API what its viewer may see."""
    response = render(request, "web/page.html", {"script": f"web/{script}/page.js"})
    response["Content-Security-Policy"] = content_policy(request)
    return response


@require_safe
def qr_code(request: HttpRequest, to: str, id: str) -> HttpResponse:
    """Leads to a page, with `?code=` as its invitation."""
    code = request.GET.get("code", "")
    if not _CODE.fullmatch(code):
        message = _("A code has up to 32 letters, digits and dashes.")
        return HttpResponseBadRequest(message, content_type="text/plain; charset=utf-8")
    address = (
        shared_origin(request) + reverse(to, kwargs={"id": id}) + (f"#code={code}" if code else "")
    )
    svg: Any = BytesIO()  # segno's annotation asks for a text file, but it writes bytes
    segno.make_qr(address, error="m").save(svg, kind="svg", light="white", omitsize=True)
    return HttpResponse(svg.getvalue(), content_type="image/svg+xml")


def content_policy(request: HttpRequest) -> str:
    # Older Safari does not count a WebSocket to the page's own host as 'self'.
    socket = f"{'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        f"connect-src 'self' {socket}; manifest-src 'self'; worker-src 'self'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    )
