"""Puts notifications into inboxes, and marks them as read."""

from collections.abc import Collection, Iterable
from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from foundation import pubsub, statements
from foundation.refusals import Id, invalid, read_id
from notifications import reading, signals, stamps
from notifications.models import Kind, Notification, Setting, notice
from players.models import Player

MOST_IDS = 500
_TURNS = (Kind.YOUR_TURN, Kind.TIME_LOW)
#: These make nothing earlier untrue.
_ADDITIONS = (*_TURNS, Kind.DRAW_OFFERED, Kind.REMATCH_OFFERED)

_settings_of = statements.Lookup(Setting.objects.all(), "player")


def send(notifications: Iterable[Notification], *, no_push_to: Collection[UUID] = ()) -> None:
    """Store each in the place of any earlier one on its topic. Needs the change's transaction."""
    rows = [each for each in notifications if each.player.is_active and not each.player.bot_level]
    if not rows:
        return
    now, settings = stamps.stamp(row.player_id for row in rows), _settings_for(rows)
    to_store, to_push = [], []
    for row in rows:
        kinds = (row.kind, Kind.YOUR_TURN) if row.is_first_turn else (row.kind,)
        chosen = [settings.get((row.player_id, kind)) for kind in kinds]
        row.in_inbox = any(each is None or each.inbox for each in chosen)
        row.created_at = row.updated_at = now
        wants_push = any(each is None or each.push for each in chosen)
        if not wants_push and _would_silence(row):
            continue
        to_store.append(row)
        if wants_push and row.player_id not in no_push_to:
            to_push.append(row)
        pubsub.publish(notice(row.player_id, row.topic, now))
    if to_store:
        statements.upsert_many(to_store, ("player", "topic"))
    if to_push:
        signals.notified.send(Notification, notifications=to_push)


def outdate(player_ids: Collection[UUID], topic: str, kind: Kind | None = None) -> None:
    """What is no longer true stops counting as unread. Needs the change's transaction."""
    if not player_ids:
        return
    unread = Notification.objects.filter(player__in=player_ids, topic=topic, is_read=False)
    now = stamps.stamp(player_ids)
    if (unread.filter(kind=kind) if kind else unread).update(is_read=True, updated_at=now):
        for player_id in player_ids:
            pubsub.publish(notice(player_id, topic, now))


def mark_read(
    *, player: Player, ids: Collection[Id] | None = None, match_id: Id | None = None
) -> int:
    """With neither, all of them. An id that is gone is harmless. Gives how many are left unread."""
    mine = Notification.objects.filter(player=player)
    if ids is not None:
        if len(ids) > MOST_IDS:
            message = _("Give at most %(count)d ids, or none to mark all.")
            raise invalid("ids", message % {"count": MOST_IDS})
        mine = mine.filter(pk__in=[read_id(id) for id in ids])
    if match_id is not None:
        mine = mine.filter(match_id=read_id(match_id))
    mark(mine)
    return reading.unread_count(player.pk)


@transaction.atomic
def mark(notifications: QuerySet[Notification]) -> None:
    """A locked one is being replaced or marked just now, and waiting for it could deadlock."""
    unread = notifications.filter(is_read=False).select_for_update(skip_locked=True)
    found = list(unread.values_list("pk", "player", "topic"))
    if found:
        topics = {player_id: topic for _id, player_id, topic in found}
        now, ids = stamps.stamp(topics), [id for id, _player_id, _topic in found]
        Notification.objects.filter(pk__in=ids).update(is_read=True, updated_at=now)
        for player_id, topic in topics.items():  # a stream reads all that has changed
            pubsub.publish(notice(player_id, topic, now))


@transaction.atomic
def change_setting(
    *, player: Player, kind: Kind, inbox: bool | None = None, push: bool | None = None
) -> Setting:
    """It holds for notifications from now on."""
    given = {name: on for name, on in (("inbox", inbox), ("push", push)) if on is not None}
    setting, _is_new = Setting.objects.update_or_create(player=player, kind=kind, defaults=given)
    return setting


def _would_silence(unpushed: Notification) -> bool:
    """Whether it might take the place of news that is still true, and that the player wants more.
    The push of a turn may still be waiting to go out."""
    if not unpushed.in_inbox:
        return unpushed.kind in _ADDITIONS
    earlier = Notification.objects.filter(player=unpushed.player_id, topic=unpushed.topic)
    turn = earlier.filter(Q(kind__in=_TURNS) | Q(is_first_turn=True), is_read=False)
    return unpushed.kind == Kind.DRAW_OFFERED and turn.exists()


def _settings_for(rows: list[Notification]) -> dict[tuple[UUID, str], Setting]:
    ids = [row.player_id for row in rows]
    found = _settings_of(ids[0]) if len(ids) == 1 else Setting.objects.filter(player__in=ids)
    return {(setting.player_id, setting.kind): setting for setting in found}
