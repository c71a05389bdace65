"""What an organiser decides before a tournament starts, as asked for and as checked."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Self

from django.utils import timezone
from django.utils.translation import gettext as _

from foundation.refusals import invalid
from foundation.text import clean_line
from games.models import Deck
from games.models.deck import standard_deck
from games.terms import TermsRequest
from stolik import AnyGame
from tournaments.eligible import why_no_tournaments
from tournaments.models import Tournament
from tournaments.models.tournament import NAME_LENGTH
from tournaments.plan_checks import check_fit, check_plan
from tournaments.pure.plans import KNOCKOUT, ROUND_ROBIN, SWISS, Plan
from tournaments.pure.schedule import CYCLES

FURTHEST_START = timedelta(days=366)
_IN_THE_PLAN = (
    "format",
    "cycles",
    "swiss_rounds",
    "table_size",
    "groups",
    "finalists",
    "playoff_places",
)


@dataclass(frozen=True, kw_only=True)
class Setup:
    name: str
    terms: TermsRequest
    over_the_board: bool = False
    format: str = ROUND_ROBIN
    swiss_rounds: int | None = None
    table_size: int | None = None
    groups: int | None = None
    finalists: int | None = None
    #: None is yes in a Swiss, and otherwise no.
    late_entry: bool | None = None
    #: The game's own default if None.
    cycles: int | None = None
    playoff_places: int | None = None
    max_entrants: int | None = None
    is_private: bool = False
    starts_at: datetime | None = None

    @classmethod
    def of(cls, tournament: Tournament) -> Self:
        """It names no deck, as the tournament's own copy may no longer be had by its name."""
        game, clock = tournament.game, tournament.terms.clock
        rules = dict(tournament.house_rules)
        if standard_deck(game):
            del rules["deck"]
        return cls(
            terms=TermsRequest(game=game, clock=clock, house_rules={game: rules}),
            **{name: getattr(tournament, name) for name in cls.__annotations__.keys() - {"terms"}},
        )

    def changed(self, changes: Mapping[str, Any]) -> Self:
        """`changes` has fields of a setup and of its terms. House rules change one by one."""
        fields, terms = dict(changes), self.terms
        game, given = fields.pop("game", terms.game), fields.pop("house_rules", {})
        rules = {**given, game: {**terms.house_rules.get(game, {}), **given.get(game, {})}}
        terms = replace(terms, game=game, clock=fields.pop("clock", terms.clock), house_rules=rules)
        if fields.get("format", self.format) != self.format:
            fields = {**self._for_another_format(fields["format"]), **fields}
        return replace(self, terms=terms, **fields)

    def _for_another_format(self, format: str) -> dict[str, None]:
        """The settings that go back to their defaults, as they belonged to this format."""
        names = ["swiss_rounds", "table_size", "groups", "late_entry", "playoff_places"]
        if format == KNOCKOUT:
            names.append("finalists")
        if self.max_entrants == Plan(format=self.format).most_entrants:
            names.append("max_entrants")
        return dict.fromkeys(names)

    @property
    def deck_name(self) -> str | None:
        game = self.terms.game
        return self.terms.house_rules.get(game, {}).get("deck") if standard_deck(game) else None

    def columns(self, *, earlier_start: datetime | None = None) -> dict[str, Any]:
        """Check it, and give the values for a `Tournament`. The start that it had may be past."""
        name, terms = clean_name(self.name), self.terms.checked()
        if why_not := why_no_tournaments(terms.game):
            raise invalid("game", why_not)
        check_range("cycles", self.cycles, CYCLES, _("The number of cycles"))
        plan = self._plan(terms.game)
        places, caps = range(1, plan.most_entrants + 1), range(2, plan.most_entrants + 1)
        check_range("playoffPlaces", self.playoff_places, places, _("The number of playoff places"))
        check_range("maxEntrants", self.max_entrants, caps, _("The cap on entrants"))
        check_plan(plan, terms.game)
        check_fit(plan, cap := self.max_entrants or plan.most_entrants)
        if self.starts_at and self.starts_at != earlier_start:
            _check_start(self.starts_at)
        deck = getattr(terms.rules, "deck", None) if self.deck_name else None
        source = Deck.objects.filter(game=terms.game.name, name=deck.name).first() if deck else None
        return {
            **terms.columns(),
            "source_deck_id": source.pk if source else None,
            "name": name,
            "over_the_board": self.over_the_board,
            **{name: getattr(plan, name) for name in _IN_THE_PLAN},
            "late_entry": plan.format == SWISS if self.late_entry is None else self.late_entry,
            "max_entrants": cap,
            "is_private": self.is_private,
            "starts_at": self.starts_at,
        }

    def _plan(self, game: type[AnyGame]) -> Plan:
        return Plan(
            format=str(self.format),
            cycles=self.cycles or game.default_cycles,
            swiss_rounds=self.swiss_rounds,
            table_size=2 if self.table_size is None else self.table_size,
            groups=None if self.groups == 1 else self.groups,
            finalists=self.finalists,
            playoff_places=self.playoff_places or (1 if self.format == SWISS else None),
            seat_counts=game.seat_counts,
        )


def clean_name(name: str) -> str:
    return clean_line(name, field="name", max_length=NAME_LENGTH)


def check_range(field: str, value: int | None, allowed: range, what: str) -> None:
    if value is not None and value not in allowed:
        details = {"what": what, "least": allowed[0], "most": allowed[-1]}
        raise invalid(field, _("%(what)s must be from %(least)d to %(most)d.") % details)


def _check_start(moment: datetime) -> None:
    if timezone.is_naive(moment):
        raise invalid("startsAt", _("Give the start with its time zone, such as +01:00 or Z."))
    now = timezone.now()
    if not now < moment <= now + FURTHEST_START:
        raise invalid("startsAt", _("The start must be in the future, and within a year."))
