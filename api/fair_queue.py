"""Gives a few slots to many callers: the next goes to whoever has had the least work lately.

Callers are in groups, one for each address. Groups take turns first and their callers second, so
more tokens do not buy a larger share. It all runs on the event loop.
"""

import asyncio
import heapq
import math
import time
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from django.conf import settings

from foundation.usage import FADE_SECONDS, Usage

#: The part of a core that one caller may keep busy. Above it, their work waits.
SHARE = 0.5
#: A group that keeps more than this part of a core busy has fewer slots.
BUSY = 0.1

#: Those who have had less work than this lately go in the order in which they came.
_MODEST_SECONDS = 0.3
#: Less than this is not worth remembering.
_LITTLE_SECONDS = 0.01
_NEW_ACCOUNTS_BETWEEN_CLEARINGS = 5_000


class Payer(NamedTuple):
    group: Hashable
    caller: Hashable


@dataclass(frozen=True)
class Slots:
    in_all: int
    for_group: int
    for_busy_group: int
    for_caller: int


class Account:
    """A caller, a group of them, or the whole queue."""

    __slots__ = ("is_listed", "listed", "members", "parent", "running", "starts", "usage")

    def __init__(self, parent: "Account | None") -> None:
        self.parent = parent
        self.usage = Usage()
        self.running = 0
        self.members: dict[Hashable, Account] = {}
        #: A heap of the members that have work waiting and may start it.
        self.listed: list[tuple[float, int, Account]] = []
        #: It is in its parent's heap, or will be offered to it when its wait is over.
        self.is_listed = False
        #: A caller's waiting work.
        self.starts: deque[Callable[[Account], None]] | None = None

    @property
    def is_over_share(self) -> bool:
        return bool(settings.RATE_LIMITS) and self.usage.seconds > SHARE * FADE_SECONDS

    @property
    def seconds_to_wait(self) -> float:
        return self.usage.fades_to(SHARE * FADE_SECONDS)


class FairQueue:
    def __init__(self, slots: Slots) -> None:
        self._slots = slots
        self._root = Account(None)
        self._order = count()
        self._new_accounts = 0
        self._is_starting = False

    @property
    def running(self) -> int:
        return self._root.running

    def add(self, payer: Payer, start: Callable[[Account], None]) -> Account:
        """Call `start` when there is a slot, which may be at once. It must see to `finish`."""
        if self._new_accounts > _NEW_ACCOUNTS_BETWEEN_CLEARINGS:
            self._new_accounts = 0
            _clear(self._root)
        caller = self._member(self._member(self._root, payer.group), payer.caller)
        if caller.starts is None:
            caller.starts = deque()
        caller.starts.append(start)
        self._offer(caller)
        self._start_what_fits()
        return caller

    def is_quiet(self, payer: Payer) -> bool:
        group = self._root.members.get(payer.group)
        it = group.members.get(payer.caller) if group else None
        return not (it and (it.running or it.starts or it.usage.seconds > BUSY * FADE_SECONDS))

    def withdraw(self, caller: Account, start: Callable[[Account], None]) -> None:
        if caller.starts and start in caller.starts:
            caller.starts.remove(start)

    def finish(self, caller: Account, seconds: float) -> None:
        """Free the slot, and charge for the work."""
        account: Account | None = caller
        while account:
            account.running -= 1
            account.usage.add(seconds)
            account = account.parent
        self._offer(caller)
        self._start_what_fits()

    def _member(self, parent: Account, key: Hashable) -> Account:
        if key not in parent.members:
            parent.members[key] = Account(parent)
            self._new_accounts += 1
        return parent.members[key]

    def _offer(self, caller: Account) -> None:
        """List a caller and their group, each if it has work waiting and may start it."""
        group, slots = caller.parent, self._slots
        assert group is not None
        if caller.starts and not caller.is_listed and caller.running < slots.for_caller:
            if caller.is_over_share:
                caller.is_listed = True
                asyncio.get_running_loop().call_later(caller.seconds_to_wait, self._wake, caller)
            else:
                self._list(caller, group)
        if group.listed and not group.is_listed:
            is_busy = group.usage.seconds > BUSY * FADE_SECONDS
            if group.running < (slots.for_busy_group if is_busy else slots.for_group):
                self._list(group, self._root)

    def _wake(self, caller: Account) -> None:
        caller.is_listed = False
        self._offer(caller)
        self._start_what_fits()

    def _list(self, account: Account, parent: Account) -> None:
        # All usage fades alike, so this keeps its order, and a long wait brings anyone to the top.
        rank = (
            math.log(max(account.usage.seconds, _MODEST_SECONDS)) + time.monotonic() / FADE_SECONDS
        )
        heapq.heappush(parent.listed, (rank, next(self._order), account))
        account.is_listed = True

    def _start_what_fits(self) -> None:
        if self._is_starting:  # a `start` has finished at once
            return
        root, self._is_starting = self._root, True
        try:
            while root.listed and root.running < self._slots.in_all:
                group = heapq.heappop(root.listed)[2]
                caller = heapq.heappop(group.listed)[2]
                group.is_listed = caller.is_listed = False
                start = caller.starts.popleft() if caller.starts else None
                if start:
                    for account in (root, group, caller):
                        account.running += 1
                self._offer(caller)
                if start:
                    start(caller)
        finally:
            self._is_starting = False


def _clear(parent: Account) -> None:
    for key, account in list(parent.members.items()):
        _clear(account)
        is_in_use = account.running or account.is_listed or account.starts or account.members
        if not is_in_use and account.usage.seconds < _LITTLE_SECONDS:
            del parent.members[key]
