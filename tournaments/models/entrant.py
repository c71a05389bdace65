"""Someone who has entered a tournament."""

from uuid import uuid4

from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from players.models import Player
from tournaments.namesakes import told_apart
from tournaments.pure.standings import Entry

NAME_LENGTH = 80
CLUB_LENGTH = 80
#: A name with its club and its number.
SHOWN_NAME_LENGTH = 180
RATINGS = range(1, 10_000)


class Withdrawal(models.TextChoices):
    """How far a leaver had come, which decides what becomes of their games and their rank."""

    BEFORE_HALF = "BEFORE_HALF", _("Withdrew before playing half of the games, so none counts.")
    AFTER_HALF = "AFTER_HALF", _("Withdrew. The results stand, and the other games are forfeited.")
    AFTER_LAST_GAME = "AFTER_LAST_GAME", _("Withdrew after the last regular game.")
    BEFORE_LAST_GAME = "BEFORE_LAST_GAME", _("Withdrew. The results stand.")
    DURING_KNOCKOUT = "DURING_KNOCKOUT", _("Withdrew during the knock-out.")


KEEPING_A_RANK = ("", Withdrawal.AFTER_LAST_GAME, Withdrawal.DURING_KNOCKOUT)


class Entrant(models.Model):
    """A player, or over the board just a name."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    tournament = models.ForeignKey(
        "tournaments.Tournament", models.CASCADE, related_name="entrants", db_index=False
    )
    seed = models.PositiveSmallIntegerField()
    #: Rises in the order of entry, whatever becomes of the seeds.
    list_position = models.PositiveIntegerField(default=0, db_default=0)
    #: As the organiser's list gave it. A player has their own.
    written_rating = models.PositiveSmallIntegerField(null=True)
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries", null=True)
    #: A player's name is never copied, so it follows a change and goes with their account.
    written_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    #: Or their class, school or team.
    club = models.CharField(max_length=CLUB_LENGTH, blank=True, default="", db_default="")
    #: Another entrant has the same name, and the club tells them apart.
    name_has_club = models.BooleanField(default=False, db_default=False)
    #: Above 1 if another entrant had the name first. See `tournaments.namesakes`.
    name_number = models.PositiveSmallIntegerField(default=1, db_default=1)
    #: Drawn at the start, and shown only if it comes to decide a place.
    lot = models.PositiveSmallIntegerField(default=0)
    #: From 1, dealt at the start. Null without groups.
    group = models.PositiveSmallIntegerField(null=True)
    #: The rounds of a Swiss that they sit out, for no points.
    excused_rounds = models.JSONField(default=list, db_default=[])
    withdrawal = models.CharField(max_length=20, choices=Withdrawal, blank=True)
    #: How many regular rounds had been drawn when they left, and how many had entered.
    rounds_at_leaving = models.PositiveSmallIntegerField(null=True)
    entrants_at_leaving = models.PositiveSmallIntegerField(null=True)

    class Meta:
        ordering = ["seed"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="one_entrant_for_a_seed", fields=["tournament", "seed"]),
            models.UniqueConstraint(name="one_entry_for_a_player", fields=["tournament", "player"]),
            models.CheckConstraint(
                name="an_entrant_is_a_player_or_a_name",
                condition=Q(player__isnull=False, written_name="")
                | (Q(player=None) & ~Q(written_name="")),
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """No two entrants of a tournament have the same."""
        return self.told_apart(self.own_name)

    def told_apart(self, name: str) -> str:
        return told_apart(name, self.club if self.name_has_club else "", self.name_number)

    @property
    def own_name(self) -> str:
        return self.player.name if self.player else self.written_name

    @property
    def is_guest(self) -> bool:
        return bool(self.player and self.player.is_guest and not self.player.deleted_at)

    @property
    def is_switched_off(self) -> bool:
        """Staff have switched their account off, so they cannot play."""
        return bool(self.player and not self.player.is_active and not self.player.deleted_at)

    @property
    def entry(self) -> Entry:
        return Entry(
            self.seed,
            self.lot,
            # One who leaves a knock-out stays in the table, or the bracket would change.
            has_left=self.withdrawal not in ("", Withdrawal.DURING_KNOCKOUT),
            is_ranked=self.withdrawal in KEEPING_A_RANK,
            has_left_knockout=self.withdrawal == Withdrawal.DURING_KNOCKOUT,
            group=self.group,
            excused_rounds=self.excused_rounds,
        )
