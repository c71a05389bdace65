"""What a client sends to set a tournament up, and to change it."""

from datetime import datetime
from typing import Any

from strawberry import UNSET

from api.types.describe import field, input
from api.types.games import Game
from api.types.house_rules import given_rules, with_house_rules
from api.types.terms import ClockInput, TermsInput
from api.types.tournament_enums import TournamentFormat
from games.clocks import Clock
from tournaments.setups import Setup

_SETTINGS = {"game", "clock", *Setup.__annotations__}

_SWISS_ROUNDS = (
    "Swiss only. At most half the field, rounded up, and 64. If null, log2 of the field, "
    "rounded up, plus one."
)
_TABLE_SIZE = "Swiss only: the most entrants at a table, from 2 to 4."
_GROUPS = "Round robin only: into how many groups the field is dealt. Groups need `finalists`."
_FINALISTS = "How many of the table, or of each group, go on to a knock-out."
_LATE_ENTRY = (
    "Players may join after the start: a Swiss, or the resting place of an odd round robin."
)
_CYCLES = "How often two meet in a round robin, a playoff or a knock-out tie, from 1 to 4."
_CAP = "From 2 to 128 in a round robin, and to 1,024 otherwise."


@input
class TournamentInput(TermsInput):
    """A tournament to create."""

    name: str = field("Up to 100 characters.")
    format: TournamentFormat | None = field("ROUND_ROBIN if left out.", default=None)
    swiss_rounds: int | None = field(_SWISS_ROUNDS, default=None)
    table_size: int | None = field(_TABLE_SIZE + " 2 if left out.", default=None)
    groups: int | None = field(_GROUPS, default=None)
    finalists: int | None = field(_FINALISTS, default=None)
    late_entry: bool | None = field(_LATE_ENTRY + " If left out, only in a Swiss.", default=None)
    cycles: int | None = field(
        _CYCLES + " If left out, what the game advises.",
        default=None,
    )
    playoff_places: int | None = field(
        "Ties reaching into this many top places are played off. By default all, or in a Swiss 1.",
        default=None,
    )
    over_the_board: bool = field(
        "Games are played on real boards and the organiser enters results: no matches are created.",
        default=False,
    )
    max_entrants: int | None = field(_CAP + " The most, if left out.", default=None)
    is_private: bool = field(
        "A private tournament is unlisted, and is seen and joined by its invite code.",
        default=False,
    )
    starts_at: datetime | None = field(
        "It starts by itself then, or is cancelled if fewer than two have entered.", default=None
    )

    def setup(self) -> Setup:
        return Setup(
            name=self.name,
            terms=self.terms(),
            over_the_board=self.over_the_board,
            format=(self.format or TournamentFormat.ROUND_ROBIN).value,
            swiss_rounds=self.swiss_rounds,
            table_size=self.table_size,
            groups=self.groups,
            finalists=self.finalists,
            late_entry=self.late_entry,
            cycles=self.cycles,
            playoff_places=self.playoff_places,
            max_entrants=self.max_entrants,
            is_private=self.is_private,
            starts_at=self.starts_at,
        )


@input
@with_house_rules(are_changes=True)
class TournamentChanges:
    """The settings to change. One that is left out stays. So does one that is null, except for
    `playoffPlaces`, `startsAt`, `swissRounds`, `groups` and `finalists`."""

    name: str | None = field("Up to 100 characters.", default=UNSET)
    game: Game | None = field("Another game starts from its standard rules.", default=UNSET)
    clock: ClockInput | None = field("The whole clock.", default=UNSET)
    format: TournamentFormat | None = field(
        "The settings that depend on the format go back to their defaults, unless they are given.",
        default=UNSET,
    )
    swiss_rounds: int | None = field(_SWISS_ROUNDS, default=UNSET)
    table_size: int | None = field(_TABLE_SIZE, default=UNSET)
    groups: int | None = field(_GROUPS, default=UNSET)
    finalists: int | None = field(_FINALISTS, default=UNSET)
    late_entry: bool | None = field(_LATE_ENTRY + " It can change at any time.", default=UNSET)
    cycles: int | None = field(_CYCLES, default=UNSET)
    playoff_places: int | None = field(
        "Ties that reach into this many top places are played off. Null is all, or in a Swiss 1.",
        default=UNSET,
    )
    over_the_board: bool | None = field("It can change only with no entrants.", default=UNSET)
    max_entrants: int | None = field(_CAP, default=UNSET)
    is_private: bool | None = field("Unlisted, and seen by its invite code.", default=UNSET)
    starts_at: datetime | None = field("It starts by itself then. Null means never.", default=UNSET)

    def changes(self) -> dict[str, Any]:
        nullable = ("playoff_places", "starts_at", "swiss_rounds", "groups", "finalists")
        given = {
            name: value
            for name, value in vars(self).items()
            if name in _SETTINGS and value is not UNSET and (value is not None or name in nullable)
        }
        given["house_rules"] = given_rules(self)
        if self.game:
            given["game"] = self.game.value
        if self.format:
            given["format"] = self.format.value
        if self.clock:
            given["clock"] = Clock(**vars(self.clock))
        return given
