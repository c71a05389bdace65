"""What players agree among themselves: a draw, and a rematch."""

from django.utils.translation import gettext as _

from foundation.refusals import Id, wrong_state
from games.changes import changing
from games.models import Match
from games.rules import EndReason
from games.services import checks
from games.services.seating import check_quotas, start_match
from players.models import Player


def offer_draw(*, player: Player, match_id: Id) -> Match:
    """Offer a draw, or accept one. It is agreed when everyone still in has offered it."""
    with changing(match_id) as change:
        match = change.match
        seat = checks.seated(match, player)
        position = checks.in_play(match)
        checks.still_in(match, seat)
        if not position.allows_draws:
            raise wrong_state(_("%(game)s has no draws.") % {"game": position.title})
        if any(match.players[other].bot_level for other in position.still_in):
            raise wrong_state(_("Bots never agree to a draw. Play on or resign."))
        if {*match.draw_offers, seat} >= set(position.still_in):
            change.stop(EndReason.AGREEMENT)
        elif seat not in match.draw_offers:
            change.set(draw_offers=sorted([*match.draw_offers, seat]))
    return match


def decline_draw(*, player: Player, match_id: Id) -> Match:
    """Turn down the offers that stand, or take back one's own."""
    with changing(match_id) as change:
        match = change.match
        seat = checks.seated(match, player)
        checks.in_play(match)
        checks.still_in(match, seat)
        if match.draw_offers:
            change.set(draw_offers=[])
    return match


def offer_rematch(*, player: Player, match_id: Id) -> Match:
    """Once every person has asked, the old match's `rematch` starts, with the next seat first."""
    with changing(match_id) as change:
        match = change.match
        seat = checks.seated(match, player)
        if not match.is_over or match.position is None:
            raise wrong_state(_("A rematch can follow only a match that has been played."))
        if not all(other.is_active for other in match.people):
            raise wrong_state(_("A player of this match has left. Create a new match instead."))
        offers = match.standing_rematch_offers(change.now)
        if seat in offers:
            return match
        check_quotas(player, is_open=False, has_bots=match.people != match.players)
        change.set(rematch_offers=sorted([*offers, seat]))
        if len(match.rematch_offers) == len(match.people):
            rematch = start_match(
                terms=match.terms,
                players=match.players,
                first_seat=(match.first_seat + 1) % len(match.seating),
                is_private=match.is_private,
            )
            change.set(rematch_id=rematch.pk)
    return match


def decline_rematch(*, player: Player, match_id: Id) -> Match:
    """Turn down the offers that stand, or take back one's own."""
    with changing(match_id) as change:
        match = change.match
        checks.seated(match, player)
        if match.rematch_id:
            raise wrong_state(_("The rematch has started. Play it or abort it."))
        if match.rematch_offers:
            change.set(rematch_offers=[])
    return match
