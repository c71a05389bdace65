from django.conf import settings
from django.db import migrations, models

import games.models.deck
import games.models.with_terms


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_deck_owner"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="deck",
            options={
                "ordering": ["name"],
                "permissions": [("enter_deck", "Can enter decks, and change their own")],
                "verbose_name": "deck",
                "verbose_name_plural": "decks",
            },
        ),
        migrations.AddField(
            model_name="deck",
            name="game",
            field=models.CharField(
                choices=games.models.deck.games_with_decks,
                default=games.models.deck.first_game_with_decks,
                max_length=40,
                verbose_name="game",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="result",
            field=models.CharField(blank=True, db_default="", default="", max_length=5),
        ),
        migrations.AlterField(
            model_name="deck",
            name="name",
            field=models.CharField(max_length=60, verbose_name="name"),
        ),
        migrations.AlterField(
            model_name="match",
            name="end_reason",
            field=models.CharField(blank=True, max_length=40),
        ),
        migrations.AlterField(
            model_name="match",
            name="game",
            field=models.CharField(
                choices=games.models.with_terms.game_choices, max_length=40, verbose_name="game"
            ),
        ),
        migrations.AlterField(
            model_name="move",
            name="notation",
            field=models.CharField(max_length=500),
        ),
        migrations.AddConstraint(
            model_name="deck",
            constraint=models.UniqueConstraint(fields=("game", "name"), name="one_deck_for_a_name"),
        ),
    ]
