"""The audit log: who changed a tournament, when, from what, to what, and why."""

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from players.models import Player
from tournaments.models.entrant import SHOWN_NAME_LENGTH
from tournaments.models.pairing import Pairing

REASON_LENGTH = 300


class Action(models.TextChoices):
    CREATED = "CREATED", _("Tournament created")
    EDITED = "EDITED", _("Settings changed")
    HELPER_ADDED = "HELPER_ADDED", _("Helper added")
    HELPER_REMOVED = "HELPER_REMOVED", _("Helper removed")
    REPORT_DISMISSED = "REPORT_DISMISSED", _("Reported result dismissed")
    ENTERED = "ENTERED", _("Entrant added")
    RENAMED = "RENAMED", _("Entrant renamed")
    CLUB_SET = "CLUB_SET", _("Club or class changed")
    REMOVED = "REMOVED", _("Entrant removed")
    SHUFFLED = "SHUFFLED", _("Seeds drawn at random")
    SEEDED = "SEEDED", _("Seeds put in order")
    STARTED = "STARTED", _("Tournament started")
    ENTRIES_REOPENED = "ENTRIES_REOPENED", _("Entries reopened")
    ROUND_DRAWN = "ROUND_DRAWN", _("Round drawn")
    ROUND_TAKEN_BACK = "ROUND_TAKEN_BACK", _("Round taken back before it began")
    SWAPPED = "SWAPPED", _("Pairing changed by hand")
    EXCUSED = "EXCUSED", _("Excused rounds changed")
    RECORDED = "RECORDED", _("Result entered")
    CORRECTED = "CORRECTED", _("Result corrected")
    CORRECTION_UNDONE = "CORRECTION_UNDONE", _("Correction undone")
    MATCH_ABORTED = "MATCH_ABORTED", _("Match aborted by staff, to be played again")
    MATCH_FORFEITED = "MATCH_FORFEITED", _("Match ended by staff with a forfeit")
    SWITCHED_OFF = "SWITCHED_OFF", _("Entrant's account switched off by staff")
    WITHDREW = "WITHDREW", _("Entrant withdrawn")
    REINSTATED = "REINSTATED", _("Entrant reinstated")
    PLAYOFF_DRAWN = "PLAYOFF_DRAWN", _("Playoff drawn")
    PLAYOFF_VOIDED = "PLAYOFF_VOIDED", _("Playoff made void")
    PLAYOFF_RESTORED = "PLAYOFF_RESTORED", _("Playoff brought back")
    FINALS_DRAWN = "FINALS_DRAWN", _("Finals drawn")
    TIE_DRAWN = "TIE_DRAWN", _("Knock-out tie drawn")
    TIE_VOIDED = "TIE_VOIDED", _("Knock-out tie made void")
    TIE_RESTORED = "TIE_RESTORED", _("Knock-out tie brought back")
    LOTS_USED = "LOTS_USED", _("Places decided by lot")
    FINISHED = "FINISHED", _("Tournament ended")
    REOPENED = "REOPENED", _("Tournament reopened")
    CANCELLED = "CANCELLED", _("Tournament cancelled")


def action_choices() -> list[tuple[str, StrOrPromise]]:
    """A function, so that a new action needs no migration."""
    return list(Action.choices)


class AuditEntry(models.Model):
    tournament = models.ForeignKey("tournaments.Tournament", models.CASCADE, related_name="audit")
    at = models.DateTimeField(default=timezone.now)
    #: Null for what the server did by itself.
    actor = models.ForeignKey(Player, models.PROTECT, related_name="+", null=True)
    action = models.CharField(max_length=20, choices=action_choices)
    #: The entrant concerned, in a form that outlasts their removal.
    player = models.ForeignKey(Player, models.PROTECT, related_name="+", null=True)
    written_name = models.CharField(max_length=SHOWN_NAME_LENGTH, blank=True)
    pairing = models.ForeignKey(Pairing, models.SET_NULL, related_name="audit", null=True)
    before = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    after = models.JSONField(default=dict, encoder=DjangoJSONEncoder)
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)

    class Meta:
        ordering = ["id"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.get_action_display()
