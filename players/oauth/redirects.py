"""Where an app may have players sent back to (RFC 8252)."""

import re
from collections.abc import Sequence
from urllib.parse import urlsplit

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from oauth2_provider.validators import AllowedURIValidator

from foundation.refusals import invalid

MOST_URIS = 10
URI_LENGTH = 500

_LOOPBACK = ("127.0.0.1", "::1", "localhost")
#: Whatever follows an app's own scheme is its own affair: Expo uses `myapp://` and `myapp:///cb`.
_APPS_OWN = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:/[\w.~:/?@!$&'()+,;=%-]*", re.ASCII)
#: Browsers give these a meaning of their own, so no app can claim them.
_BROWSERS_SCHEMES = frozenset(
    {"about", "blob", "data", "file", "filesystem", "ftp", "intent", "javascript", "mailto"}
    | {"vbscript", "view-source", "ws", "wss"}
)


def clean_redirect_uris(uris: Sequence[str]) -> str:
    """The addresses in the form in which an app stores them."""
    if not 0 < len(uris) <= MOST_URIS:
        message = _("Give 1 to %(count)d redirect addresses.") % {"count": MOST_URIS}
        raise invalid("redirectUris", message)
    for number, uri in enumerate(uris, 1):
        if not is_allowed(uri):
            message = _(
                "Redirect address %(number)d must be https, http on 127.0.0.1, or a scheme of the "
                "app's own such as com.example.app:/signed-in, with no spaces, user name or #."
            )
            raise invalid("redirectUris", message % {"number": number})
    return " ".join(dict.fromkeys(uris))


def is_allowed(uri: str) -> bool:
    if len(uri) > URI_LENGTH or not (uri.isascii() and uri.isprintable()) or set(uri) & {" ", "\\"}:
        return False
    try:
        parts = urlsplit(uri)
        if parts.scheme in ("http", "https"):
            AllowedURIValidator([parts.scheme], "redirect", allow_path=True, allow_query=True)(uri)
        elif not _APPS_OWN.fullmatch(uri):
            return False
        if parts.port == 0 or "@" in parts.netloc:
            return False
    except (ValueError, ValidationError):
        return False
    if parts.scheme == "http":
        return parts.hostname in _LOOPBACK
    return parts.scheme not in _BROWSERS_SCHEMES
