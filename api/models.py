"""What REST remembers of requests that came with an `Idempotency-Key`."""

from django.db import models
from django.utils import timezone


class KeyedRequest(models.Model):
    """One that is being carried out, or has been. See `api.rest.idempotency`."""

    #: Digests, of whose key it is for which route, and of what was asked.
    key = models.UUIDField(primary_key=True)
    request = models.UUIDField()
    #: Null for a request with no token. No foreign key, as a request may erase its own sender.
    player_id = models.UUIDField(null=True, db_index=True)
    #: Encrypted. Null until there is one.
    answer = models.BinaryField(null=True)
    #: While there is no answer: when the request is taken to have died with its process.
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return str(self.key)

    @classmethod
    def expired(cls) -> models.QuerySet["KeyedRequest"]:
        return cls.objects.filter(expires_at__lt=timezone.now())
