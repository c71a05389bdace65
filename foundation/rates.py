"""Limits on how often, and how much, one player or address may ask for."""

import hashlib
import math
import time
from collections.abc import Callable
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.utils.translation import gettext as _
from django.utils.translation import npgettext
from django_stubs_ext import StrOrPromise

from foundation import breaker
from foundation.refusals import ErrorCode, Refusal


@dataclass(frozen=True)
class Rate:
    """At most `limit` uses in each window of `seconds`."""

    #: A stable word, given to clients as the refusal's `rule`.
    name: str
    #: What is counted, in the plural: "requests for one token".
    what: StrOrPromise
    limit: int
    seconds: int
    #: Counted in each process alone, for what is too frequent to ask Redis about.
    per_process: bool = False

    def use(self, subject: object, uses: int = 1) -> None:
        """Count uses, and refuse them if they are too many."""
        if settings.RATE_LIMITS and self._add(subject, uses) > self.limit:
            if uses > 1:  # fewer may still fit
                self._add(subject, -uses)
            wait = self.seconds - _now() % self.seconds
            raise Refusal(
                ErrorCode.RATE_LIMITED,
                _("The limit is %(limit)d %(what)s in %(period)s. Try again in %(wait)s.")
                % {**vars(self), "period": _in_words(self.seconds), "wait": _in_words(wait)},
                rule=self.name,
                retry_after_seconds=wait,
            )

    def give_back(self, subject: object) -> None:
        """Uncount a use, where only failures should count."""
        if settings.RATE_LIMITS:
            self._add(subject, -1)

    def _add(self, subject: object, uses: int) -> int:
        digest = hashlib.sha256(ascii(str(subject)).encode()).hexdigest()[:32]
        key = f"rate:{self.name}:{digest}:{_now() // self.seconds}"

        def add_in(cache: BaseCache) -> int:
            cache.add(key, 0, timeout=2 * self.seconds)
            return cache.incr(key, uses)

        shared = None if self.per_process else breaker.attempt(lambda: add_in(caches["default"]))
        return add_in(caches["local"]) if shared is None else shared


@dataclass(frozen=True)
class Quota:
    """At most `limit` things at a time."""

    name: str
    what: StrOrPromise
    limit: int

    def check(self, count: Callable[[], int], *, more: int = 1) -> None:
        """Refuse more if they would pass the limit."""
        if settings.RATE_LIMITS and count() + more > self.limit:
            raise Refusal(
                ErrorCode.RATE_LIMITED,
                _("The limit is %(limit)d %(what)s at a time. End one first.") % vars(self),
                rule=self.name,
            )


def _in_words(seconds: int) -> str:
    """Rounded up, so that whoever waits this long is let in."""
    minutes, hours = math.ceil(seconds / 60), math.ceil(seconds / 3600)
    if seconds < 60:
        count, words = seconds, npgettext("after in", "%d second", "%d seconds", seconds)
    elif minutes < 120 and minutes != 60:
        count, words = minutes, npgettext("after in", "%d minute", "%d minutes", minutes)
    else:
        count, words = hours, npgettext("after in", "%d hour", "%d hours", hours)
    return words % count


def _now() -> int:
    return int(time.time())
