"""What players may agree to change in Flotylla."""

from dataclasses import dataclass
from enum import StrEnum

from stolik import HouseRules, option
from stolik import Phrase as _


class SunkReport(StrEnum):
    PLAIN = "PLAIN"
    SHIP = "SHIP"
    CELLS = "CELLS"


@dataclass(frozen=True, kw_only=True)
class FlotyllaRules(HouseRules):
    ships_may_touch: bool = option(
        True, _("Ships may touch"), help="If false, ships may not touch, even at corners."
    )
    extra_shot_on_hit: bool = option(
        False, _("A hit earns another shot"), help="If true, a HIT or SUNK earns another shot."
    )
    sunk_report: SunkReport = option(
        SunkReport.PLAIN,
        _("When a ship sinks"),
        help="How much SUNK tells.",
        choices={
            SunkReport.PLAIN: _("say only “sunk”"),
            SunkReport.SHIP: _("name the ship"),
            SunkReport.CELLS: _("name it and show where it lay"),
        },
    )

    def __post_init__(self) -> None:
        # The rules compare by identity, and a plain "PLAIN" would have named the ship.
        object.__setattr__(self, "sunk_report", SunkReport(self.sunk_report))
        super().__post_init__()
