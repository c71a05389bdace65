"""After the regular games: the playoffs and knock-out ties that are due, and the end."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from foundation.refusals import wrong_state
from tournaments import signals
from tournaments.changes import Change
from tournaments.models import Action, Entrant, Playoff, Tournament, TournamentStatus
from tournaments.pure.finals import seed_finals
from tournaments.pure.standings import Ranking, Tie, TieBreak
from tournaments.services import leavers, scheduling
from tournaments.snapshots import Snapshot


def settle(change: Change, *, keeps_played_games: bool) -> Ranking:
    """Make the stored playoffs those of the ranking. One step can decide the next."""
    has_voided = False
    while True:
        snapshot = Snapshot(change.tournament)
        ranking, valid = snapshot.standing_playoffs(may_restore=change.rewrites_the_past)
        called = _called_to_play(snapshot, ranking)
        if leavers.withdraw_the_deleted(change, called) or _line_up(change, snapshot, ranking):
            continue
        due, gone = ranking.due_playoffs, {each.seed for each in called if each.withdrawal}
        # These go first, as their forfeits may confirm what would otherwise be made void.
        if with_leavers := [tie for tie in due if gone.intersection(tie.seeds)]:
            _draw(change, with_leavers, at_once=True, is_news=has_voided)
            leavers.forfeit_open_games(change)
            continue
        kept = {playoff.pk for playoff in valid}
        if stale := [each for each in snapshot.playoffs if not (each.is_void or each.pk in kept)]:
            _void(change, stale, keeps_played_games=keeps_played_games)
            has_voided = True
        if returning := [playoff for playoff in valid if playoff.is_void]:
            _restore(change, returning)
            continue
        _draw(change, due, at_once=False, is_news=has_voided)
        return ranking


def set_status(change: Change, ranking: Ranking) -> None:
    tournament = change.tournament
    if ranking.is_final:
        _finish(change, ranking)
        return
    if tournament.is_over:
        change.set(winner=None, ended_at=None)
        change.note(Action.REOPENED)
        signals.tournament_reopened.send(Tournament, tournament=tournament)
    has_ties = any(tie.stage_in_play == 0 for tie in ranking.bracket)
    is_running = has_ties or not tournament.regular_games_are_over
    status = TournamentStatus.RUNNING if is_running else TournamentStatus.PLAYOFFS
    if status != tournament.status:
        change.set(status=status)


def _called_to_play(snapshot: Snapshot, ranking: Ranking) -> list[Entrant]:
    unfinished = (playoff.tie for playoff in ranking.valid_playoffs if not playoff.is_over)
    ties = (*ranking.due_playoffs, *unfinished)
    return [snapshot.by_seed[seed] for tie in ties for seed in tie.seeds]


def _line_up(change: Change, snapshot: Snapshot, ranking: Ranking) -> bool:
    """Seed the finals. Until they begin, a correction seeds them anew. True if they changed."""
    tournament = change.tournament
    if not tournament.finalists:
        return False
    finals = tournament.pairings.filter(playoff__isnull=False).exclude(playoff__slot=0)
    if tournament.line_up is not None and scheduling.have_begun(finals):
        return False
    line_up = None if ranking.finalists is None else seed_finals(ranking.finalists, snapshot.state)
    if line_up == tournament.line_up:
        return False
    change.set(line_up=line_up)
    if line_up:
        change.note(Action.FINALS_DRAWN, after={"seeds": line_up})
    return True


def _draw(change: Change, ties: Sequence[Tie], *, at_once: bool, is_news: bool) -> None:
    """A tie that just follows in the bracket is not logged."""
    scheduling.schedule_playoffs(change, ties, at_once=at_once)
    for tie in ties:
        if tie.stage or is_news:
            change.note(Action.PLAYOFF_DRAWN if tie.stage else Action.TIE_DRAWN, after=_logged(tie))


def _restore(change: Change, playoffs: Sequence[Playoff]) -> None:
    for playoff in playoffs:
        scheduling.restore_playoff(change, playoff)
        action = Action.PLAYOFF_RESTORED if playoff.stage else Action.TIE_RESTORED
        change.note(action, after=_logged(playoff.tie))
    leavers.forfeit_open_games(change)


def _void(change: Change, playoffs: Sequence[Playoff], *, keeps_played_games: bool) -> None:
    untouched = []
    for playoff in playoffs:
        if change.is_undoing and not scheduling.have_begun(playoff.pairings.all()):
            untouched.append(playoff)
        elif keeps_played_games:
            raise wrong_state(
                _("A playoff or a knock-out game that depends on this has begun, so it stands.")
            )
        scheduling.void_playoff(playoff)
        action = Action.PLAYOFF_VOIDED if playoff.stage else Action.TIE_VOIDED
        change.note(action, before=_logged(playoff.tie))
    if untouched:
        scheduling.delete_playoffs(change.tournament, untouched)


def _logged(tie: Tie) -> dict[str, object]:
    return {"stage": tie.stage, "seeds": tie.seeds, **({"slot": tie.slot} if tie.slot else {})}


def _finish(change: Change, ranking: Ranking) -> None:
    tournament = change.tournament
    winner = tournament.entrants.select_related("player").get(seed=ranking.places[0].seed)
    if tournament.winner_id == winner.pk:
        return
    by_lot = {place.seed for place in ranking.places if place.decided_by is TieBreak.LOTS}
    by_lot.update(
        s for tie in ranking.bracket if tie.decided_by is TieBreak.LOTS for s in tie.seeds
    )
    if by_lot:
        change.note(
            Action.LOTS_USED, after={"seeds": [p.seed for p in ranking.places if p.seed in by_lot]}
        )
    change.set(status=TournamentStatus.FINISHED, winner=winner, ended_at=change.now)
    change.note(Action.FINISHED, winner)
    signals.tournament_finished.send(Tournament, tournament=tournament, by=change.actor)
