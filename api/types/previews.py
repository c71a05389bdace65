"""A change that a client asks about, and what it would lead to."""

from functools import partial
from typing import Annotated, Self

import strawberry
from django.utils.translation import gettext as _
from strawberry import ID, UNSET

from api.types.describe import argument, field, in_rest, input, output
from api.types.standings import Standing
from foundation.refusals import ErrorCode, Refusal, invalid, read_id
from players.models import Player
from tournaments import previews, reading, services
from tournaments.models import Tournament
from tournaments.pure.results import Forfeit
from tournaments.services import checks

#: A correction needs one, and this one is never stored.
_REASON = "preview"


@input
class ProposedResult:
    """A result, as `recordResult` takes it."""

    pairing_id: ID = field("The game.")
    points: list[int] | None = field("In the order of play.", default=None)
    forfeit: Forfeit | None = field("Who forfeits, at a table of two.", default=None)
    absent_seats: list[int] | None = field("The seats that forfeit, from 0.", default=None)


@strawberry.input(
    one_of=True, description="A change: exactly one of these fields, each named as its mutation."
)
class ProposedChange:
    record_result: ProposedResult | None = field("A result or a correction.", default=UNSET)
    clear_result: ID | None = field("The pairing's id.", default=UNSET)
    undo_correction: ID | None = field("The pairing's id.", default=UNSET)
    withdraw_entrants: list[ID] | None = field("The ids of 1 to 128 entrants.", default=UNSET)
    reinstate_entrant: ID | None = field("The entrant's id.", default=UNSET)
    reopen_entries: bool | None = field("True.", default=UNSET)

    def act(self, player: Player, tournament: Tournament) -> previews.Act:
        """It refuses what is in another tournament, whose lock the preview would not hold."""
        if result := self.record_result:
            _check_pairing(tournament, result.pairing_id)
            return partial(services.record_result, player=player, reason=_REASON, **vars(result))
        if isinstance(id := self.clear_result, str):
            _check_pairing(tournament, id)
            return partial(services.clear_result, player=player, pairing_id=id, reason=_REASON)
        if isinstance(id := self.undo_correction, str):
            _check_pairing(tournament, id)
            return partial(services.undo_correction, player=player, pairing_id=id)
        if isinstance(ids := self.withdraw_entrants, list):
            checks.entrants_of(tournament, ids[:1])  # the service holds the rest to the first
            return partial(services.withdraw_entrants, player=player, entrant_ids=ids)
        if isinstance(id := self.reinstate_entrant, str):
            checks.entrants_of(tournament, [id])
            return partial(services.reinstate_entrant, player=player, entrant_id=id)
        if not self.reopen_entries:
            raise invalid("reopenEntries", _("Give true, or ask about another change."))
        return partial(services.reopen_entries, player=player, tournament_id=tournament.pk)


Proposed = Annotated[ProposedChange, argument("The change to ask about.")]


@in_rest("effects standings")
@output
class Preview:
    """What a change would lead to, if it were made now."""

    effects: list[str] = field(
        "Sentences for the organiser, in the language of `Accept-Language`. Long lists are cut."
    )
    standings: list[Standing] = field("As they would be.")

    @classmethod
    def of(cls, change: ProposedChange, *, player: Player, tournament_id: ID) -> Self:
        tournament = reading.get_tournament(viewer=player, tournament_id=tournament_id)
        checks.run_by(tournament, player, if_hidden=reading.no_such_tournament())
        found = previews.preview(tournament, change.act(player, tournament))
        return cls(effects=found.effects, standings=list(map(Standing.of, found.standings)))


def _check_pairing(tournament: Tournament, id: ID) -> None:
    if not tournament.pairings.filter(pk=read_id(id)).exists():
        raise Refusal(ErrorCode.NOT_FOUND, _("There is no such pairing."), field="pairingId")
