import uuid

import django.core.serializers.json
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
            name="Entrant",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("seed", models.PositiveSmallIntegerField()),
                ("written_name", models.CharField(blank=True, max_length=80)),
                ("lot", models.PositiveSmallIntegerField(default=0)),
                (
                    "withdrawal",
                    models.CharField(
                        blank=True,
                        choices=[
                            (
                                "BEFORE_HALF",
                                "Withdrew before playing half of the games, so none counts.",
                            ),
                            (
                                "AFTER_HALF",
                                "Withdrew. The results stand, and the other games are forfeited.",
                            ),
                            ("AFTER_LAST_GAME", "Withdrew after the last regular game."),
                        ],
                        max_length=15,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="entries",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["seed"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Tournament",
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
                ("name", models.CharField(max_length=100, verbose_name="name")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("REGISTRATION", "taking entries"),
                            ("RUNNING", "under way"),
                            ("PLAYOFFS", "in playoffs"),
                            ("FINISHED", "ended"),
                            ("CANCELLED", "cancelled"),
                        ],
                        default="REGISTRATION",
                        max_length=12,
                        verbose_name="status",
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "over_the_board",
                    models.BooleanField(default=False, verbose_name="over the board"),
                ),
                ("cycles", models.PositiveSmallIntegerField(verbose_name="cycles")),
                ("playoff_places", models.PositiveSmallIntegerField(null=True)),
                ("max_entrants", models.PositiveSmallIntegerField()),
                ("is_private", models.BooleanField(default=False, verbose_name="private")),
                ("invite_code", models.CharField(max_length=11, unique=True)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("starts_at", models.DateTimeField(null=True)),
                ("started_at", models.DateTimeField(null=True)),
                ("updated_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(null=True)),
                (
                    "organiser",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tournaments",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="organiser",
                    ),
                ),
                (
                    "winner",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="tournaments.entrant",
                        verbose_name="winner",
                    ),
                ),
            ],
            options={
                "verbose_name": "tournament",
                "verbose_name_plural": "tournaments",
                "permissions": [
                    ("organise_tournament", "Can run their own tournaments in the admin"),
                    ("oversee_tournament", "Can run every tournament"),
                ],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("cycle", models.PositiveSmallIntegerField()),
                ("playoff_stage", models.PositiveSmallIntegerField(default=0)),
                ("resting_seeds", models.JSONField(default=list)),
                (
                    "tournament",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Playoff",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("stage", models.PositiveSmallIntegerField()),
                ("seeds", models.JSONField()),
                ("leavers", models.JSONField(default=list)),
                ("is_void", models.BooleanField(default=False)),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="playoffs",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "id",
                    models.UUIDField(
                        default=uuid.uuid4, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("table", models.PositiveSmallIntegerField()),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("PENDING", "to be played"),
                            ("PLAYING", "being played"),
                            ("PLAYED", "played"),
                            ("FORFEITED", "forfeited"),
                            ("VOID", "void"),
                        ],
                        default="PENDING",
                        max_length=10,
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("first_points", models.PositiveSmallIntegerField(null=True)),
                ("second_points", models.PositiveSmallIntegerField(null=True)),
                ("forfeit", models.CharField(blank=True, max_length=6)),
                (
                    "first",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="pairing",
                        to="games.match",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "playoff",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="tournaments.playoff",
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="tournaments.round",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="entrant",
            name="tournament",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entrants",
                to="tournaments.tournament",
            ),
        ),
        migrations.CreateModel(
            name="AuditEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "action",
                    models.CharField(
                        choices=[
                            ("CREATED", "Tournament created"),
                            ("EDITED", "Settings changed"),
                            ("ENTERED", "Entrant added"),
                            ("RENAMED", "Entrant renamed"),
                            ("REMOVED", "Entrant removed"),
                            ("SHUFFLED", "Seeds drawn at random"),
                            ("STARTED", "Tournament started"),
                            ("RECORDED", "Result entered"),
                            ("CORRECTED", "Result corrected"),
                            ("WITHDREW", "Entrant withdrawn"),
                            ("PLAYOFF_DRAWN", "Playoff drawn"),
                            ("PLAYOFF_VOIDED", "Playoff made void"),
                            ("LOTS_USED", "Places decided by lot"),
                            ("FINISHED", "Tournament ended"),
                            ("REOPENED", "Tournament reopened"),
                            ("CANCELLED", "Tournament cancelled"),
                        ],
                        max_length=20,
                    ),
                ),
                ("written_name", models.CharField(blank=True, max_length=80)),
                (
                    "before",
                    models.JSONField(
                        default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder
                    ),
                ),
                (
                    "after",
                    models.JSONField(
                        default=dict, encoder=django.core.serializers.json.DjangoJSONEncoder
                    ),
                ),
                ("reason", models.CharField(blank=True, max_length=300)),
                (
                    "actor",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "pairing",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="audit",
                        to="tournaments.pairing",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="audit",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
                "default_permissions": (),
            },
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["created_at", "id"], name="tournament_by_age"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["status", "created_at", "id"], name="tournament_by_status"),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(fields=["status", "starts_at"], name="tournament_due"),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("cycles__range", (1, 4)), ("max_entrants__range", (2, 128))),
                name="tournament_is_within_limits",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(
                        ("ended_at__isnull", False),
                        ("status", "FINISHED"),
                        ("winner__isnull", False),
                    ),
                    models.Q(
                        ("ended_at__isnull", False), ("status", "CANCELLED"), ("winner", None)
                    ),
                    models.Q(
                        ("ended_at", None),
                        ("status__in", ["REGISTRATION", "RUNNING", "PLAYOFFS"]),
                        ("winner", None),
                    ),
                    _connector="OR",
                ),
                name="only_a_finished_tournament_has_a_winner",
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("tournament", "number"), name="one_round_for_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="playoff",
            constraint=models.CheckConstraint(
                condition=models.Q(("stage__range", (1, 3))), name="playoff_stages_end"
            ),
        ),
        migrations.AddConstraint(
            model_name="playoff",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_void", False)),
                fields=("tournament", "stage", "seeds"),
                name="one_playoff_for_a_tie",
            ),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(fields=["status", "tournament", "round"], name="pairing_by_status"),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(fields=["first", "status", "round"], name="pairing_by_first"),
        ),
        migrations.AddIndex(
            model_name="pairing",
            index=models.Index(fields=["second", "status", "round"], name="pairing_by_second"),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.UniqueConstraint(
                fields=("round", "table"), name="one_pairing_at_a_table"
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.CheckConstraint(
                condition=models.Q(("first", models.F("second")), _negated=True),
                name="nobody_meets_themselves",
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("status", "VOID"),
                    models.Q(
                        ("first_points", None),
                        ("match", None),
                        ("second_points", None),
                        ("status", "PENDING"),
                    ),
                    models.Q(
                        ("first_points", None),
                        ("match__isnull", False),
                        ("second_points", None),
                        ("status", "PLAYING"),
                    ),
                    models.Q(
                        ("first_points__isnull", False),
                        ("second_points__isnull", False),
                        models.Q(
                            models.Q(("forfeit", ""), ("status", "PLAYED")),
                            models.Q(
                                ("status", "FORFEITED"), models.Q(("forfeit", ""), _negated=True)
                            ),
                            _connector="OR",
                        ),
                    ),
                    _connector="OR",
                ),
                name="a_pairing_has_the_result_that_its_status_says",
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("tournament", "seed"), name="one_entrant_for_a_seed"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                fields=("tournament", "player"), name="one_entry_for_a_player"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("player__isnull", False), ("written_name", "")),
                    models.Q(("player", None), models.Q(("written_name", ""), _negated=True)),
                    _connector="OR",
                ),
                name="an_entrant_is_a_player_or_a_name",
            ),
        ),
    ]
