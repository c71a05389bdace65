"""GraphQL's own `errors`: for malformed requests, limits and faults."""

import logging
from typing import Any

from django.utils.translation import gettext as _
from graphql import GraphQLError

from api import http_errors
from foundation.refusals import ErrorCode, Refusal

MOST_ERRORS = 20
_MESSAGE_LENGTH = 500

logger = logging.getLogger(__name__)


class Malformed(Exception):
    """A request that could not be run at all."""

    def __init__(self, *errors: GraphQLError) -> None:
        self.errors = [format_error(error) for error in errors[:MOST_ERRORS]]


def format_error(error: GraphQLError) -> dict[str, Any]:
    cause = error.original_error
    if isinstance(cause, http_errors.DATABASE_AWAY):
        cause = http_errors.unavailable(cause)
    if isinstance(cause, Refusal):
        return {**error.formatted, **http_errors.as_error(cause)}
    if cause is None or isinstance(cause, GraphQLError) or is_about_variables(error):
        message = error.message[:_MESSAGE_LENGTH]  # it may quote a whole variable
        code = {"code": ErrorCode.INVALID_INPUT.value}
        return {**error.formatted, "message": message, "extensions": code}
    return {**error.formatted, **fault(cause)}


def is_about_variables(error: GraphQLError) -> bool:
    is_ours = error.original_error and not isinstance(error.original_error, GraphQLError)
    return error.path is None and (bool(error.nodes) or not is_ours)


def fault(cause: BaseException) -> dict[str, Any]:
    """Log a fault of ours. Its text may hold a secret, so the client gets none of it."""
    logger.error("A GraphQL request failed", exc_info=cause)
    return {"message": _("The server has a fault."), "extensions": {"code": "INTERNAL_ERROR"}}
