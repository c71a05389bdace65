"""The names of issuers, and the addresses at which one may be asked for its keys."""

import httpx
from django.utils.translation import gettext as _

from foundation.addresses import clean_url, is_secure
from foundation.refusals import invalid
from players.models.app import ISSUER_LENGTH

APPLE = "https://appleid.apple.com"
GOOGLE = "https://accounts.google.com"

#: Google's tokens name it in either way, and Apple has used a second name.
_SPELLINGS = {"accounts.google.com": GOOGLE, "https://account.apple.com": APPLE}


def canonical(issuer: str) -> str:
    """A last slash makes no difference, as discovery leaves it out."""
    issuer = issuer.removesuffix("/")
    return _SPELLINGS.get(issuer, issuer)


def clean_issuer(text: str) -> str:
    issuer = canonical(text)
    has_scheme = issuer.startswith(("https://", "http://"))
    if not has_scheme or len(issuer) > ISSUER_LENGTH or issuer.endswith("/") or {*"?#"} & {*issuer}:
        message = _("An issuer is an https address of up to %(count)d characters, with no query.")
        raise invalid("issuer", message % {"count": ISSUER_LENGTH})
    secure_url(issuer)
    return issuer


def secure_url(text: str) -> httpx.URL:
    """Whoever could change the keys on their way could sign in as anyone."""
    url = httpx.URL(clean_url(text, field="issuer"))
    if not is_secure(url):
        raise invalid("issuer", _("An issuer must use https."))
    return url
