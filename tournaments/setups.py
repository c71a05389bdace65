"""What an organiser decides before a tournament starts, as asked for and as checked."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from foundation.refusals import invalid
from foundation.text import clean_line
from games.terms import TermsRequest
from tournaments.models.tournament import NAME_LENGTH
from tournaments.pure.schedule import CYCLES, FIELD_SIZES

FURTHEST_START = timedelta(days=366)


@dataclass(frozen=True, kw_only=True)
class Setup:
    name: str
    terms: TermsRequest
    over_the_board: bool = False
    #: The game's own default if None.
    cycles: int | None = None
    playoff_places: int | None = None
    max_entrants: int | None = None
    is_private: bool = False
    starts_at: datetime | None = None

    def columns(self) -> dict[str, Any]:
        """Check it, and give the values for a `Tournament`."""
        name, terms = clean_name(self.name), self.terms.checked()
        _check("cycles", self.cycles, CYCLES, _("The number of cycles"))
        places = range(1, FIELD_SIZES.stop)
        _check("playoffPlaces", self.playoff_places, places, _("The number of playoff places"))
        _check("maxEntrants", self.max_entrants, FIELD_SIZES, _("The cap on entrants"))
        if self.starts_at:
            _check_start(self.starts_at)
        return {
            **terms.columns(),
            "name": name,
            "over_the_board": self.over_the_board,
            "cycles": self.cycles or terms.game.default_cycles,
            "playoff_places": self.playoff_places,
            "max_entrants": self.max_entrants or FIELD_SIZES[-1],
            "is_private": self.is_private,
            "starts_at": self.starts_at,
        }


def clean_name(name: str) -> str:
    return clean_line(name, field="name", max_length=NAME_LENGTH)


def _check(field: str, value: int | None, allowed: range, what: str) -> None:
    if value is not None and value not in allowed:
        details = {"what": what, "least": allowed[0], "most": allowed[-1]}
        raise invalid(field, _("%(what)s must be from %(least)d to %(most)d.") % details)


def _check_start(moment: datetime) -> None:
    if timezone.is_naive(moment):
        raise invalid("startsAt", _("Give the start with its time zone, such as +01:00 or Z."))
    now = timezone.now()
    if not now < moment <= now + FURTHEST_START:
        raise invalid("startsAt", _("The start must be in the future, and within a year."))
