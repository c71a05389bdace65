from django.db import migrations, models

import games.models.with_terms


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0002_unrated_challenges"),
    ]

    operations = [
        migrations.AlterField(
            model_name="challenge",
            name="game",
            field=models.CharField(
                choices=games.models.with_terms.game_choices, max_length=40, verbose_name="game"
            ),
        ),
        migrations.AlterField(
            model_name="seek",
            name="game",
            field=models.CharField(
                choices=games.models.with_terms.game_choices, max_length=40, verbose_name="game"
            ),
        ),
    ]
