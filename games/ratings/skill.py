"""What a result says about the players' skill, on the scale that chess has made familiar."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from stolik import AnyGame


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
    """Each seat's place, lowest best: the winners, those still in by their scores, and the rest,
    last out first. Seats that draw are level."""
    gone = {exit.seat: 2 + later for later, exit in enumerate(reversed(end.exits))}
    winners = end.outcome.winners if end.outcome else ()

    def merit(seat: int) -> tuple[int, float]:
        if seat in winners or seat in gone:
            return gone.get(seat, 0), 0
        return 1, -(end.score(seat) or 0) if winners else 0

    merits = list(map(merit, end.seats))
    return [sorted(set(merits)).index(each) for each in merits]


def after_match(
    skills: Sequence[Skill], places: Sequence[int], teams: Sequence[Sequence[int]] = ()
) -> list[Skill]:
    """A team takes the best place of its seats. A seat that is in none stands alone."""
    alone = [[seat] for seat in range(len(skills)) if not any(seat in team for team in teams)]
    sides = [*teams, *alone]
    before = [[_MODEL.rating(*skills[seat]) for seat in side] for side in sides]
    after = _MODEL.rate(before, ranks=[min(places[seat] for seat in side) for side in sides])
    by_seat = dict(zip(chain(*sides), chain(*after), strict=True))
    return [Skill(by_seat[seat].mu, by_seat[seat].sigma) for seat in range(len(skills))]
