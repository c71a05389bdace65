"""Clears away what nobody will come back for."""

from datetime import timedelta

from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.db.models import CASCADE, Exists, ManyToOneRel, OuterRef, QuerySet
from django.utils import timezone
from oauth2_provider.models import AccessToken, clear_expired

from players.models import Player, Token
from players.signals import player_deleting

GUEST_LIFETIME = timedelta(days=30)
_BATCH = 200


def clear_expired_sign_ins() -> None:
    clear_expired()
    SessionStore.clear_expired()


def clear_idle_guests() -> None:
    while ids := list(_idle_guests().values_list("pk", flat=True)[:_BATCH]):
        with transaction.atomic():
            list(Player.objects.filter(pk__in=ids).order_by("pk").select_for_update())
            idle = _idle_guests().filter(pk__in=ids)  # one may have come back meanwhile
            for guest in idle.filter(deleted_at=None):
                player_deleting.send(Player, player=guest)
            idle.delete()


def _idle_guests() -> QuerySet[Player]:
    """Guests unseen for long, of whom no match or tournament keeps a record."""
    cutoff = timezone.now() - GUEST_LIFETIME
    seen = Token.objects.filter(player=OuterRef("pk"), last_used_at__gte=cutoff)
    in_app = AccessToken.objects.filter(user=OuterRef("pk"))
    guests = Player.objects.filter(
        ~Exists(seen), ~Exists(in_app), is_guest=True, created_at__lt=cutoff
    )
    # The layers above say what outlives a player by how their foreign keys are declared.
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ManyToOneRel) and relation.on_delete is not CASCADE:
            records = relation.field.model._base_manager
            guests = guests.exclude(Exists(records.filter(**{relation.field.name: OuterRef("pk")})))
    return guests
