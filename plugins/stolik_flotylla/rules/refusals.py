"""Why Flotylla refuses a move."""

from enum import Enum, unique

from stolik import Phrase as _


@unique
class Rule(Enum):
    FLEET_FIRST = _("Place your fleet before you fire, for example with “fleet random”.")
    FLEET_IS_FINAL = _("Your fleet is placed and cannot change. Fire at a cell instead.")
    FLEET_INCOMPLETE = _(
        "A fleet has five ships. Give one each of: carrier, battleship, frigate, submarine, cutter."
    )
    SHIP_NOT_STRAIGHT = _("The %(ship)s is not straight. Put both its ends in one row or column.")
    WRONG_SHIP_LENGTH = _("The %(ship)s must cover %(length)s cells. Move one of its ends.")
    SHIP_OFF_BOARD = _("The %(ship)s runs off the board from %(cell)s. Move it or turn it.")
    SHIPS_OVERLAP = _("The %(ship)s overlaps the %(other)s. Give each ship cells of its own.")
    SHIPS_TOUCH = _("The %(ship)s touches the %(other)s. Leave a cell free, at corners too.")
    ALREADY_FIRED = _("You have already fired at %(cell)s. Choose another cell.")
