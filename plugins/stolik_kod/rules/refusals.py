"""Why Kod refuses a move."""

from enum import Enum, unique

from stolik import Phrase as _


@unique
class Rule(Enum):
    COLOR_BANNED = _("The previous move used %(colors)s. Play another colour this turn.")
    SUPPLY_EMPTY = _("The supply has no ball of this colour: %(color)s. Take another colour.")
    CELL_TAKEN = _("There is already a ball on %(cell)s. Choose an empty cell.")
    CELL_EMPTY = _("There is no ball on %(cell)s. Choose a cell that holds one.")
    NOT_NEXT_TO_BALL = _("%(cell)s is not next to another ball. Choose a cell beside one.")
    NO_PATH = _("Other balls block the way to %(cell)s. Slide through empty cells only.")
    SAME_CELL = _("A slide must end on another cell. Choose where the ball should go.")
    BLACK_STAYS = _("The black ball never leaves the board. Slide it, or swap another ball.")
    SAME_COLOR = _("The ball on %(cell)s already has that colour. Swap in a different one.")
    MUST_MOVE = _("You may pass only when no move is legal. Place, slide or swap a ball.")
    PASS_CANNOT_CLAIM = _("A pass cannot claim. Pass without “!”.")
