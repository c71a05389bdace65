"""Keeps each app's credentials for FCM."""

import json

from django.db import transaction
from django.utils import timezone

from notifications.push import encryption
from notifications.push.models import FcmCredentials
from notifications.push.service_accounts import ServiceAccount, read_service_account
from players.callers import Caller
from players.services import apps
from players.tokens import Scope


def set_fcm_credentials(*, caller: Caller, client_id: str, service_account: str) -> apps.App:
    owner, account = caller.actor(Scope.ACCOUNT), read_service_account(service_account)
    with transaction.atomic():
        app = apps.lock_app(client_id, user=owner)
        encrypted = encryption.encrypt(json.dumps(vars(account)))
        FcmCredentials(app=app, project_id=account.project_id, encrypted=encrypted).save()
    return app


@transaction.atomic
def remove_fcm_credentials(*, caller: Caller, client_id: str) -> apps.App:
    """Its devices stay, for the next credentials. Removing twice is harmless."""
    app = apps.lock_app(client_id, user=caller.actor(Scope.ACCOUNT))
    FcmCredentials.objects.filter(app=app).delete()
    return app


def credentials_of(app: apps.App) -> FcmCredentials | None:
    return getattr(app, "fcm", None)


def account_in(credentials: FcmCredentials) -> ServiceAccount | None:
    """None if the server's secret key has changed since they were set."""
    stored = encryption.decrypt(credentials.encrypted)
    return None if stored is None else ServiceAccount(**json.loads(stored))


def note_error(credentials: FcmCredentials, error: str) -> None:
    unchanged = FcmCredentials.objects.filter(pk=credentials.pk, set_at=credentials.set_at)
    unchanged.update(last_error=error, last_error_at=timezone.now())
