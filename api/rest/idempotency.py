"""Honours `Idempotency-Key` on every route whose service takes no key: a repeat gets the first
answer again.

The key is claimed before the change and the answer stored after it. One transaction round both
would hold SQLite's only write lock while a password is hashed or a tournament is drawn.
"""

import base64
import json
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from uuid import UUID

from cryptography.fernet import Fernet
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse
from django.http.response import ResponseHeaders
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from api import limits
from api.models import KeyedRequest
from foundation import statements
from foundation.rates import Rate
from foundation.refusals import ErrorCode, Refusal
from players import keys
from players.callers import Caller

HEADER = "Idempotency-Key"
#: A request with no answer after this long is taken to have died with its process.
LONGEST_WORK = timedelta(seconds=90)
#: For a request with a password, whose digest is far quicker to test than a password's hash.
SHORT_LIFETIME = timedelta(hours=1)
TWIN_WAIT_SECONDS = 10

KEPT_ANSWERS = Rate(
    "KEPT_ANSWERS", gettext_lazy("kilobytes of answers kept for retries"), 100_000, 86_400
)
#: A repeat says whether its password is the first one's, so it is a way to guess.
PASSWORD_REPEATS = Rate(
    "PASSWORD_REPEATS", gettext_lazy("repeats of a request with a password"), 10, 3_600
)


def once(
    request: HttpRequest, caller: Caller, operation: str, act: Callable[[], HttpResponse]
) -> HttpResponse:
    """The answer of `act`, which runs only if this key has not had one. A refusal frees the key."""
    key = request.headers.get(HEADER)
    if key is None:
        return act()
    keys.check(key)
    use = _Use(request, caller, operation, key)
    if earlier := use.claim():
        return earlier
    try:
        KEPT_ANSWERS.use(use.payer)
        response = act()
    except Exception:
        use.release()
        raise
    use.keep(response)
    return response


class _Use:
    def __init__(self, request: HttpRequest, caller: Caller, operation: str, key: str) -> None:
        body = (limits.read_json(request.body) if request.body else None) or {}
        plain = {name: value for name, value in body.items() if "password" not in name.lower()}
        self._has_password = len(plain) < len(body)
        self._player_id = caller.player.pk if caller.player else None
        self.payer = self._player_id or caller.address
        # With no token, strangers may choose the same key. What they ask for tells them apart.
        whose = [operation, key, str(self._player_id) if self._player_id else plain]
        # What a token may see shapes the answer, so one with other scopes cannot have it.
        scopes = sorted(caller.credential.scopes) if caller.credential else []
        asked = _digest([whose, scopes, request.path, sorted(request.GET.lists()), body])
        self._key, self._request = UUID(bytes=_digest(whose)[:16]), UUID(bytes=asked[:16])
        # An answer may hold a token or a secret, so only the same request can read it.
        self._cipher = Fernet(base64.urlsafe_b64encode(asked[32:]))
        self._row = KeyedRequest.objects.filter(key=self._key)

    def claim(self) -> HttpResponse | None:
        """None if this request is to do the work. Otherwise the answer that its twin got."""
        give_up, is_counted = time.monotonic() + TWIN_WAIT_SECONDS, False
        while True:
            twin = self._row.first()
            if twin is None or twin.expires_at < timezone.now():
                if self._take(in_place_of=twin):
                    return None
                continue
            if self._has_password and not is_counted:
                PASSWORD_REPEATS.use(self._key)
                is_counted = True
            if twin.request != self._request:
                raise keys.reused()
            if twin.answer is not None:
                return self._open(bytes(twin.answer))
            if time.monotonic() > give_up:
                message = _(
                    "The first request with this key is still running. Wait, then try again."
                )
                raise Refusal(
                    ErrorCode.RATE_LIMITED, message, rule="KEY_IN_USE", retry_after_seconds=5
                )
            time.sleep(0.05)

    def _take(self, *, in_place_of: KeyedRequest | None) -> bool:
        if in_place_of:
            KeyedRequest.expired().filter(key=self._key).delete()
        mine = KeyedRequest(
            key=self._key,
            request=self._request,
            player_id=self._player_id,
            expires_at=timezone.now() + LONGEST_WORK,
        )
        return statements.insert(mine, unless_present=True)

    def release(self) -> None:
        with suppress(DatabaseError):  # the claim then lapses by itself
            self._row.filter(answer=None).delete()

    def keep(self, response: HttpResponse) -> None:
        head = json.dumps([response.status_code, dict(response.headers)]).encode()
        sealed = self._cipher.encrypt(zlib.compress(head + b"\n" + response.content))
        lifetime = SHORT_LIFETIME if self._has_password else keys.KEY_LIFETIME
        with suppress(DatabaseError):  # the change is made, and its answer spares a retry
            self._row.update(answer=sealed, expires_at=timezone.now() + lifetime)
        with suppress(Refusal):  # only the first kilobyte, counted beforehand, can refuse
            if further := len(sealed) // 1000:
                KEPT_ANSWERS.use(self.payer, further)

    def _open(self, sealed: bytes) -> HttpResponse:
        head, _break, content = zlib.decompress(self._cipher.decrypt(sealed)).partition(b"\n")
        status, headers = json.loads(head)
        response = HttpResponse(content, status=status)
        response.headers = ResponseHeaders(headers)
        return response


def _digest(value: object) -> bytes:
    return salted_hmac(__name__, json.dumps(value, sort_keys=True), algorithm="sha512").digest()
