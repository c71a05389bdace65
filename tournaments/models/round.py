"""Playoffs, and rounds. Playoffs that are drawn together share their rounds."""

from django.db import models
from django.db.models import Q

from tournaments.pure.standings import PLAYOFF_STAGES, Tie


class Playoff(models.Model):
    """A round robin among entrants who are level."""

    tournament = models.ForeignKey(
        "tournaments.Tournament", models.CASCADE, related_name="playoffs"
    )
    stage = models.PositiveSmallIntegerField()
    #: Who plays it, and which of them left before it was over. Seeds are fixed at the start.
    seeds = models.JSONField()
    leavers = models.JSONField(default=list)
    #: A correction has changed its group.
    is_void = models.BooleanField(default=False)

    class Meta:
        ordering = ["id"]
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                name="playoff_stages_end", condition=Q(stage__range=(1, PLAYOFF_STAGES))
            ),
            models.UniqueConstraint(
                name="one_playoff_for_a_tie",
                fields=["tournament", "stage", "seeds"],
                condition=Q(is_void=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.tournament_id} stage {self.stage} {self.seeds}"

    @property
    def tie(self) -> Tie:
        return Tie(self.stage, tuple(self.seeds))


class Round(models.Model):
    """Within a tournament, ids rise with numbers, so pairings sort by round with no join."""

    tournament = models.ForeignKey(
        "tournaments.Tournament", models.CASCADE, related_name="rounds", db_index=False
    )
    number = models.PositiveIntegerField()
    cycle = models.PositiveSmallIntegerField()
    #: 0 for a regular round.
    playoff_stage = models.PositiveSmallIntegerField(default=0)
    resting_seeds = models.JSONField(default=list)
    #: Its games, until they are rows: for each table, the playoff's id and the two seeds.
    unwritten = models.JSONField(null=True)

    class Meta:
        ordering = ["id"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(name="one_round_for_a_number", fields=["tournament", "number"])
        ]

    def __str__(self) -> str:
        return f"{self.tournament_id} round {self.number}"
