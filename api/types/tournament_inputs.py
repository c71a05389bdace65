"""What a client sends to set a tournament up, and to change it."""

from datetime import datetime
from typing import Any

from strawberry import UNSET

from api.types.describe import field, input
from api.types.games import Game
from api.types.house_rules import given_rules, with_house_rules
from api.types.terms import ClockInput, TermsInput
from games.clocks import Clock
from tournaments.setups import Setup

_SETTINGS = {"game", "clock", *Setup.__annotations__}


@input
class TournamentInput(TermsInput):
    """A tournament to create."""

    name: str = field("Up to 100 characters.")
    cycles: int | None = field(
        "How often everyone meets, from 1 to 4. If left out, what the game advises.",
        default=None,
    )
    playoff_places: int | None = field(
        "Only ties that reach into this many top places are played off. All, if left out.",
        default=None,
    )
    over_the_board: bool = field(
        "Games are played on real boards and the organiser enters results: no matches are created.",
        default=False,
    )
    max_entrants: int | None = field("From 2 to 128, which is the default.", default=None)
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
    `playoffPlaces` and `startsAt`."""

    name: str | None = field("Up to 100 characters.", default=UNSET)
    game: Game | None = field("Another game starts from its standard rules.", default=UNSET)
    clock: ClockInput | None = field("The whole clock.", default=UNSET)
    cycles: int | None = field("How often everyone meets, from 1 to 4.", default=UNSET)
    playoff_places: int | None = field(
        "Only ties that reach into this many top places are played off. Null means all.",
        default=UNSET,
    )
    over_the_board: bool | None = field("It can change only with no entrants.", default=UNSET)
    max_entrants: int | None = field("From 2 to 128.", default=UNSET)
    is_private: bool | None = field("Unlisted, and seen by its invite code.", default=UNSET)
    starts_at: datetime | None = field("It starts by itself then. Null means never.", default=UNSET)

    def changes(self) -> dict[str, Any]:
        nullable = ("playoff_places", "starts_at")
        given = {
            name: value
            for name, value in vars(self).items()
            if name in _SETTINGS and value is not UNSET and (value is not None or name in nullable)
        }
        given["house_rules"] = given_rules(self)
        if self.game:
            given["game"] = self.game.value
        if self.clock:
            given["clock"] = Clock(**vars(self.clock))
        return given
