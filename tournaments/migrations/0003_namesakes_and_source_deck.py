import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_deck_owner"),
        ("tournaments", "0002_schedule_rows"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="name_number",
            field=models.PositiveSmallIntegerField(db_default=1, default=1),
        ),
        migrations.AddField(
            model_name="tournament",
            name="source_deck",
            field=models.ForeignKey(
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="games.deck",
            ),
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
                    ("REMOVED", "Entrant removed"),
                    ("SHUFFLED", "Seeds drawn at random"),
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
    ]
