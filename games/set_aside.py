"""Sets aside a match that the server cannot work on, so that everything else goes on.

Lists and sweeps leave it out and its clocks stand still, until `games.changes` can load it again.
"""

import logging
from collections.abc import Iterable
from functools import partial
from uuid import UUID

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Refusal
from games.models import Match, MatchQuerySet
from games.models.with_terms import GameNotInstalled
from games.registry import GAMES

logger = logging.getLogger(__name__)


def load_error(match: Match) -> Exception | None:
    """Why its house rules or its state cannot be loaded, if they cannot."""
    try:
        _position = match.position
    except Exception as error:
        return error
    return None


def is_readable(match: Match) -> bool:
    """One that is not is set aside."""
    error = load_error(match)
    if error and not match.set_aside_at:
        put_aside(match.pk, error)
    return error is None


def readable(matches: Iterable[Match]) -> list[Match]:
    return list(filter(is_readable, matches))


def put_aside(match_id: UUID, error: BaseException) -> None:
    # Only the kind of the error is kept, as its text may quote a game's secrets.
    if _mark(Match.objects.filter(pk=match_id), type(error)):
        log = partial(logger.error, exc_info=error, extra={"match": str(match_id)})
        transaction.on_commit(partial(log, "A match has been set aside"))


def put_aside_uninstalled() -> None:
    """Stops the clocks of the matches whose game has gone."""
    if count := _mark(Match.objects.unfinished().exclude(game__in=list(GAMES)), GameNotInstalled):
        logger.warning("Matches set aside, as their game is not installed: %d", count)


def _mark(matches: MatchQuerySet, cause: type[BaseException]) -> int:
    """How many of them were still in service."""
    facts = {"set_aside_at": timezone.now(), "set_aside_for": cause.__name__[:100]}
    return matches.in_service().update(bot_due_at=None, bot_waiter=None, **facts)


def refusal() -> Refusal:
    message = _("The server cannot load this match, and has set it aside for its staff.")
    return Refusal(ErrorCode.WRONG_STATE, message, rule="SET_ASIDE")
