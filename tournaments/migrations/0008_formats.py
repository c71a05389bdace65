import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_fill_seat_results"),
        ("tournaments", "0007_helpers_and_reports"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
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
                ("points", models.PositiveSmallIntegerField(null=True)),
                ("is_absent", models.BooleanField(default=False)),
                ("has_left", models.BooleanField(default=False)),
            ],
            options={
                "ordering": ["index"],
                "default_permissions": (),
            },
        ),
        migrations.RemoveConstraint(
            model_name="playoff",
            name="playoff_stages_end",
        ),
        migrations.RemoveConstraint(
            model_name="playoff",
            name="one_playoff_for_a_tie",
        ),
        migrations.RemoveConstraint(
            model_name="tournament",
            name="tournament_is_within_limits",
        ),
        migrations.AddField(
            model_name="entrant",
            name="entrants_at_leaving",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entrant",
            name="excused_rounds",
            field=models.JSONField(db_default=[], default=list),
        ),
        migrations.AddField(
            model_name="entrant",
            name="group",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="entrant",
            name="rounds_at_leaving",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="pairing",
            name="replaced_result",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="playoff",
            name="slot",
            field=models.SmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="round",
            name="round_of",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="finalists",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="format",
            field=models.CharField(
                choices=[
                    ("ROUND_ROBIN", "Round robin"),
                    ("SWISS", "Swiss"),
                    ("KNOCKOUT", "Knock-out"),
                ],
                db_default="ROUND_ROBIN",
                default="ROUND_ROBIN",
                max_length=12,
                verbose_name="format",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="groups",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="has_round_to_draw",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="late_entry",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="line_up",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="planned_rounds",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="regular_games_are_over",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="swiss_rounds",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="table_size",
            field=models.PositiveSmallIntegerField(db_default=2, default=2),
        ),
        migrations.AlterField(
            model_name="auditentry",
            name="pairing",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="audit",
                to="tournaments.pairing",
            ),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="withdrawal",
            field=models.CharField(
                blank=True,
                choices=[
                    ("BEFORE_HALF", "Withdrew before playing half of the games, so none counts."),
                    (
                        "AFTER_HALF",
                        "Withdrew. The results stand, and the other games are forfeited.",
                    ),
                    ("AFTER_LAST_GAME", "Withdrew after the last regular game."),
                    ("BEFORE_LAST_GAME", "Withdrew. The results stand."),
                    ("DURING_KNOCKOUT", "Withdrew during the knock-out."),
                ],
                max_length=20,
            ),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("has_round_to_draw", True)),
                fields=["id"],
                name="tournament_being_drawn",
            ),
        ),
        migrations.AddConstraint(
            model_name="pairing",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("match", None), ("status", "PENDING")),
                    models.Q(("match__isnull", False), ("status", "PLAYING")),
                    ("status__in", ["PLAYED", "FORFEITED", "VOID"]),
                    _connector="OR",
                ),
                name="a_pairing_has_the_match_that_its_status_says",
            ),
        ),
        migrations.AddConstraint(
            model_name="playoff",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("stage__range", (1, 3)),
                    models.Q(("stage", 0), models.Q(("slot", 0), _negated=True)),
                    _connector="OR",
                ),
                name="playoff_stages_end",
            ),
        ),
        migrations.AddConstraint(
            model_name="playoff",
            constraint=models.UniqueConstraint(
                condition=models.Q(("is_void", False)),
                fields=("tournament", "slot", "stage", "seeds"),
                name="one_playoff_for_a_tie",
            ),
        ),
        migrations.AddConstraint(
            model_name="tournament",
            constraint=models.CheckConstraint(
                condition=models.Q(("cycles__range", (1, 4)), ("max_entrants__range", (2, 1024))),
                name="tournament_is_within_limits",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="entrant",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="tournaments.entrant",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="pairing",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seats",
                to="tournaments.pairing",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="round",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="tournaments.round",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("points", None)),
                fields=["entrant", "round"],
                name="seat_unplayed",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("pairing", "index"), name="one_entrant_in_a_seat"
            ),
        ),
    ]
