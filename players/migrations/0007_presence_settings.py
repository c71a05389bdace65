from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("players", "0006_merges_and_account_links"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="hides_online",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="mutes_emotes",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
    ]
