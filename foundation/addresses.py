"""Which addresses a user may give the server to call, and which the server may dial."""

import re
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx
from django.conf import settings
from django.utils.translation import gettext as _

from foundation.refusals import invalid

URL_LENGTH = 1000

_HOST = re.compile(rb"[\w.:-]+")
_GLOBAL_UNICAST = ip_network("2000::/3")
#: Some versions of Python take these for public. The IPv6 ones are tunnels to any IPv4 address.
_SPECIAL = tuple(map(ip_network, ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16")))


def may_dial(address: str) -> bool:
    return settings.WEBHOOKS_ALLOW_PRIVATE or _is_public(ip_address(address))


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False  # so no IPv4 address gets through written as IPv6
    special = any(address in network for network in _SPECIAL)
    return address.is_global and not address.is_multicast and not special


def clean_url(text: str, *, field: str = "url") -> str:
    """Refuses what can be told without a look-up. The check that counts is made on dialling."""
    url = _parsed(text)
    if url is None:
        message = _(
            "Give an http or https address of up to %(count)d characters, with no password."
        )
        raise invalid(field, message % {"count": URL_LENGTH})
    if _is_plainly_private(url.host):
        raise invalid(field, _("This server calls public addresses only."))
    return str(url)


def is_secure(url: httpx.URL) -> bool:
    """Whether nobody on the way can read or change a request to it."""
    return url.scheme == "https" or (settings.WEBHOOKS_ALLOW_PRIVATE and is_loopback(url.host))


def _parsed(text: str) -> httpx.URL | None:
    if len(text) <= URL_LENGTH and text.isprintable() and " " not in text:
        with suppress(httpx.InvalidURL, ValueError):
            url = httpx.URL(text)
            url.raw_host.decode().encode("idna")  # as the resolver will
            has_place = _HOST.fullmatch(url.raw_host) and (url.port is None or 0 < url.port < 65536)
            if url.scheme in ("http", "https") and has_place and not url.userinfo:
                return url if len(str(url)) <= URL_LENGTH else None
    return None


def is_loopback(host: str) -> bool:
    try:
        return ip_address(_address_of(host)).is_loopback
    except ValueError:
        return False  # a name


def _is_plainly_private(host: str) -> bool:
    try:
        return not may_dial(_address_of(host))
    except ValueError:
        return False  # a name


def _address_of(host: str) -> str:
    return "127.0.0.1" if host.rstrip(".").rpartition(".")[2] == "localhost" else host
