import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.with_terms


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "blocked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(
                        fields=("player", "blocked"), name="one_block_of_a_player"
                    ),
                    models.CheckConstraint(
                        condition=models.Q(("player", models.F("blocked")), _negated=True),
                        name="nobody_blocks_themselves",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Challenge",
            fields=[
                (
                    "game",
                    models.CharField(
                        choices=games.models.with_terms.game_choices,
                        max_length=20,
                        verbose_name="game",
                    ),
                ),
                ("house_rules", models.JSONField(verbose_name="house rules")),
                ("per_move_seconds", models.PositiveIntegerField(blank=True, null=True)),
                ("initial_seconds", models.PositiveIntegerField(blank=True, null=True)),
                ("increment_seconds", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("status", models.CharField(default="PENDING", max_length=10)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "updated_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("expires_at", models.DateTimeField()),
                ("first_seat", models.PositiveSmallIntegerField(null=True)),
                ("is_private", models.BooleanField(default=False)),
                (
                    "challenger",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "opponent",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["status", "expires_at"], name="challenge_due"),
                    models.Index(fields=["challenger", "status"], name="challenge_sent"),
                    models.Index(fields=["opponent", "status"], name="challenge_received"),
                ],
                "constraints": [
                    models.CheckConstraint(
                        condition=models.Q(("challenger", models.F("opponent")), _negated=True),
                        name="nobody_challenges_themselves",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Seek",
            fields=[
                (
                    "game",
                    models.CharField(
                        choices=games.models.with_terms.game_choices,
                        max_length=20,
                        verbose_name="game",
                    ),
                ),
                ("house_rules", models.JSONField(verbose_name="house rules")),
                ("per_move_seconds", models.PositiveIntegerField(blank=True, null=True)),
                ("initial_seconds", models.PositiveIntegerField(blank=True, null=True)),
                ("increment_seconds", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("status", models.CharField(default="PENDING", max_length=10)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "updated_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("expires_at", models.DateTimeField()),
                ("rating", models.IntegerField()),
                ("pool", models.UUIDField()),
                ("bot_level", models.CharField(blank=True, max_length=10)),
                (
                    "match",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "indexes": [models.Index(fields=["status", "pool"], name="seek_by_pool")],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("status", "PENDING")),
                        fields=("player", "game"),
                        name="one_pending_seek_for_a_game",
                    )
                ],
            },
        ),
    ]
