"""Sends what is due, from one thread of a worker.

All requests are open at once on an event loop, and the thread goes to the database between the
loop's turns. So a service that does not answer holds a few sockets, and nobody waits behind it.
"""

import asyncio
import logging
import threading
import time
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import cached_property, partial

from django.db import Error as DatabaseError

from foundation import outbound
from notifications.push import credentials, fcm, outbox, vapid, web_push
from notifications.push.messages import Message
from notifications.push.models import Device, Push, Service
from notifications.push.posting import Outcome, Verdict

#: Then a task takes on no more and leaves the rest to the next, so that a worker can be stopped.
TASK_SECONDS = 60
#: How soon a new push is noticed while others are on their way.
_TURN_SECONDS = 0.05

logger = logging.getLogger(__name__)
_claiming = threading.Lock()
_may_have_work = threading.Event()


def send_due() -> None:
    """If another thread is sending already, this only tells it to look again."""
    _may_have_work.set()
    with outbound.event_loop() as loop, closing(_Sender(loop)) as sender:
        if not _claiming.acquire(blocking=False):
            return
        try:
            sender.send_for(TASK_SECONDS)
        finally:
            _claiming.release()
        if _may_have_work.is_set():
            outbox.SEND.enqueue()
        sender.finish()  # the sweep finds what these devices are still owed


class _Sender:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop, self._access_tokens = loop, fcm.AccessTokens()
        self._open: dict[asyncio.Task[Outcome], tuple[Device, Push]] = {}
        loop.set_default_executor(ThreadPoolExecutor(outbox.AT_ONCE))  # look-ups may hang too

    def send_for(self, seconds: float) -> None:
        end = time.monotonic() + seconds
        while (self._open or _may_have_work.is_set()) and time.monotonic() < end:
            if _may_have_work.is_set():
                _may_have_work.clear()
                for device in outbox.claim(besides=[each for each, _push in self._open.values()]):
                    _may_have_work.set()
                    self._start(device)
            self._take_turn()

    def finish(self) -> None:
        while self._open:
            self._take_turn()

    def close(self) -> None:
        """After a fault. What is cut short is sent again when its lease ends."""
        if unfinished := asyncio.all_tasks(self._loop):
            for task in unfinished:
                task.cancel()
            self._loop.run_until_complete(asyncio.wait(unfinished))

    def _start(self, device: Device) -> None:
        try:
            if owed := outbox.next_push(device):
                push, message = owed
                send = self._request(device, message)
                if isinstance(send, Outcome):
                    outbox.settle(device, push, send)
                else:
                    self._open[self._loop.create_task(_attempt(send))] = device, push
        except DatabaseError:
            raise
        except Exception:  # one that cannot be written must not hold up the others
            logger.exception("A push to %s could not be made.", device)

    def _request(
        self, device: Device, message: Message
    ) -> Callable[[], Awaitable[Outcome]] | Outcome:
        """It reads now all that the request needs, as the loop may not use the database."""
        if device.service == Service.WEB_PUSH:
            to = web_push.Subscription(device.address, bytes(device.p256dh), bytes(device.auth))
            return partial(web_push.send, self._vapid_key, to, message)
        if (stored := credentials.credentials_of(device.app)) is None:
            return Outcome(Verdict.REFUSED, "NO_CREDENTIALS")
        if (account := credentials.account_in(stored)) is None:
            return Outcome(Verdict.REFUSED, "UNREADABLE_CREDENTIALS")
        return partial(fcm.send, account, device.address, message, self._access_tokens)

    def _take_turn(self) -> None:
        if not self._open:
            return
        turn = asyncio.wait(self._open, timeout=_TURN_SECONDS, return_when=asyncio.FIRST_COMPLETED)
        answered, _waiting = self._loop.run_until_complete(turn)
        for task in answered:
            outbox.settle(*self._open.pop(task), task.result())
            _may_have_work.set()

    @cached_property
    def _vapid_key(self) -> str:
        return vapid.private_key()


async def _attempt(send: Callable[[], Awaitable[Outcome]]) -> Outcome:
    try:
        return await send()
    except outbound.Failed as failure:
        is_final = failure.fault is outbound.Fault.PRIVATE_ADDRESS
        return Outcome(Verdict.REFUSED if is_final else Verdict.TRY_AGAIN, failure.fault)
    except Exception:
        logger.exception("A push could not be sent.")
        return Outcome(Verdict.REFUSED, "INTERNAL_ERROR")
