"""Writes each log record as one line of JSON, with the id of the request that caused it."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

import msgspec

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

#: The only `extra` fields that are written. Libraries attach requests and task arguments too.
_FIELDS = ("method", "path", "status", "ms", "address", "match", "tournament", "webhook", "reason")


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage().partition("\nDETAIL:")[0],
            **({"request_id": request_id.get()} if request_id.get() else {}),
            **{name: vars(record)[name] for name in _FIELDS if name in vars(record)},
        }
        if record.exc_info and (error := record.exc_info[1]):
            # PostgreSQL's DETAIL quotes the failing row, which may hold a game's secrets.
            line["error"] = f"{type(error).__name__}: {error}".partition("\nDETAIL:")[0]
            line["traceback"] = "".join(traceback.format_tb(error.__traceback__))
        try:
            return msgspec.json.encode(line, enc_hook=str).decode()
        except UnicodeError:
            return json.dumps(line, default=str)
