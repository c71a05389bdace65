"""Sends a message by Web Push (RFC 8030), encrypted for one browser (RFC 8291)."""

import json
from base64 import b64decode
from dataclasses import dataclass
from http import HTTPStatus

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils.translation import gettext as _

from foundation.addresses import clean_url, is_secure
from foundation.refusals import invalid
from notifications.push import vapid
from notifications.push.messages import Message
from notifications.push.posting import Outcome, post

_POINT_BYTES = 65
_AUTH_BYTES = 16


@dataclass(frozen=True)
class Subscription:
    endpoint: str
    p256dh: bytes
    auth: bytes


def read_subscription(*, endpoint: str, p256dh: str, auth: str) -> Subscription:
    endpoint, point, secret = clean_url(endpoint, field="endpoint"), _decode(p256dh), _decode(auth)
    if not is_secure(httpx.URL(endpoint)):
        raise invalid("endpoint", _("An endpoint must use https."))
    if not _is_public_key(point):
        raise invalid("p256dh", _("Give the subscription's public key: 65 bytes, in base64url."))
    if len(secret) != _AUTH_BYTES:
        raise invalid("auth", _("Give the subscription's secret: 16 bytes, in base64url."))
    return Subscription(endpoint, point, secret)


async def send(vapid_key: str, to: Subscription, message: Message) -> Outcome:
    content = {
        **message.data,
        "title": message.title,
        "text": message.text,
        "link": message.link,
        "tag": message.tag,
        "unreadCount": message.unread_count,
        "language": message.language,
    }
    body = http_ece.encrypt(
        json.dumps(content, ensure_ascii=False).encode(),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=to.p256dh,
        auth_secret=to.auth,
        version="aes128gcm",
    )
    headers = {
        "Authorization": vapid.authorization(vapid_key, to.endpoint),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(message.ttl_seconds),
        "Topic": message.tag,
        "Urgency": "high",
    }
    answer = await post(to.endpoint, headers, body)
    is_gone = answer.status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
    return answer.outcome(answer.find("reason"), is_gone=is_gone)


def _decode(text: str) -> bytes:
    """Either alphabet of base64, with or without padding. Empty if it is neither."""
    bare = text.rstrip("=")
    try:
        return b64decode(bare + "=" * (-len(bare) % 4), altchars="-_", validate=True)
    except ValueError:
        return b""


def _is_public_key(point: bytes) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return len(point) == _POINT_BYTES
