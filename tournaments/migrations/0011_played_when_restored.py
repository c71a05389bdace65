from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0010_drop_pairing_columns"),
    ]

    operations = [
        migrations.AddField(
            model_name="playoff",
            name="played_when_restored",
            field=models.PositiveIntegerField(null=True),
        ),
    ]
