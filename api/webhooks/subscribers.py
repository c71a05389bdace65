"""Finds the webhooks that get a player's events. `Player.has_webhooks` spares a move that query."""

from uuid import UUID

from django.db import transaction
from django.db.models import Q, QuerySet

from api.webhooks.models import Webhook
from players import tokens
from players.models import Player
from players.services import apps

_ACTIVE = Webhook.objects.filter(is_active=True, owner__is_active=True)


def webhooks_covering(player_id: UUID) -> list[Webhook]:
    own = _ACTIVE.filter(owner=player_id, app=None)
    return list(own.union(_ACTIVE.filter(app__client_id__in=apps.apps_following(player_id))))


def webhooks_of_apps_knowing(player: Player) -> QuerySet[Webhook]:
    """Of the apps that cover the player, or have made them, or that they sign in to."""
    signing_in = player.identities.values("app")
    follows = Q(app__client_id__in=apps.apps_following(player.pk))
    knows = Q(app__in=signing_in) | Q(app=player.made_by_id)
    return _ACTIVE.filter(follows | knows, app__isnull=False)


@transaction.atomic
def recount(player: Player) -> None:
    """Under the player's lock, so that the later of two changes sees the earlier."""
    was_covered = tokens.lock(player).has_webhooks
    if was_covered != bool(webhooks_covering(player.pk)):
        Player.objects.filter(pk=player.pk).update(has_webhooks=not was_covered)


def recount_players_of(app: apps.App) -> None:
    _recount_many(Player.objects.filter(apps.followed_by([app.client_id])))


def recount_everyone() -> None:
    """Who is covered also changes with no signal, as when a token expires or an app is deleted."""
    _recount_many(Player.objects.filter(has_webhooks=True).exclude(_is_covered()))
    _recount_many(Player.objects.filter(_is_covered(), has_webhooks=False))


@transaction.atomic
def _recount_many(players: QuerySet[Player]) -> None:
    list(players.order_by("pk").select_for_update(no_key=True).values_list("pk"))
    players.filter(_is_covered(), has_webhooks=False).update(has_webhooks=True)
    players.filter(has_webhooks=True).exclude(_is_covered()).update(has_webhooks=False)


def _is_covered() -> Q:
    own = Q(pk__in=_ACTIVE.filter(app=None).values("owner"))
    return own | apps.followed_by(_ACTIVE.exclude(app=None).values("app__client_id"))
