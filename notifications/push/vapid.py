"""The key by which push services know this server (RFC 8292). It is made on first use."""

import time
from email.utils import parseaddr
from functools import lru_cache

import httpx
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.conf import settings
from joserfc import jwt
from joserfc.jwk import ECKey
from joserfc.util import urlsafe_b64encode

from notifications.push import encryption
from notifications.push.models import VapidKey

#: Apple asks that a token be renewed at most hourly, and none may be good for over a day.
_RENEWED_SECONDS = 6 * 3600


def public_key() -> str:
    """A browser's `applicationServerKey`."""
    return _public_half(private_key())


def private_key() -> str:
    """In PEM. Each secret key has its own, so going back to one brings back its subscriptions."""
    stored, _is_new = VapidKey.objects.get_or_create(
        pk=encryption.key_id(), defaults={"encrypted": _new_key}
    )
    key = encryption.decrypt(stored.encrypted)
    assert key is not None
    return key


def authorization(key: str, endpoint: str) -> str:
    url = httpx.URL(endpoint)
    expires = (int(time.time()) // _RENEWED_SECONDS + 2) * _RENEWED_SECONDS
    return _signed(key, f"{url.scheme}://{url.netloc.decode()}", _contact(), expires)


@lru_cache(maxsize=100)
def _signed(key: str, origin: str, contact: str, expires: int) -> str:
    claims = {"aud": origin, "sub": contact, "exp": expires}
    token = jwt.encode({"alg": "ES256"}, claims, ECKey.import_key(key))
    return f"vapid t={token}, k={_public_half(key)}"


def _contact() -> str:
    if settings.PUBLIC_URL.startswith("https://"):
        return str(settings.PUBLIC_URL)
    return f"mailto:{parseaddr(settings.DEFAULT_FROM_EMAIL)[1]}"


def _new_key() -> str:
    return encryption.encrypt(ECKey.generate_key("P-256").as_pem(private=True).decode())


def _public_half(key: str) -> str:
    public = ECKey.import_key(key).public_key
    point = public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode()
