"""What lets a browser install the web client: its manifest, service worker and offline page."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from web.views import content_policy

_WORKER = Path(__file__).parent / "static/web/push/service-worker.js"
#: `--page` in theme.css.
_PAGE_COLOUR = "#f3f1ec"
_ICONS = (("192", 192, "any"), ("512", 512, "any"), ("maskable-512", 512, "maskable"))


@require_safe
@cache_control(no_cache=True)
def manifest(_request: HttpRequest) -> JsonResponse:
    home = reverse("web:home")
    described = {
        "id": home,
        "name": "Stolik",
        "description": _("Play board games with friends, with bots and in tournaments."),
        "lang": get_language(),
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "theme_color": _PAGE_COLOUR,
        "background_color": _PAGE_COLOUR,
        "icons": [
            {
                "src": static(f"web/icons/{name}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in _ICONS
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(_request: HttpRequest) -> HttpResponse:
    """It is served from the root, as a worker controls only the pages below its own address."""
    policy = {"Content-Security-Policy": "default-src 'none'; connect-src 'self'; img-src 'self'"}
    return HttpResponse(_WORKER.read_bytes(), "text/javascript; charset=utf-8", headers=policy)


@require_safe
def offline_page(request: HttpRequest) -> HttpResponse:
    response = render(request, "web/offline.html")
    response["Content-Security-Policy"] = content_policy(request)
    return response
