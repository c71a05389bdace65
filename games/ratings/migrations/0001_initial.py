import django.db.models.deletion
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
            name="Rating",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "game",
                    models.CharField(choices=games.models.with_terms.game_choices, max_length=20),
                ),
                ("mean", models.FloatField()),
                ("deviation", models.FloatField()),
                ("value", models.IntegerField()),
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
                "indexes": [
                    models.Index(fields=["game", "-value", "id"], name="rating_leaderboard")
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("player", "game"), name="one_rating_for_a_game")
                ],
            },
        ),
    ]
