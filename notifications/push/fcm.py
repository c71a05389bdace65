"""Sends a message by the HTTP v1 API of Firebase Cloud Messaging."""

import asyncio
import json
import re
import time
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.core.cache import caches
from joserfc import jwt
from joserfc.jwk import RSAKey

from foundation.outbound import Fault
from notifications.push.messages import Message
from notifications.push.posting import Answer, Outcome, Verdict, post
from notifications.push.service_accounts import ServiceAccount
from players.tokens import digest

_SCOPE = "https://www.googleapis.com/auth/firebase.messaging"
_GRANT = "urn:ietf:params:oauth:grant-type:jwt-bearer"
_TOKEN_SECONDS = 3600
#: An access token is renewed this long before it expires.
_MARGIN_SECONDS = 60


class AccessTokens:
    """Trades service accounts for OAuth access tokens (RFC 7523), on one event loop.

    Messages that need the same token share one request, and the process keeps its answer.
    """

    def __init__(self) -> None:
        self._fetching: dict[ServiceAccount, asyncio.Task[str | Outcome]] = {}

    async def get(self, account: ServiceAccount) -> str | Outcome:
        kept: str | Outcome | None = caches["local"].get(_cache_key(account))
        if kept:
            return kept
        if account not in self._fetching or self._fetching[account].done():
            self._fetching[account] = asyncio.create_task(_fetch_token(account))
        return await self._fetching[account]


async def send(
    account: ServiceAccount, device_token: str, message: Message, tokens: AccessTokens
) -> Outcome:
    url = f"{settings.FCM_URL}/v1/projects/{account.project_id}/messages:send"
    body = json.dumps({"message": {"token": device_token, **_describe(message)}})
    for _attempt in range(2):
        token = await tokens.get(account)
        if isinstance(token, Outcome):
            return token
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        answer = await post(url, headers, body)
        # With a code of FCM's own, a 401 is about the project's key for Apple, and not our token.
        if answer.status != HTTPStatus.UNAUTHORIZED or _error_code(answer):
            break
        caches["local"].delete(_cache_key(account))
    reason = _error_code(answer) or answer.find("error", "status")
    return answer.outcome(reason, is_gone=_is_token_dead(answer))


def _describe(message: Message) -> dict[str, Any]:
    data = {**message.data, "link": message.link, "unreadCount": str(message.unread_count)}
    return {
        "notification": {"title": message.title, "body": message.text},
        "data": data,
        "android": {
            "collapse_key": message.tag,
            "priority": "HIGH",
            "ttl": f"{message.ttl_seconds}s",
            "notification": {"tag": message.tag, "notification_count": message.unread_count},
        },
        "apns": {
            "headers": {
                "apns-collapse-id": message.tag,
                "apns-expiration": str(int(time.time()) + message.ttl_seconds),
            },
            "payload": {"aps": {"badge": message.unread_count, "sound": "default"}},
        },
    }


def _is_token_dead(answer: Answer) -> bool:
    """INVALID_ARGUMENT may be about any field, and SENDER_ID_MISMATCH about the credentials."""
    if _error_code(answer) == "UNREGISTERED":
        return True
    fields = [
        violation.get("field")
        for detail in _objects(answer.find("error", "details"))
        for violation in _objects(detail.get("fieldViolations"))
    ]
    names_token = "registration token" in str(answer.find("error", "message"))
    return answer.status == HTTPStatus.BAD_REQUEST and (
        "message.token" in fields if fields else names_token
    )


def _error_code(answer: Answer) -> object:
    codes = (detail.get("errorCode") for detail in _objects(answer.find("error", "details")))
    return next(filter(None, codes), None)


def _objects(listed: object) -> list[dict[str, object]]:
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


async def _fetch_token(account: ServiceAccount) -> str | Outcome:
    form = urlencode({"grant_type": _GRANT, "assertion": _assertion(account)})
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    answer = await post(account.token_uri, headers, form)
    if (outcome := answer.outcome(answer.find("error"))).verdict is not Verdict.ACCEPTED:
        caches["local"].set(_cache_key(account), outcome, outcome.wait_seconds)
        return outcome
    token, seconds = answer.find("access_token"), answer.find("expires_in")
    if not (isinstance(token, str) and re.fullmatch(r"[!-~]+", token) and isinstance(seconds, int)):
        return Outcome(Verdict.TRY_AGAIN, Fault.BAD_ANSWER)
    kept_for = max(0, min(seconds, _TOKEN_SECONDS) - _MARGIN_SECONDS)
    caches["local"].set(_cache_key(account), token, kept_for)
    return token


def _assertion(account: ServiceAccount) -> str:
    now = int(time.time())
    claims = {
        "iss": account.client_email,
        "scope": _SCOPE,
        "aud": account.token_uri,
        "iat": now,
        "exp": now + _TOKEN_SECONDS,
    }
    header = {"alg": "RS256", "kid": account.private_key_id}
    return jwt.encode(header, claims, RSAKey.import_key(account.private_key))


def _cache_key(account: ServiceAccount) -> str:
    """With the private key in it, so that naming another's account does not get its token."""
    return f"fcm:{digest(json.dumps(vars(account)))}"
