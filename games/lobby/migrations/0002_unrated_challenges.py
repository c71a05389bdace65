from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="challenge",
            name="may_be_rated",
            field=models.BooleanField(db_default=True, default=True),
        ),
    ]
