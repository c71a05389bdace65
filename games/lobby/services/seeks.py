"""Asking to be matched with anyone of like strength."""

import json
from uuid import UUID, uuid4, uuid5

from django.db import transaction
from django.utils.translation import gettext as _

from foundation import pubsub
from foundation.refusals import Id, read_id, wrong_state
from games.lobby import reading
from games.lobby.models import Seek, SeekStatus
from games.lobby.services.matching import match_pool
from games.lobby.services.proposals import locked, settle_all, timing
from games.models.with_terms import Terms
from games.ratings.reading import skills_of
from games.refusing import refusing
from games.services.seating import check_quotas
from games.terms import TermsRequest
from players import keys
from players.models import Player
from players.spaces import COMMON

USUAL_WAIT = 300
USUAL_WAIT_FOR_BOT = 15
LONGEST_WAIT = 3600

_POOLS = UUID("0b6c7f0e-3d1a-4c55-8a57-6e2f1d9b4a10")


def create_seek(
    *,
    player: Player,
    terms: TermsRequest,
    bot: str | None = None,
    wait_seconds: int | None = None,
    key: str | None = None,
) -> Seek:
    """It replaces the player's pending seek for the same game, and may be matched at once."""
    seek = _store(player, terms, bot, wait_seconds, key)
    if seek.is_pending:
        # After the commit, so that of two who come at once, the later sees the earlier.
        match_pool(seek.pool, by=player)
        seek.refresh_from_db()
    return seek


@transaction.atomic
def cancel_seek(*, player: Player, seek_id: Id) -> Seek:
    """Cancelling one that has been cancelled or has expired is harmless."""
    seek = locked(Seek.objects.filter(player=player, pk=read_id(seek_id))).first()
    if seek is None:
        raise reading.no_such_seek()
    if seek.status == SeekStatus.MATCHED:
        raise wrong_state(_("An opponent has been found. Play the match or abort it."))
    return seek.settle(SeekStatus.CANCELLED) if seek.is_pending else seek


@transaction.atomic
def _store(
    player: Player, terms: TermsRequest, bot: str | None, wait_seconds: int | None, key: str | None
) -> Seek:
    seek_id, request = uuid4(), ("seek", terms, bot, wait_seconds)
    if earlier := keys.claim(player=player, key=key, request=request, result=seek_id):
        return Seek.objects.get(pk=earlier)

    checked = terms.checked()
    with refusing(field="game"):
        checked.game.check_seats(2)
    if wait_seconds is None:
        wait_seconds = USUAL_WAIT_FOR_BOT if bot else USUAL_WAIT
    times = timing(wait_seconds, longest=LONGEST_WAIT)
    check_quotas(player, is_open=False, has_bots=bool(bot))

    # Two seeks from one player's two devices take turns.
    Player.objects.select_for_update(no_key=True).values("pk").get(pk=player.pk)
    settle_all(reading.my_seeks(player=player).filter(game=terms.game), SeekStatus.CANCELLED)
    seek = Seek.objects.create(
        pk=seek_id,
        player=player,
        rating=skills_of([player], game=terms.game)[0].rating,
        pool=_pool(checked, player),
        bot_level=bot or "",
        **times,
        **checked.columns(),
    )
    pubsub.publish(seek.notice())
    return seek


def _pool(terms: Terms, player: Player) -> UUID:
    """Seeks meet on equal terms, in one space: people with people, and engines with engines."""
    pools = _POOLS if player.space == COMMON else uuid5(_POOLS, str(player.space))
    return uuid5(pools, json.dumps([terms.columns(), player.is_bot], sort_keys=True))
