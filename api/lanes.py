"""A web process's lanes. A lane is a thread pool with a queue of its own, so none waits behind
another, and within a lane each caller pays for the time that their work really took."""

import asyncio
import math
import sys
import time
from collections.abc import Callable, Hashable
from contextvars import Context, ContextVar, copy_context
from functools import lru_cache, partial
from ipaddress import IPv6Address, ip_address
from typing import Any, Generic, TypeVar

from django.conf import settings
from django.db import connection
from django.utils import translation
from django.utils.translation import gettext as _

from api.connections import release, with_database
from api.fair_queue import Account, FairQueue, Payer, Slots
from api.threads import Threads
from foundation import metrics
from foundation.refusals import ErrorCode, Refusal

T = TypeVar("T")

#: A request that has waited this long is refused, if its caller or their group is over the share.
LONGEST_WAIT_SECONDS = 10
#: A move asks for the GIL some thirty times, and each time another thread may keep it this
#: long. The shorter time costs more, so it holds only while the lowest lane works.
_USUAL_SWITCH_SECONDS, _HURRIED_SWITCH_SECONDS = sys.getswitchinterval(), 0.0005
#: However many moves there are, long work runs for this long between its pauses.
_RUN_SECONDS = 0.002

_payer: ContextVar[Payer] = ContextVar("payer", default=Payer("server", "server"))  # noqa: B039


def charge_to(address: str, *, authorization: str | None, or_else: Hashable) -> None:
    """Say who pays for this request or socket. Those with no token are a group of their own, so
    that they cannot hold up the players at their address."""
    _payer.set(Payer((_network(address), not authorization), hash(authorization or or_else)))


@lru_cache(maxsize=4096)
def _network(address: str) -> Hashable:
    """One IPv6 subscriber has a whole /64."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return parsed.ipv4_mapped or int(parsed) >> 64
    return parsed


class _Job(Generic[T]):
    __slots__ = ("context", "key", "outcome", "timer", "work")

    def __init__(self, work: Callable[[], T], key: Hashable | None) -> None:
        self.work, self.key = work, key
        self.context: Context = copy_context()
        self.outcome: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self.timer: asyncio.TimerHandle | None = None


class Lane:
    def __init__(self, name: str, slots: Slots, *, is_lowest: bool = False) -> None:
        self.name = name
        self._queue = FairQueue(slots)
        self._threads = Threads(name, when_idle=release)
        self._is_lowest = is_lowest
        self._seconds = metrics.LANE_SECONDS.labels(name)
        #: Who is waiting for each piece of shared work that is running.
        self._sharing: dict[Hashable, list[asyncio.Future[Any]]] = {}

    @property
    def is_busy(self) -> bool:
        return self._queue.running > 0

    async def run(
        self, work: Callable[[], T], *, patiently: bool = False, shared_as: Hashable | None = None
    ) -> T:
        """Run work that uses the database, with the request's language and id.

        A stream that is open runs it `patiently`, and is never refused for being over its share.
        Those who give the same `shared_as` while it runs get the same result, and pay nothing.
        """
        return await self.run_bare(partial(with_database, work), patiently, shared_as)

    async def run_bare(
        self, work: Callable[[], T], patiently: bool = False, shared_as: Hashable | None = None
    ) -> T:
        job = _Job(partial(_in_language, translation.get_language(), work), shared_as)
        if shared_as in self._sharing:
            self._sharing[shared_as].append(job.outcome)
            return await job.outcome
        start = partial(self._start, job)
        caller = self._queue.add(_payer.get(), start)
        if not patiently and caller.starts:
            self._refuse_later(job, caller, start)
        try:
            return await job.outcome
        finally:
            self._queue.withdraw(caller, start)
            if job.timer:
                job.timer.cancel()

    async def run_if_spare(self, work: Callable[[], T]) -> T | None:
        """For work that comes before the token is checked. An address gets a little of it, one
        piece at a time, and None in place of any more."""
        payer = Payer(_payer.get().group, "unchecked")
        if not self._queue.is_quiet(payer):
            return None
        before = _payer.set(payer)
        try:
            return await self.run_bare(work)
        finally:
            _payer.reset(before)

    def _refuse_later(self, job: _Job[Any], caller: Account, start: Any) -> None:
        def check() -> None:
            if job.outcome.done() or start not in (caller.starts or ()):
                return
            if over := [each for each in (caller, caller.parent) if each and each.is_over_share]:
                self._queue.withdraw(caller, start)
                job.outcome.set_exception(_over_share(over[0].seconds_to_wait))
            else:
                self._refuse_later(job, caller, start)

        job.timer = asyncio.get_running_loop().call_later(LONGEST_WAIT_SECONDS, check)

    def _start(self, job: _Job[Any], caller: Account) -> None:
        # Work is shared only once it runs, so that nobody waits in another caller's place.
        if job.outcome.done() or job.key in self._sharing:
            self._sharing.get(job.key, []).append(job.outcome)
            self._queue.finish(caller, 0)
            return
        waiting = [job.outcome]
        if job.key is not None:
            self._sharing[job.key] = waiting
        settle = partial(self._settle, job.key, waiting, caller)
        report = partial(job.outcome.get_loop().call_soon_threadsafe, settle)
        if self._is_lowest:
            sys.setswitchinterval(_HURRIED_SWITCH_SECONDS)
        work = partial(job.context.run, self._work, job.work, report)
        self._threads.submit(work, running=self._queue.running)

    def _work(self, work: Callable[[], object], report: Callable[..., object]) -> None:
        meter = _Meter()
        _meter.set(meter if self._is_lowest else None)
        try:
            if self._is_lowest and connection.vendor != "sqlite":
                with connection.execute_wrapper(meter.time_sql):
                    result = work()
            else:
                result = work()
        except BaseException as error:
            report(meter.seconds(), None, error)
        else:
            report(meter.seconds(), result, None)

    def _settle(
        self,
        key: Hashable | None,
        waiting: list[asyncio.Future[Any]],
        caller: Account,
        seconds: float,
        result: object,
        error: BaseException | None,
    ) -> None:
        self._sharing.pop(key, None)
        for outcome in waiting:
            if outcome.done():
                continue
            if error is None:
                outcome.set_result(result)
            else:
                outcome.set_exception(error)
        self._seconds.inc(seconds)
        self._queue.finish(caller, seconds)
        if self._is_lowest and not self.is_busy:
            sys.setswitchinterval(_USUAL_SWITCH_SECONDS)


class _Meter:
    """This thread's CPU time, and the time that a database server works for it."""

    __slots__ = ("_sql", "_started", "gives_way_at")

    def __init__(self) -> None:
        self._started, self._sql = time.thread_time(), 0.0
        self.gives_way_at = self._started + 10 * _RUN_SECONDS

    def time_sql(self, execute: Callable[..., T], *args: Any) -> T:
        started = time.perf_counter()
        try:
            return execute(*args)
        finally:
            self._sql += time.perf_counter() - started

    def seconds(self) -> float:
        return time.thread_time() - self._started + self._sql


