"""Why the rules refuse something: a stable word, and a sentence that says what to do instead."""

from collections.abc import Callable
from enum import Enum, unique

from games.rules.phrases import Phrase as _
from games.rules.phrases import fill


@unique
class Rule(Enum):
    """Clients rely on the names. The sentences may be reworded."""

    GAME_OVER = _("The game is over. Start a new one to play on.")
    NOT_YOUR_TURN = _("It is not your turn. Wait for the other side to move.")
    OFF_BOARD = _("%(cell)s is off the board. Choose a cell from A1 to %(last)s.")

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


class RulesError(ValueError):
    """Anything that the rules refuse. `str()` gives the English sentence."""

    def __init__(self, sentence: str, /, **details: object) -> None:
        super().__init__(sentence)
        self.sentence = sentence
        self.details = details

    def explain(self, translate: Callable[[str], str] = str) -> str:
        return fill(self.sentence, self.details, translate)

    def __str__(self) -> str:
        return self.explain()


class UnreadableMove(RulesError):
    """The text is not in the game's notation."""


class IllegalMove(RulesError):
    """The move was understood, and a rule forbids it."""

    def __init__(self, rule: Rule, /, **details: object) -> None:
        super().__init__(rule.value, **details)
        self.rule = rule


class InvalidSetup(RulesError):
    """No game can be set up with these seats, house rules or cards."""
