from typing import Any

from django.db import migrations
from django.db.models import F


def fill_results(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games", "Seat").objects.using(schema_editor.connection.alias)
    finished = seats.filter(points__isnull=False)
    finished.filter(match__winner=F("index")).update(result="WON")
    finished.filter(match__end_reason__in=["MOVE_LIMIT", "AGREEMENT"], points__gt=0).update(
        result="DRAWN"
    )
    finished.filter(result="").update(result="LOST")


class Migration(migrations.Migration):
    dependencies = [("games", "0005_plugins")]

    operations = [migrations.RunPython(fill_results, migrations.RunPython.noop)]
