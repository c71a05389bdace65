import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import tournaments.models.audit


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0006_clubs_and_seeding"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="helper_ids",
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AlterField(
            model_name="auditentry",
            name="action",
            field=models.CharField(choices=tournaments.models.audit.action_choices, max_length=20),
        ),
        migrations.CreateModel(
            name="ResultReport",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("pairing_version", models.PositiveIntegerField()),
                ("seating", models.TextField()),
                ("reported", models.JSONField()),
                ("reported_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_dismissed", models.BooleanField(default=False)),
                (
                    "pairing",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reports",
                        to="tournaments.pairing",
                    ),
                ),
            ],
            options={
                "ordering": ["reported_at", "id"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Helper",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="helping",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="helpers",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": (),
                "constraints": [
                    models.UniqueConstraint(
                        fields=("tournament", "player"), name="a_player_helps_once"
                    )
                ],
            },
        ),
    ]
