"""The address at which another device, such as a phone that scans a code, reaches this server."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def shared_origin(request: HttpRequest) -> str:
    if is_reachable(settings.PUBLIC_URL):
        return settings.PUBLIC_URL
    return f"{request.scheme}://{request.get_host()}"


def is_reachable(origin: str) -> bool:
    host = urlsplit(origin).hostname
    try:
        address = ip_address(host or "")
    except ValueError:
        return host not in (None, "localhost")
    return not (address.is_loopback or address.is_unspecified)
