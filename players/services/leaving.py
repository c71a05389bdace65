"""What a player may do with their data: take a copy, and have it erased."""

from datetime import datetime, timedelta
from typing import Any, cast

from django.contrib.admin.models import LogEntry
from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation import steps
from foundation.json_file import JsonFile
from foundation.rates import Rate
from foundation.refusals import invalid
from foundation.times import write_time
from players import signals, tokens
from players.callers import Caller
from players.models import Player, RequestKey
from players.passwords import confirm_password
from players.services import app_deletion, apps
from players.tokens import Scope

EXPORTS = Rate("EXPORTS", gettext_lazy("exports of your data"), 10, 3600)
DELETED_NAME = "Deleted player"


def export_data(*, caller: Caller) -> JsonFile:
    """Everything kept about the player, with no token or password hash."""
    player = caller.actor(Scope.ACCOUNT)
    EXPORTS.use(player.pk)
    data: dict[str, Any] = {
        "account": {
            "id": str(player.pk),
            "name": player.name,
            "email": player.email or None,
            "isGuest": player.is_guest,
            "isBot": player.is_bot,
            "createdAt": write_time(player.created_at),
            "madeByApp": player.made_by.name if player.made_by else None,
        },
        "presenceSettings": {
            "hidesOnline": player.hides_online,
            "mutesEmotes": player.mutes_emotes,
        },
        "identities": [
            {
                "kind": identity.kind,
                "app": identity.app.name if identity.app else None,
                "issuer": identity.issuer or None,
                "subject": identity.subject or None,
                "createdAt": write_time(identity.created_at),
                "lastUsedAt": write_time(identity.last_used_at),
            }
            for identity in player.identities.select_related("app")
        ],
        "mergedGuests": [
            {"id": str(merge.guest_id), "mergedAt": write_time(merge.created_at)}
            for merge in player.guest_merges.order_by("created_at")
        ],
        "tokens": (
            {
                "name": token.name or None,
                "scopes": token.scopes.upper().split(),
                "createdAt": write_time(token.created_at),
                "lastUsedAt": write_time(token.last_used_at),
            }
            for token in player.tokens.order_by("created_at")
        ),
        "apps": [
            {
                "clientId": app.client_id,
                "name": app.name,
                "redirectUris": app.redirect_uris.split(),
                "hasOwnSpace": apps.settings_of(app).space is not None,
                "oldestVersion": apps.settings_of(app).oldest_version or None,
                "idProviders": list(app.id_providers.values("issuer", "audience")),
            }
            for app in apps.apps_of(player)
        ],
        "authorisedApps": [
            {"name": given.app.name, "scopes": [scope.name for scope in given.scopes]}
            for given in apps.authorisations_of(player)
        ],
    }
    for _receiver, part in signals.gathering_data.send(Player, player=player):
        data |= cast(dict[str, Any], part)
    return JsonFile(data)


def delete_account(
    *, caller: Caller, password: str | None = None, lock_out_players: bool = False
) -> None:
    player = caller.actor(Scope.ACCOUNT)
    if player.has_usable_password():
        if password is None:
            raise invalid("password", _("Give your password to delete the account."))
        confirm_password(player=player, password=password, address=caller.address, field="password")
    if not lock_out_players:
        for app in apps.apps_of(player):
            app_deletion.check_nobody_is_locked_out(app)
    erase(player=player)


def erase(*, player: Player) -> None:
    """Leave only a nameless row, which the opponents' matches refer to."""
    with transaction.atomic():
        player = tokens.lock(player)
        if not player.deleted_at:
            signals.player_deleting.send(Player, player=player)
        player.name, player.username, player.email = DELETED_NAME, None, ""
        player.password, player.last_login = make_password(None), None
        player.is_active = player.is_staff = player.is_superuser = False
        player.suspended_until, player.suspension_reason = None, ""
        player.hides_online = player.mutes_emotes = False
        player.deleted_at, player.is_leaving = timezone.now(), True
        player.save()
        player.identities.all().delete()
        player.guest_merges.filter(is_done=True).delete()
        player.groups.clear()
        player.user_permissions.clear()
        LogEntry.objects.filter(object_id=str(player.pk)).update(object_repr=DELETED_NAME)
        tokens.revoke_all(player=player)
    _clear_data_of(player)


def anyone_leaving(_by: datetime) -> bool:
    return Player.objects.filter(is_leaving=True).exists()


def finish_leaving() -> None:
    """Complete the deletions that a crash or a fault cut short."""
    a_while_ago = timezone.now() - timedelta(seconds=15)
    for player in Player.objects.filter(is_leaving=True, deleted_at__lt=a_while_ago):
        _clear_data_of(player)


def _clear_data_of(player: Player) -> None:
    steps.delete(RequestKey.objects.filter(player=player))
    for app in apps.apps_of(player):
        apps.remove_app(app)
    answers = signals.player_leaving.send_robust(Player, player=player)  # it logs any fault
    if not any(isinstance(answer, Exception) for _receiver, answer in answers):
        Player.objects.filter(pk=player.pk).update(is_leaving=False)
