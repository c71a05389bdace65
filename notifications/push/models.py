"""Players' devices, the pushes that are owed to them, and the keys that pushes are sent with."""

from uuid import uuid4

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone

from players.models import Token
from players.models.app import APP

_ERROR_LENGTH = 50


class Service(models.TextChoices):
    FCM = "FCM"
    WEB_PUSH = "WEB_PUSH"


class Device(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    #: The app that the player signed in through. FCM is called with its credentials.
    app = models.ForeignKey(APP, models.CASCADE, null=True, related_name="+")
    #: The sign-in that it ends with: a token of our own, or a family of OAuth's refresh tokens.
    token = models.ForeignKey(Token, models.CASCADE, null=True, related_name="+")
    token_family = models.UUIDField(null=True)
    service = models.CharField(max_length=10, choices=Service)
    #: FCM's registration token, or a Web Push endpoint.
    address = models.TextField()
    #: Of the address, which may be too long for an index.
    digest = models.CharField(max_length=64, unique=True)
    p256dh = models.BinaryField(default=bytes)
    auth = models.BinaryField(default=bytes)
    #: Devices that would fail together have the same one: their app, or their endpoint's host.
    group = models.TextField()
    language = models.CharField(max_length=10)
    #: Nothing is sent to it before then: a worker is sending already, or its service has failed.
    wait_until = models.DateTimeField(default=timezone.now)
    #: How many attempts in a row have had to be put off.
    failures = models.PositiveIntegerField(default=0)
    last_error = models.CharField(max_length=_ERROR_LENGTH, blank=True)
    last_sent_at = models.DateTimeField(null=True)
    registered_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                name="device_has_one_sign_in",
                condition=Q(token__isnull=False, token_family=None)
                | Q(token=None, token_family__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return f"{self.service} {str(self.id)[:8]}"


class Push(models.Model):
    """A notification that is owed to a device."""

    #: With no constraint, so that signing out can never fail a move that is writing this.
    device = models.ForeignKey(Device, models.CASCADE, related_name="pushes", db_constraint=False)
    #: Null for a test. Once the notification is replaced, nothing has this id.
    notification_id = models.UUIDField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.pk)


class FcmCredentials(models.Model):
    app = models.OneToOneField(APP, models.CASCADE, primary_key=True, related_name="fcm")
    project_id = models.CharField(max_length=100)
    #: A `ServiceAccount`, as JSON.
    encrypted = models.TextField()
    set_at = models.DateTimeField(default=timezone.now)
    last_error = models.CharField(max_length=_ERROR_LENGTH, blank=True)
    last_error_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.project_id


class VapidKey(models.Model):
    #: Names the secret key that it is encrypted with.
    id = models.CharField(primary_key=True, max_length=64)
    encrypted = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.id[:8]
