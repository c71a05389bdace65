from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="round",
            name="unwritten",
            field=models.JSONField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="has_rows_to_write",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddIndex(
            model_name="tournament",
            index=models.Index(
                condition=models.Q(("has_rows_to_write", True)),
                fields=["id"],
                name="tournament_being_written",
            ),
        ),
    ]
