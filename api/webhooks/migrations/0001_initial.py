import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
        migrations.swappable_dependency(settings.OAUTH2_PROVIDER_APPLICATION_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Webhook",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("url", models.URLField(max_length=1000)),
                ("secret", models.CharField(max_length=100)),
                ("events", models.CharField(max_length=300, verbose_name="events")),
                ("is_active", models.BooleanField(default=True, verbose_name="active")),
                ("is_ailing", models.BooleanField(default=False, verbose_name="failing or slow")),
                ("busy_until", models.DateTimeField(null=True)),
                (
                    "created_at",
                    models.DateTimeField(
                        db_index=True, default=django.utils.timezone.now, verbose_name="created"
                    ),
                ),
                (
                    "app",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.OAUTH2_PROVIDER_APPLICATION_MODEL,
                        verbose_name="app",
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="owner",
                    ),
                ),
            ],
            options={
                "verbose_name": "webhook",
                "verbose_name_plural": "webhooks",
            },
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("player_id", models.UUIDField(null=True)),
                (
                    "event",
                    models.CharField(
                        choices=[
                            ("match.your_turn", "your turn"),
                            ("challenge.received", "challenge"),
                            ("match.finished", "match finished"),
                            ("tournament.game_ready", "tournament game ready"),
                            ("tournament.finished", "tournament finished"),
                            ("webhook.test", "test"),
                        ],
                        max_length=40,
                        verbose_name="event",
                    ),
                ),
                ("payload", models.TextField(verbose_name="payload")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("PENDING", "waiting"),
                            ("DELIVERED", "delivered"),
                            ("FAILED", "failed"),
                        ],
                        default="PENDING",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0, verbose_name="attempts")),
                ("result", models.CharField(blank=True, max_length=30, verbose_name="last result")),
                ("due_at", models.DateTimeField(null=True, verbose_name="next attempt")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                (
                    "webhook",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="deliveries",
                        to="webhooks.webhook",
                        verbose_name="webhook",
                    ),
                ),
            ],
            options={
                "verbose_name": "delivery",
                "verbose_name_plural": "deliveries",
                "indexes": [
                    models.Index(fields=["created_at", "id"], name="delivery_by_age"),
                    models.Index(
                        fields=["webhook", "created_at", "id"], name="delivery_by_webhook"
                    ),
                    models.Index(
                        condition=models.Q(("due_at__isnull", False)),
                        fields=["webhook", "due_at"],
                        name="delivery_due",
                    ),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(
                            models.Q(("due_at__isnull", False), ("status", "PENDING")),
                            models.Q(
                                models.Q(("status", "PENDING"), _negated=True), ("due_at", None)
                            ),
                            _connector="OR",
                        ),
                        name="delivery_is_due_while_pending",
                    )
                ],
            },
        ),
    ]
