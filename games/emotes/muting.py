"""Muting the emotes of one match."""

from datetime import datetime
from uuid import UUID

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from foundation import steps
from foundation.rates import Quota
from foundation.refusals import Id
from games import reading
from games.emotes.models import MutedMatch
from games.emotes.sending import AFTER_THE_END, silent_before
from players.models import Player

MUTED_MATCHES = Quota("MUTED_MATCHES", gettext_lazy("matches muted by one player"), 500)


def mute_match(*, player: Player, match_id: Id) -> None:
    match = reading.get_match(viewer=player, match_id=match_id)
    MUTED_MATCHES.check(_mutes_of(player).exclude(match=match).count)
    MutedMatch.objects.get_or_create(player=player, match=match)


def unmute_match(*, player: Player, match_id: Id) -> None:
    match = reading.get_match(viewer=player, match_id=match_id)
    MutedMatch.objects.filter(player=player, match=match).delete()


def muted_match_ids(*, player: Player) -> list[UUID]:
    """Oldest mute first."""
    return list(_mutes_of(player).order_by("pk").values_list("match", flat=True))


def hand_over(*, guest: Player, into: Player) -> None:
    room = max(0, MUTED_MATCHES.limit - _mutes_of(into).count())
    mutes = [MutedMatch(player=into, match_id=id) for id in muted_match_ids(player=guest)[:room]]
    MutedMatch.objects.bulk_create(mutes, ignore_conflicts=True)


def any_spent(by: datetime) -> bool:
    return MutedMatch.objects.filter(match__ended_at__lt=by - AFTER_THE_END).exists()


def forget_spent() -> None:
    """A match that takes no more emotes needs no mute."""
    steps.delete(MutedMatch.objects.filter(match__ended_at__lt=silent_before()))


def _mutes_of(player: Player) -> QuerySet[MutedMatch]:
    return MutedMatch.objects.filter(player=player).exclude(match__ended_at__lt=silent_before())
