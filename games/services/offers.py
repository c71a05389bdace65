"""What players agree among themselves: a draw, and a rematch."""

from django.utils.translation import gettext as _

from foundation.refusals import Id, wrong_state
from games import signals
from games.changes import Change, changing
from games.models import Match
from games.services import checks
from games.services.seating import check_quotas, start_match
from players.models import Player
from stolik import EndReason


def offer_draw(*, player: Player, match_id: Id) -> Match:
    """Offer a draw, or accept one. It is agreed when everyone still in has offered it."""
    with changing(match_id, by=player) as change:
        _ask_for_draw(change, checks.seated(change.match, player))
    return change.match


def accept_draw(*, player: Player, match_id: Id) -> Match:
    """Unlike `offer_draw`, it makes no new offer where the one that it answers has gone."""
    with changing(match_id, by=player) as change:
        match = change.match
        seat = checks.seated(match, player)
        if match.end_reason != EndReason.AGREEMENT:
            checks.in_play(match)
            if not match.draw_offers:
                raise wrong_state(_("The offer of a draw no longer stands."))
            _ask_for_draw(change, seat)
    return match


def decline_draw(*, player: Player, match_id: Id) -> Match:
    """Turn down the offers that stand, or take back one's own."""
    with changing(match_id, by=player) as change:
        match = change.match
        seat = checks.seated(match, player)
        checks.in_play(match)
        checks.still_in(match, seat)
        if match.draw_offers:
            change.set(draw_offers=[], declined_offer={"by": seat, "offers": match.draw_offers})
    return match


def offer_rematch(*, player: Player, match_id: Id) -> Match:
    """Once every person has asked, the old match's `rematch` starts, with the next seat first."""
    with changing(match_id, by=player) as change:
        _ask_for_rematch(change, checks.seated(change.match, player))
    return change.match


def accept_rematch(*, player: Player, match_id: Id) -> Match:
    """Unlike `offer_rematch`, it makes no new offer where the one that it answers has gone."""
    with changing(match_id, by=player) as change:
        seat = checks.seated(change.match, player)
        if not change.match.standing_rematch_offers(change.now):
            raise wrong_state(_("The offer of a rematch no longer stands."))
        _ask_for_rematch(change, seat)
    return change.match


def decline_rematch(*, player: Player, match_id: Id) -> Match:
    """Turn down the offers that stand, or take back one's own."""
    with changing(match_id, by=player) as change:
        match = change.match
        seat = checks.seated(match, player)
        if match.rematch_id:
            raise wrong_state(_("The rematch has started. Play it or abort it."))
        if offers := match.rematch_offers:
            change.set(rematch_offers=[], declined_offer={"by": seat, "offers": offers})
    return match


def _ask_for_draw(change: Change, seat: int) -> None:
    match = change.match
    position = checks.in_play(match)
    checks.still_in(match, seat)
    if not position.can_agree_draw():
        raise wrong_state(_("%(game)s has no draws.") % {"game": _(position.title)})
    if any(match.players[other].bot_level for other in position.still_in):
        raise wrong_state(_("Bots never agree to a draw. Play on or resign."))
    if {*match.draw_offers, seat} >= set(position.still_in):
        change.stop(EndReason.AGREEMENT)
    elif seat not in match.draw_offers:
        change.set(draw_offers=sorted([*match.draw_offers, seat]), declined_offer=None)
        change.announce_offer(signals.draw_offered, seat)


def _ask_for_rematch(change: Change, seat: int) -> None:
    match = change.match
    if not match.is_over or match.position is None:
        raise wrong_state(_("A rematch can follow only a match that has been played."))
    checks.all_players_active(match)
    offers = match.standing_rematch_offers(change.now)
    if seat in offers:
        return
    signals.players_meeting.send(Match, players=match.people)
    check_quotas(match.players[seat], is_open=False, has_bots=match.people != match.players)
    change.set(rematch_offers=sorted([*offers, seat]), declined_offer=None)
    if len(match.rematch_offers) == len(match.people):
        rematch = start_match(
            terms=match.terms,
            players=match.players,
            first_seat=(match.first_seat + 1) % len(match.seating),
            is_private=match.is_private,
            # What makes a tournament's game unrated does not hold outside it.
            may_be_rated=match.may_be_rated or match.in_tournament,
            by=match.players[seat],
        )
        change.set(rematch_id=rematch.pk)
    else:
        change.announce_offer(signals.rematch_offered, seat)
