"""What a client sends to set a tournament up."""

from datetime import datetime

from api.types.describe import field, input
from api.types.terms import TermsInput
from tournaments.setups import Setup


@input
class TournamentInput(TermsInput):
    """A tournament to create."""

    name: str = field("Up to 100 characters.")
    cycles: int | None = field(
        "How often everyone meets, from 1 to 4. If left out, 1 for Flotylla and 2 for Kod.",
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
