from typing import Any

from django.db import migrations
from django.db.models import Q

_SEATS = """
INSERT INTO tournaments_seat
    (pairing_id, "index", entrant_id, round_id, points, is_absent, has_left)
SELECT id, {index}, {side}_id, round_id, {side}_points, forfeit IN ('{forfeit}', 'BOTH'), FALSE
FROM tournaments_pairing
"""


def mark_leavers(apps: Any, schema_editor: Any) -> None:
    """Which games a leaver had still to play was kept in the audit log."""
    alias = schema_editor.connection.alias
    entrants, seats, log, playoffs = (
        apps.get_model("tournaments", name).objects.using(alias)
        for name in ("Entrant", "Seat", "AuditEntry", "Playoff")
    )
    for entrant in entrants.exclude(withdrawal="").select_related("tournament"):
        tournament, own = entrant.tournament, seats.filter(entrant=entrant)
        left = log.get(tournament=tournament, action="WITHDREW", after__seed=entrant.seed)
        own.filter(round__number__in=left.after["open_rounds"]).update(has_left=True)
        drawn = playoffs.filter(tournament=tournament)
        unfinished = [playoff for playoff in drawn if entrant.seed in playoff.leavers]
        given_up = Q(is_absent=True) | Q(pairing__match__ended_at__gte=left.at)
        own.filter(given_up, pairing__playoff__in=unfinished).update(has_left=True)
        entrant.rounds_at_leaving = tournament.rounds.filter(playoff_stage=0).count()
        entrant.entrants_at_leaving = entrants.filter(tournament=tournament).count()
        entrant.save(update_fields=["rounds_at_leaving", "entrants_at_leaving"])


def keep_replaced_results(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    log = apps.get_model("tournaments", "AuditEntry").objects.using(alias)
    corrected = log.filter(action="CORRECTED").values("pairing")
    entries = log.filter(pairing__in=corrected, action__in=["RECORDED", "CORRECTED"])
    pairings = apps.get_model("tournaments", "Pairing").objects.using(alias)
    for pairing, replaced in dict(entries.order_by("id").values_list("pairing", "before")).items():
        if replaced:
            pairings.filter(pk=pairing).update(replaced_result=replaced)


def mark_complete_tables(apps: Any, schema_editor: Any) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    past = tournaments.using(schema_editor.connection.alias).filter(
        status__in=["PLAYOFFS", "FINISHED"]
    )
    past.update(regular_games_are_over=True)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0008_formats")]

    operations = [
        migrations.RunSQL(_SEATS.format(index=0, side="first", forfeit="FIRST")),
        migrations.RunSQL(_SEATS.format(index=1, side="second", forfeit="SECOND")),
        migrations.RunPython(mark_leavers),
        migrations.RunPython(keep_replaced_results),
        migrations.RunPython(mark_complete_tables),
    ]
