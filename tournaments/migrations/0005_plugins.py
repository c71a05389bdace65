from django.db import migrations, models

import games.models.with_terms


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0004_fill_namesakes_and_source_deck"),
    ]

    operations = [
        migrations.AlterField(
            model_name="tournament",
            name="game",
            field=models.CharField(
                choices=games.models.with_terms.game_choices, max_length=40, verbose_name="game"
            ),
        ),
    ]
