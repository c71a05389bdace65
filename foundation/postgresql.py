"""A connection that follows a failover, and that neither end can hold up by freezing.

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
    #: Of several servers, the one that last took a connection.
    _last_server = ("", "")

    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        made = super().connect(*args, **cls._last_server_first(kwargs))
        cls._last_server = (made.info.host, str(made.info.port))
        if made.prepare_threshold is not None:
            made._start_session()
        return made

    @classmethod
    def _last_server_first(cls, options: dict[str, Any]) -> dict[str, Any]:
        """Otherwise each new connection would first wait for a server that has gone silent."""
        hosts, ports = (str(options.get(part, "")).split(",") for part in ("host", "port"))
        if len(hosts) == 1:
            return options
        servers = list(zip(hosts, ports * len(hosts), strict=False))
        servers.sort(key=lambda server: (server[0], server[1] or "5432") != cls._last_server)
        host, port = map(",".join, zip(*servers, strict=True))
        return {**options, "host": host, "port": port}

    def _start_session(self) -> None:
        started = self.execute(
            "SELECT pg_backend_pid(), set_config('idle_in_transaction_session_timeout',"
            f" '{SILENT_TRANSACTION_SECONDS}s', false)",
            prepare=False,
        )
        # A pooler makes up a process id of its own, and may lose what has been prepared.
        if started.fetchall()[0][0] != self.info.backend_pid:
            self.prepare_threshold = None

    @property
    def is_read_only(self) -> bool:
        """As the server last said, with no query."""
        names = ("default_transaction_read_only", "in_hot_standby")
        return not self.closed and "on" in map(self.info.parameter_status, names)

    def wait(self, gen: PQGen[T], *args: Any, **kwargs: Any) -> T:
        try:
            return super().wait(self._watched(gen), *args, **kwargs)
        except psycopg.errors.ReadOnlySqlTransaction as error:
            # To everyone above, a server that has been demoted is one that is away, and only a
            # new connection can find its successor.
            self.pgconn.finish()
            raise psycopg.OperationalError("the database is read-only") from error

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
