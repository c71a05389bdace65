from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_bot_turns_and_set_aside"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="aborted_by",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="declined_offer",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="may_be_rated",
            field=models.BooleanField(db_default=True, default=True),
        ),
    ]
