"""Turns what a game raises into a refusal."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Refusal
from stolik import IllegalMove, Rule, RulesError, UnreadableMove

GAME_FAILED = "GAME_FAILED"

logger = logging.getLogger(__name__)


@contextmanager
def refusing(*, field: str | None = None) -> Iterator[None]:
    """Around calls to a game, and none to the database."""
    try:
        yield
    except IllegalMove as error:
        codes: dict[object, ErrorCode] = {
            Rule.NOT_YOUR_TURN: ErrorCode.NOT_YOUR_TURN,
            Rule.GAME_OVER: ErrorCode.WRONG_STATE,
        }
        code = codes.get(error.rule, ErrorCode.ILLEGAL_MOVE)
        raise Refusal(code, error.explain(_), field=field, rule=error.rule.name) from None
    except RulesError as error:
        rule = "UNREADABLE_MOVE" if isinstance(error, UnreadableMove) else None
        raise Refusal(ErrorCode.INVALID_INPUT, error.explain(_), field=field, rule=rule) from None
    except Exception as error:
        logger.exception("A game's own code failed")
        message = _("The game has a fault, and could not do this. Nothing has changed.")
        raise Refusal(ErrorCode.WRONG_STATE, message, field=field, rule=GAME_FAILED) from error
