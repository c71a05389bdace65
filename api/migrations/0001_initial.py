from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="KeyedRequest",
            fields=[
                ("key", models.UUIDField(primary_key=True, serialize=False)),
                ("request", models.UUIDField()),
                ("player_id", models.UUIDField(db_index=True, null=True)),
                ("answer", models.BinaryField(null=True)),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
    ]
