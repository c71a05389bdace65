"""Makes every HTML form safe to send twice: a repeat gets the redirect that the first one got.

Django masks the CSRF token anew for each page, so the same token with the same values is the same
submission. A view needs only to answer success with a redirect.
"""

import base64
import hashlib
import json
import time
from collections.abc import Callable
from datetime import timedelta
from urllib.parse import urlsplit

from cryptography.fernet import Fernet
from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy

from foundation import statements, steps
from foundation.rates import Rate
from foundation.refusals import Refusal
from players.models import SentForm

#: Each is written down before anything else is checked.
FORMS = Rate("FORMS", gettext_lazy("forms from one address"), 600, 60, per_process=True)

REMEMBERED_FOR = timedelta(hours=1)
#: A submission with no answer after this long is taken to have died with its process.
LONGEST_WORK = timedelta(seconds=90)

_FORM_TYPES = ("application/x-www-form-urlencoded", "multipart/form-data")

#: The answers that the database went away before, so that a retry need not wait for them.
_unsettled: dict[str, HttpResponseBase] = {}


class RepeatedFormMiddleware:
    """It stands outside the session, CSRF and message middleware, to see the cookies they set."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if not _is_form(request):
            return self.get_response(request)
        try:
            FORMS.use(request.META.get("REMOTE_ADDR"))
        except Refusal as refusal:
            return HttpResponse(refusal.message, "text/plain; charset=utf-8", status=429)
        submission = _Submission(request)
        if (unsettled := _unsettled.get(submission.digest)) is not None:
            submission.settle(unsettled)
            _unsettled.pop(submission.digest, None)
        if (earlier := submission.claim()) is not None:
            return submission.replay(earlier) or self.get_response(request)
        response = self.get_response(request)
        try:
            submission.settle(response)
        except (OperationalError, InterfaceError):
            _unsettled[submission.digest] = response
        return response


def forget_old_forms() -> None:
    steps.delete(SentForm.objects.filter(sent_at__lt=timezone.now() - REMEMBERED_FOR))


def _is_form(request: HttpRequest) -> bool:
    return (
        request.method == "POST"
        and request.content_type in _FORM_TYPES
        and settings.CSRF_COOKIE_NAME in request.COOKIES
        # A script may send the cookie itself as its token, which is the same on every page.
        and request.POST.get("csrfmiddlewaretoken", "")
        not in ("", request.COOKIES[settings.CSRF_COOKIE_NAME])
    )


class _Submission:
    def __init__(self, request: HttpRequest) -> None:
        content = json.dumps(
            [request.get_full_path(), list(request.POST.lists()), _uploads(request)]
        )
        secret = salted_hmac(__name__, content, algorithm="sha512").digest()
        self._browser = request.COOKIES[settings.CSRF_COOKIE_NAME]
        self.digest = secret[:32].hex()
        self._row = SentForm.objects.filter(digest=self.digest)
        # An answer may sign someone in, so only the same form can read it.
        self._cipher = Fernet(base64.urlsafe_b64encode(secret[32:]))

    def claim(self) -> str | None:
        """None if this request is to do the work. Otherwise it waits for its twin's answer."""
        while not statements.insert(SentForm(digest=self.digest), unless_present=True):
            while twin := self._row.first():
                if twin.answer:
                    return twin.answer
                if twin.sent_at < timezone.now() - LONGEST_WORK:
                    self._row.filter(sent_at=twin.sent_at, answer="").delete()
                time.sleep(0.05)
        return None

    def settle(self, response: HttpResponseBase) -> None:
        # One that leaves the site brings an app a code, which the app may have spent since.
        if response.status_code not in (302, 303) or urlsplit(response["Location"]).scheme:
            self._row.delete()
            return
        # Signing in changes the CSRF cookie, and the repeat may bring either one.
        renewed = response.cookies.get(settings.CSRF_COOKIE_NAME)
        answer = {
            "browsers": [self._browser, *([renewed.value] if renewed else [])],
            "status": response.status_code,
            "headers": dict(response.headers),
            "cookies": [cookie.OutputString() for cookie in response.cookies.values()],
        }
        self._row.update(answer=self._cipher.encrypt(json.dumps(answer).encode()).decode())

    def replay(self, sealed: str) -> HttpResponse | None:
        """None for another browser, which a stranger's page could thus sign in as the stranger."""
        answer = json.loads(self._cipher.decrypt(sealed))
        if self._browser not in answer["browsers"]:
            return None
        headers = answer["headers"]
        response = HttpResponseRedirect(
            headers["Location"], status=answer["status"], headers=headers
        )
        response["Content-Length"] = 0
        for cookie in answer["cookies"]:
            response.cookies.load(cookie)
        return response


def _uploads(request: HttpRequest) -> list[str]:
    digests = []
    for _name, files in request.FILES.lists():
        for file in files:
            digests.append(hashlib.sha256(file.read()).hexdigest())
            file.seek(0)
    return digests
