"""What a result says about the players' skill, on the scale that chess has made familiar."""

from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from games.rules import AnyGame


class Skill(NamedTuple):
    mean: float = 1500
    deviation: float = 350

    @property
    def rating(self) -> int:
        return round(self.mean)

    @property
    def is_provisional(self) -> bool:
        return self.deviation > 220


# Bradley-Terry takes a table as a duel between every two seats, so a winner never loses rating.
# With this beta a lead of 400 means odds of ten to one, and tau keeps old ratings moving.
_MODEL = BradleyTerryFull(mu=Skill().mean, sigma=Skill().deviation, beta=123, tau=5)


def places(end: AnyGame) -> list[int]:
    """Each seat's place, lowest best: the winner, those still in, and the rest, last out first."""
    place = dict.fromkeys(end.still_in, 1)
    place |= {exit.seat: 2 + later for later, exit in enumerate(reversed(end.exits))}
    if end.outcome and end.outcome.winner is not None:
        place[end.outcome.winner] = 0
    return [place[seat] for seat in end.seats]


def after_match(skills: Sequence[Skill], places: Sequence[int]) -> list[Skill]:
    teams = [[_MODEL.rating(mu=skill.mean, sigma=skill.deviation)] for skill in skills]
    return [Skill(new.mu, new.sigma) for (new,) in _MODEL.rate(teams, ranks=list(places))]
