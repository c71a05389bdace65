"""Follows one player's challenges and seeks."""

from collections.abc import AsyncGenerator, Collection, Iterator
from datetime import datetime
from functools import partial

from django.db.models import Q
from django.utils import timezone

from api import lanes
from api.streams.hub import hub
from api.streams.sharing import read_with_retries
from foundation.pubsub import Notice
from games.lobby import reading
from games.lobby.models import Challenge, Proposal, Seek
from players.models import Player


async def follow_lobby(*, player: Player) -> AsyncGenerator[Proposal | None, None]:
    """The pending challenges and seeks, then None, then each one that is made or settled."""
    with hub.listen("lobby", player.pk, _poll) as inbox:
        await hub.hears("lobby", player.pk)
        opened = timezone.now()
        opening = await lanes.OTHER.run(partial(_pending, player))
        for pending in opening:
            inbox.saw(str(pending.pk), pending.notice().version)
            yield pending
        yield None

        shown = {pending.pk for pending in opening}
        while True:
            notice = await inbox.get()
            found = await read_with_retries(partial(_find, player, notice.subject))
            # The database poll also finds what was settled just before the stream opened.
            if found and (found.is_pending or found.pk in shown or found.updated_at >= opened):
                inbox.saw(notice.subject, found.notice().version)
                shown = shown | {found.pk} if found.is_pending else shown - {found.pk}
                yield found


def _pending(player: Player) -> list[Proposal]:
    return [*reading.my_challenges(player=player).reverse(), *reading.my_seeks(player=player)]


def _find(player: Player, id: str) -> Proposal | None:
    challenge = reading.find_challenge(player=player, challenge_id=id)
    return challenge or reading.find_seek(player=player, seek_id=id)


def _poll(ids: Collection[str], since: datetime) -> Iterator[Notice]:
    theirs = Q(challenger__in=ids) | Q(opponent__in=ids)
    for changed in (Challenge.objects.filter(theirs), Seek.objects.filter(player__in=ids)):
        for proposal in changed.filter(updated_at__gte=since):
            yield proposal.notice()
