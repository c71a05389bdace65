"""A connection that neither end can hold up by freezing.

TCP's timeouts miss a frozen process, as its machine still acknowledges what is sent.
"""

import time
from typing import Any, Self, TypeVar

import psycopg
from psycopg.abc import PQGen

T = TypeVar("T")

#: How long a statement may go unanswered before the server is asked for a sign of life.
PATIENCE_SECONDS = 2
_SIGN_OF_LIFE_SECONDS = 3
#: PostgreSQL ends a transaction that has been silent for so long, which frees the match it locked.
SILENT_TRANSACTION_SECONDS = 10


class WatchfulConnection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        made = super().connect(*args, **kwargs)
        made.execute(f"SET idle_in_transaction_session_timeout = '{SILENT_TRANSACTION_SECONDS}s'")
        return made

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        return super().wait(self._watched(gen), *args, **kwargs)

    def _watched(self, steps: PQGen[T]) -> PQGen[T]:
        """psycopg resumes the steps several times a second, whether the socket is ready or not."""
        heard_at = time.monotonic()
        try:
            awaited = next(steps)
            while True:
                is_ready = yield awaited
                if not is_ready and time.monotonic() - heard_at > PATIENCE_SECONDS:
                    self._hang_up_if_frozen()
                    heard_at = time.monotonic()
                awaited = steps.send(is_ready)
        except StopIteration as finished:
            result: T = finished.value
            return result

    def _hang_up_if_frozen(self) -> None:
        address, password = self.info.dsn, self.info.password
        try:
            psycopg.connect(
                address, password=password, connect_timeout=_SIGN_OF_LIFE_SECONDS
            ).close()
        except psycopg.errors.ConnectionTimeout:
            self.pgconn.finish()
            raise psycopg.OperationalError("the server has stopped answering") from None
        except psycopg.OperationalError:
            pass  # a refusal, such as for too many connections, is a sign of life too
