from django.db import migrations, models

import games.models.with_terms


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="rating",
            name="game",
            field=models.CharField(choices=games.models.with_terms.game_choices, max_length=40),
        ),
    ]
