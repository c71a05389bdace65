from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_seeds"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="untold_bits",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="match",
            name="warned_bits",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("untold_bits__gt", 0)), fields=["id"], name="match_untold"
            ),
        ),
    ]
