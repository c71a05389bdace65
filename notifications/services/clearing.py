"""Keeps inboxes small, and passes on or removes that of a player who goes."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Count, Q
from django.utils import timezone

from foundation import pubsub, steps
from notifications import stamps
from notifications.models import Kind, Notification, Setting, notice
from notifications.services import inbox
from players.models import Player

LIFETIME = timedelta(days=30)
MOST_KEPT = 200


def clear_old() -> None:
    """From an inbox that is too full, what is read goes first."""
    steps.delete(Notification.objects.filter(updated_at__lt=timezone.now() - LIFETIME))
    sizes = Notification.objects.values("player").annotate(size=Count("player"))
    for player_id in sizes.filter(size__gt=MOST_KEPT).values_list("player", flat=True):
        theirs = Notification.objects.filter(player=player_id)
        by_worth = theirs.order_by("-in_inbox", "is_read", "-created_at")
        steps.delete(theirs.filter(pk__in=by_worth[MOST_KEPT:].values("pk")))


@transaction.atomic
def hand_over(*, guest: Player, into: Player) -> None:
    """What tells of matches and tournaments goes where they go. The player's own comes first."""
    own = Notification.objects.filter(player=into)
    kept = Notification.objects.filter(player=guest).exclude(topic__in=own.values("topic"))
    kept = kept.filter(Q(match_id__isnull=False) | Q(tournament__isnull=False))
    if first := kept.first():
        now = stamps.stamp([into.pk])
        kept.update(player=into, updated_at=now)
        pubsub.publish(notice(into.pk, first.topic, now))
    Notification.objects.filter(other=guest, match_id__isnull=False).update(other=into)
    chosen = Setting.objects.filter(player=into).values("kind")
    Setting.objects.filter(player=guest).exclude(kind__in=chosen).update(player=into)


def forget(*, player: Player) -> None:
    """Others' notifications hold no copy of the name."""
    steps.delete(Notification.objects.filter(player=player))
    Setting.objects.filter(player=player).delete()
    asking = (Kind.FRIEND_REQUEST, Kind.REMATCH_OFFERED)
    inbox.mark(Notification.objects.filter(other=player, kind__in=asking))
