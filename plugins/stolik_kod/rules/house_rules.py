"""What players may agree to change in Kod."""

from dataclasses import dataclass

from stolik import HouseRules, option
from stolik import Phrase as _
from stolik_kod.rules.cards import STANDARD_DECK, Deck

MOVE_LIMITS = range(20, 2001)


@dataclass(frozen=True, kw_only=True)
class KodRules(HouseRules):
    must_claim: bool = option(
        False, _("A code wins only if it is claimed"), help="If true, only a move with `!` can win."
    )
    allow_mirror: bool = option(
        False,
        _("A mirror image of the pattern counts"),
        help="If true, the mirror image of a pattern counts.",
    )
    diagonals_spoil: bool = option(
        False,
        _("A ball at a corner spoils a code too"),
        help="If true, a ball of the code's colour spoils it from a corner too.",
    )
    swap_bans_both: bool = option(
        True,
        _("A swap bans both of its colours"),
        help="If false, a swap bans only the colour put in.",
    )
    move_limit: int = option(
        300,
        _("Moves until a draw"),
        help="After this many moves the match is drawn.",
        least=MOVE_LIMITS[0],
        most=MOVE_LIMITS[-1],
    )
    deck: Deck = option(STANDARD_DECK, _("Deck"))