_meter: ContextVar[_Meter | None] = ContextVar("meter", default=None)


def pause_for_moves() -> None:
    """Long work calls this often. It pauses for moves, as only one thread runs Python at a time."""
    if not ((meter := _meter.get()) and MOVES.is_busy) or time.thread_time() < meter.gives_way_at:
        return
    if not connection.in_atomic_block:  # a move may be waiting for its locks
        for _pause in range(10):
            time.sleep(_RUN_SECONDS)
            if not MOVES.is_busy:
                break
    meter.gives_way_at = time.thread_time() + _RUN_SECONDS


def _in_language(language: str, work: Callable[[], T]) -> T:
    translation.activate(language)  # Django does not let it follow the context to another thread
    return work()


def _over_share(seconds: float) -> Refusal:
    return Refusal(
        ErrorCode.RATE_LIMITED,
        _("Your requests have taken more than their share of the server. Wait, then try again."),
        rule="WORK_SHARE",
        retry_after_seconds=math.ceil(seconds) + 1,
    )


class LoopTurns:
    """Paces work that needs no thread, so that the event loop reads new requests in between.

    The first few milliseconds in each of the loop's rounds are free for all, which is cheaper.
    """

    _FREE_SECONDS = 0.005

    def __init__(self, slots: Slots) -> None:
        self._queue = FairQueue(slots)
        self._free_until: float | None = None

    async def run(self, work: Callable[[], T]) -> T:
        if self._free_until is None:
            self._free_until = time.perf_counter() + self._FREE_SECONDS
            asyncio.get_running_loop().call_soon(setattr, self, "_free_until", None)
        if time.perf_counter() < self._free_until:
            return work()
        return await self.in_turn(work)

    async def in_turn(self, work: Callable[[], T], *, and_then_seconds: float = 0.0001) -> T:
        """`and_then_seconds` is charged for what the caller does next, such as sending."""
        loop = asyncio.get_running_loop()
        turn: asyncio.Future[None] = loop.create_future()
        seconds = and_then_seconds

        def start(caller: Account) -> None:
            if turn.cancelled():
                self._queue.finish(caller, 0)
            else:
                turn.set_result(None)  # which wakes this task before the slot is freed
                loop.call_soon(lambda: self._queue.finish(caller, seconds))

        caller = self._queue.add(_payer.get(), start)
        try:
            await turn
        except asyncio.CancelledError:
            self._queue.withdraw(caller, start)
            raise
        started = time.perf_counter()
        try:
            return work()
        finally:
            seconds += time.perf_counter() - started


_threads: dict[str, int] = settings.LANE_THREADS

#: The heartbeat, and `/healthz`, which can take only one of its two threads.
REFEREE = Lane("referee", Slots(_threads["referee"], 1, 1, 1))
#: Moves, and what brings a match's stream up to date.
MOVES = Lane("moves", Slots(_threads["moves"], for_group=3, for_busy_group=3, for_caller=2))
#: Everything else.
OTHER = Lane(
    "other", Slots(_threads["other"], for_group=3, for_busy_group=2, for_caller=1), is_lowest=True
)
LOOP = LoopTurns(Slots(32, for_group=16, for_busy_group=8, for_caller=2))
