from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="bot_waiter",
            field=models.UUIDField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="set_aside_at",
            field=models.DateTimeField(null=True, verbose_name="set aside"),
        ),
        migrations.AddField(
            model_name="match",
            name="set_aside_for",
            field=models.CharField(max_length=100, null=True),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("bot_waiter__isnull", False)),
                fields=["bot_waiter", "bot_due_at"],
                name="match_bot_waiter",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("set_aside_at__isnull", False)),
                fields=["set_aside_at"],
                name="match_set_aside",
            ),
        ),
    ]
