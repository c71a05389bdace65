"""What an organiser changes in a Swiss by hand: who is excused, and a round that has not begun."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Id, Refusal, invalid, read_id, wrong_state
from players import keys
from players.models import Player
from tournaments import schedule_rows
from tournaments.changes import Change
from tournaments.models import Action, Round, Tournament
from tournaments.pure.plans import most_swiss_rounds
from tournaments.reading import get_tournament, no_such_tournament
from tournaments.services import checks, leavers, matches, progress, rounds
from tournaments.wording import plain_name


def excuse_entrant(
    *, player: Player, entrant_id: Id, round: int, is_excused: bool = True
) -> Tournament:
    """A round that is drawn but has not begun is drawn again. Twice is harmless."""
    with checks.changing_entrant(entrant_id, player) as (change, entrant):
        tournament, was = change.tournament, entrant.excused_rounds
        checks.run_by(tournament, player, if_hidden=no_such_tournament())
        _check_swiss(tournament)
        last = tournament.plan.swiss_rounds or most_swiss_rounds(tournament.max_entrants)
        if not 1 <= round <= last:
            raise invalid("round", _("Choose a round from 1 to %(last)d.") % {"last": last})
        if is_excused == (round in was):
            return tournament
        if entrant.withdrawal:
            raise wrong_state(_("%(name)s has withdrawn.") % {"name": plain_name(entrant)})
        entrant.excused_rounds = sorted(set(was) ^ {round})
        entrant.save(update_fields=["excused_rounds"])
        change.log(
            Action.EXCUSED,
            entrant,
            before={"rounds": was},
            after={"rounds": entrant.excused_rounds},
        )
        if round <= rounds.drawn(tournament):
            _draw_again(change, _unbegun(change, round))
    return tournament


def redraw_round(*, player: Player, tournament_id: Id, round: int) -> Tournament:
    """From the table and the field as they are now, after a correction, a latecomer or a leaver."""
    with checks.organising(tournament_id, player) as change:
        _check_swiss(change.tournament)
        _draw_again(change, _unbegun(change, round))
    return change.tournament


@transaction.atomic
def swap_entrants(
    *,
    player: Player,
    tournament_id: Id,
    round: int,
    entrant_ids: Sequence[Id],
    key: str | None = None,
) -> Tournament:
    """Two exchange their places in a round: at two tables, at one, or at a table and resting."""
    id, request = read_id(tournament_id), ("swap_entrants", str(tournament_id), round, entrant_ids)
    if keys.claim(player=player, key=key, request=request, result=id):
        return get_tournament(viewer=player, tournament_id=id)
    with checks.organising(id, player) as change:
        tournament = change.tournament
        _check_swiss(tournament)
        if len(entrant_ids) != 2 or len(pair := checks.entrants_of(tournament, entrant_ids)) != 2:
            raise invalid("entrantIds", _("Choose two different entrants."))
        drawn = _unbegun(change, round)
        for entrant in pair:
            if entrant.seed not in drawn.resting_seeds and not drawn.pairings.of(entrant).exists():
                message = _("%(name)s is not in this round. Draw it again to include a latecomer.")
                raise invalid("entrantIds", message % {"name": plain_name(entrant)})
        other = {pair[0].seed: pair[1].seed, pair[1].seed: pair[0].seed}
        # They become new pairings, so that an old slip or form cannot be taken for theirs.
        old = drawn.pairings.of(*pair)
        tables = [
            (
                drawn,
                [game.table, None, *(other.get(each.seed, each.seed) for each in game.entrants)],
            )
            for game in old
        ]
        matches.make_void(old)
        old.delete()
        schedule_rows.write_pairings(tournament, tables)
        drawn.resting_seeds = [other.get(seed, seed) for seed in drawn.resting_seeds]
        drawn.save(update_fields=["resting_seeds"])
        change.log(Action.SWAPPED, after={"round": round, "seeds": list(other)})
        leavers.forfeit_open_games(change)
        progress.apply_results(change)
    return tournament


def _check_swiss(tournament: Tournament) -> None:
    checks.not_over(tournament)
    if not tournament.is_swiss:
        raise wrong_state(_("Only the rounds of a Swiss can be changed by hand."))


def _unbegun(change: Change, number: int) -> Round:
    matches.collect_results(change)
    round = change.tournament.rounds.filter(number=number).first()
    if round is None or not round.is_regular:
        message = _("No Swiss round with this number has been drawn.")
        raise Refusal(ErrorCode.NOT_FOUND, message, field="round")
    if rounds.has_begun(round):
        raise wrong_state(_("Round %(number)d has begun, so it stands.") % {"number": number})
    return round


def _draw_again(change: Change, round: Round) -> None:
    rounds.take_back(change, round)
    progress.apply_results(change)
