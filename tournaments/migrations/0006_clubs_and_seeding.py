from typing import Any

from django.db import migrations, models


def list_by_seed(apps: Any, schema_editor: Any) -> None:
    entrants = apps.get_model("tournaments", "Entrant").objects
    entrants.using(schema_editor.connection.alias).update(list_position=models.F("seed"))


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_plugins"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="club",
            field=models.CharField(blank=True, db_default="", default="", max_length=80),
        ),
        migrations.AddField(
            model_name="entrant",
            name="list_position",
            field=models.PositiveIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="entrant",
            name="name_has_club",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="written_rating",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AlterField(
            model_name="auditentry",
            name="action",
            field=models.CharField(
                choices=[
                    ("CREATED", "Tournament created"),
                    ("EDITED", "Settings changed"),
                    ("ENTERED", "Entrant added"),
                    ("RENAMED", "Entrant renamed"),
                    ("CLUB_SET", "Club or class changed"),
                    ("REMOVED", "Entrant removed"),
                    ("SHUFFLED", "Seeds drawn at random"),
                    ("SEEDED", "Seeds put in order"),
                    ("STARTED", "Tournament started"),
                    ("RECORDED", "Result entered"),
                    ("CORRECTED", "Result corrected"),
                    ("MATCH_ABORTED", "Match aborted by staff, to be played again"),
                    ("MATCH_FORFEITED", "Match ended by staff with a forfeit"),
                    ("SWITCHED_OFF", "Entrant's account switched off by staff"),
                    ("WITHDREW", "Entrant withdrawn"),
                    ("PLAYOFF_DRAWN", "Playoff drawn"),
                    ("PLAYOFF_VOIDED", "Playoff made void"),
                    ("LOTS_USED", "Places decided by lot"),
                    ("FINISHED", "Tournament ended"),
                    ("REOPENED", "Tournament reopened"),
                    ("CANCELLED", "Tournament cancelled"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="auditentry",
            name="written_name",
            field=models.CharField(blank=True, max_length=180),
        ),
        migrations.RunPython(list_by_seed, migrations.RunPython.noop),
    ]
