"""Playoffs, and rounds. Playoffs that are drawn together share their rounds."""

from django.db import models
from django.db.models import Q

from tournaments.pure.standings import PLAYOFF_STAGES, Tie


class Playoff(models.Model):
    """A round robin among entrants who are level, or at stage 0 the games of a knock-out tie."""

    tournament = models.ForeignKey(
        "tournaments.Tournament", models.CASCADE, related_name="playoffs"
    )
    stage = models.PositiveSmallIntegerField()
    #: Where in the bracket, as `Tie.slot` counts. 0 for a playoff in a table.
    slot = models.SmallIntegerField(default=0, db_default=0)
    #: Who plays it, and which of them left before it was over. Seeds are fixed at the start.
    seeds = models.JSONField()
    leavers = models.JSONField(default=list)
    #: A correction has changed who is in it.
    is_void = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                name="playoff_stages_end",
                condition=Q(stage__range=(1, PLAYOFF_STAGES)) | (Q(stage=0) & ~Q(slot=0)),
            ),
            models.UniqueConstraint(
                name="one_playoff_for_a_tie",
                fields=["tournament", "slot", "stage", "seeds"],
                condition=Q(is_void=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.tournament_id} stage {self.stage} {self.seeds}"

    @property
    def tie(self) -> Tie:
        return Tie(self.stage, tuple(self.seeds), self.slot)


class Round(models.Model):
    """Within a tournament, ids rise with numbers, so pairings sort by round with no join."""

    tournament = models.ForeignKey(
        "tournaments.Tournament", models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveIntegerField()
    cycle = models.PositiveSmallIntegerField()
    #: 0 unless it is a playoff's.
    playoff_stage = models.PositiveSmallIntegerField(default=0)
    #: In a knock-out, 8 for the quarter-finals and 2 for the final. Otherwise 0.
    round_of = models.PositiveSmallIntegerField(default=0, db_default=0)
    resting_seeds = models.JSONField(default=list)
    #: Its games, until they are rows: for each, the table, the playoff's id and the seeds.
    unwritten = models.JSONField(null=True)

    class Meta:
        ordering = ["id"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="one_round_for_a_number", fields=["tournament", "number"])
        ]

    def __str__(self) -> str:
        return f"{self.tournament_id} round {self.number}"

    @property
    def is_knockout(self) -> bool:
        return self.round_of > 0

    @property
    def is_regular(self) -> bool:
        return not self.playoff_stage and not self.round_of
