"""The orders in which a field can be seeded."""

from typing import Annotated

from api.types.describe import argument, enum
from tournaments.services import SeedOrder

enum(
    SeedOrder,
    "What the seeds follow.",
    LIST="The order in which the entrants were entered.",
    RATING="Highest first: a player's rating in this game, or else `listedRating`. The unrated "
    "keep their order, last. It is refused if nobody has a rating.",
)

SeedsBy = Annotated[SeedOrder, argument("What the seeds are to follow.")]
