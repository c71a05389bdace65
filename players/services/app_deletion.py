"""Deleting an app, and saying first what will stop working."""

from dataclasses import dataclass
from enum import StrEnum
from typing import cast

from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from oauth2_provider.models import AccessToken

from foundation.refusals import ErrorCode, Refusal
from foundation.text import isolate
from players.callers import Caller
from players.models import Identity, Player
from players.models.identity import usable
from players.services import apps
from players.signals import counting_losses
from players.tokens import Scope


class LossKind(StrEnum):
    LOCKED_OUT_PLAYERS = "LOCKED_OUT_PLAYERS"
    IDENTITIES = "IDENTITIES"
    MANAGED_PLAYERS = "MANAGED_PLAYERS"
    OAUTH_GRANTS = "OAUTH_GRANTS"
    TOURNAMENTS = "TOURNAMENTS"
    WEBHOOKS = "WEBHOOKS"
    PUSH_DEVICES = "PUSH_DEVICES"


_WORDS = {
    LossKind.LOCKED_OUT_PLAYERS: gettext_lazy("Players who can never sign in again: %d."),
    LossKind.IDENTITIES: gettext_lazy("Ways to sign in that are removed: %d."),
    LossKind.MANAGED_PLAYERS: gettext_lazy("Players whom its server can no longer manage: %d."),
    LossKind.OAUTH_GRANTS: gettext_lazy("Players who are signed out of it: %d."),
    LossKind.TOURNAMENTS: gettext_lazy("Unfinished tournaments that lose their organiser: %d."),
    LossKind.WEBHOOKS: gettext_lazy("Webhooks that are deleted: %d."),
    LossKind.PUSH_DEVICES: gettext_lazy("Devices that get no more push: %d."),
}


@dataclass(frozen=True)
class Loss:
    kind: LossKind
    count: int

    def __str__(self) -> str:
        return str(_WORDS[self.kind]) % self.count


def preview_deletion(*, caller: Caller, client_id: str) -> list[Loss]:
    with transaction.atomic():
        app = apps.lock_app(client_id, user=caller.actor(Scope.ACCOUNT))
    return losses_of(app)


@transaction.atomic
def delete_app(*, caller: Caller, client_id: str, lock_out_players: bool = False) -> None:
    app = apps.lock_app(client_id, user=caller.actor(Scope.ACCOUNT))
    if not lock_out_players:
        check_nobody_is_locked_out(app)
    apps.remove_app(app)


def check_nobody_is_locked_out(app: apps.App) -> None:
    if _locked_out(app):
        advice = _("To delete the app “%(app)s” all the same, send lockOutPlayers: true.")
        message = " ".join([*map(str, losses_of(app)), advice % {"app": isolate(app.name)}])
        raise Refusal(ErrorCode.WRONG_STATE, message, rule="PLAYERS_LOCKED_OUT")


def losses_of(app: apps.App) -> list[Loss]:
    """The gravest first, and none whose count is 0."""
    granted = AccessToken.objects.filter(application=app, user__is_app_server=False)
    made = Player.objects.filter(made_by=app, is_app_server=False, deleted_at=None)
    counts = {
        LossKind.LOCKED_OUT_PLAYERS: _locked_out(app),
        LossKind.IDENTITIES: Identity.objects.filter(app=app).count(),
        LossKind.MANAGED_PLAYERS: made.count() if apps.has_secret(app) else 0,
        LossKind.OAUTH_GRANTS: granted.values("user").distinct().count(),
    }
    for _receiver, more in counting_losses.send(Player, app=app):
        counts |= cast(dict[LossKind, int], more)
    return [Loss(kind, counts[kind]) for kind in LossKind if counts.get(kind)]


def _locked_out(app: apps.App) -> int:
    others = Identity.objects.filter(usable(), player=OuterRef("pk")).exclude(app=app)
    no_password = Player.objects.filter(password__startswith=UNUSABLE_PASSWORD_PREFIX)
    theirs = no_password.filter(pk__in=Identity.objects.filter(app=app).values("player"))
    return theirs.exclude(Exists(others)).count()
