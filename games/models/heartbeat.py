"""When the service was last known to work."""

from django.db import models


class Heartbeat(models.Model):
    """One row. `games.outages` reads and writes it."""

    #: When a web process last reported.
    web_at = models.DateTimeField()
    #: Up to when both a web process and the sweep are known to have run.
    served_at = models.DateTimeField()

    class Meta:
        constraints = [models.CheckConstraint(name="one_heartbeat", condition=models.Q(id=1))]

    def __str__(self) -> str:
        return self.served_at.isoformat()
