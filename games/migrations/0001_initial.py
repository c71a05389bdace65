import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.with_terms


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Deck",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=60, unique=True, verbose_name="name")),
                ("cards", models.TextField(verbose_name="cards")),
            ],
            options={
                "verbose_name": "Kod deck",
                "verbose_name_plural": "Kod decks",
                "ordering": ["name"],
            },
        ),
        migrations.CreateModel(
            name="Match",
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
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("OPEN", "open"),
                            ("ACTIVE", "in play"),
                            ("FINISHED", "finished"),
                            ("ABORTED", "aborted"),
                        ],
                        default="OPEN",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("is_private", models.BooleanField(default=False, verbose_name="private")),
                ("is_rated", models.BooleanField(default=False, verbose_name="rated")),
                (
                    "in_tournament",
                    models.BooleanField(default=False, verbose_name="in a tournament"),
                ),
                ("invite_code", models.CharField(max_length=11, null=True)),
                ("first_seat", models.PositiveSmallIntegerField()),
                ("state", models.JSONField(null=True)),
                ("move_count", models.PositiveIntegerField(default=0, verbose_name="moves")),
                ("to_move_bits", models.PositiveSmallIntegerField(default=0)),
                ("end_reason", models.CharField(blank=True, max_length=20)),
                ("winner", models.PositiveSmallIntegerField(null=True)),
                ("seconds_left", models.JSONField(default=list)),
                ("clocks_set_at", models.DateTimeField(null=True)),
                ("due_at", models.DateTimeField(null=True)),
                ("bot_due_at", models.DateTimeField(null=True)),
                ("draw_offers", models.JSONField(default=list)),
                ("rematch_offers", models.JSONField(default=list)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("started_at", models.DateTimeField(null=True, verbose_name="started")),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                (
                    "rematch",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("web_at", models.DateTimeField()),
                ("served_at", models.DateTimeField()),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_heartbeat")
                ],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.match",
                    ),
                ),
                ("entries", models.JSONField(null=True)),
                ("due_at", models.DateTimeField(db_index=True, null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "match_id",
                        "number",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("notation", models.CharField(max_length=100)),
                ("played_at", models.DateTimeField()),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("index", models.PositiveSmallIntegerField()),
                ("secret", models.CharField(blank=True, max_length=200)),
                ("commitment", models.CharField(blank=True, max_length=64)),
                ("points", models.PositiveSmallIntegerField(null=True)),
                ("rating_before", models.IntegerField(null=True)),
                ("rating_after", models.IntegerField(null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.match",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["index"],
            },
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["created_at", "id"], name="match_by_age"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["status", "created_at", "id"], name="match_by_status"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)), fields=["due_at"], name="match_due"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("bot_due_at__isnull", False)),
                fields=["bot_due_at"],
                name="match_bot_due",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(
                condition=models.Q(("invite_code__isnull", False)),
                fields=("invite_code",),
                name="one_match_for_a_code",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("due_at__isnull", False),
                        ("ended_at", None),
                        ("status__in", ("OPEN", "ACTIVE")),
                    ),
                    models.Q(
                        ("due_at", None),
                        ("ended_at__isnull", False),
                        ("status__in", ["FINISHED", "ABORTED"]),
                    ),
                    _connector="OR",
                ),
                name="match_is_due_until_it_ends",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("status", "ACTIVE"), ("to_move_bits__gt", 0)),
                    models.Q(models.Q(("status", "ACTIVE"), _negated=True), ("to_move_bits", 0)),
                    _connector="OR",
                ),
                name="someone_moves_while_a_match_is_active",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "index"), name="one_seat_for_an_index"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "player"), name="one_seat_for_a_player"
            ),
        ),
    ]
