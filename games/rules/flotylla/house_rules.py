"""What players may agree to change in Flotylla."""

from dataclasses import dataclass
from enum import StrEnum

from games.rules.game import HouseRules


class SunkReport(StrEnum):
    PLAIN = "PLAIN"
    SHIP = "SHIP"
    CELLS = "CELLS"


@dataclass(frozen=True, kw_only=True)
class FlotyllaRules(HouseRules):
    ships_may_touch: bool = True
    extra_shot_on_hit: bool = False
    sunk_report: SunkReport = SunkReport.PLAIN

    def __post_init__(self) -> None:
        # The rules compare by identity, and a plain "PLAIN" would have named the ship.
        object.__setattr__(self, "sunk_report", SunkReport(self.sunk_report))
