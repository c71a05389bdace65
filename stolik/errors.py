"""Why the rules refuse something: a stable word, and a sentence that says what to do instead."""

import re
from collections.abc import Callable
from enum import Enum, unique

from stolik.phrases import Phrase as _
from stolik.phrases import fill


@unique
class Rule(Enum):
    """The refusals of any game. Clients rely on the names, and the sentences may be reworded."""

    GAME_OVER = _("The game is over. Start a new one to play on.")
    NOT_YOUR_TURN = _("It is not your turn. Wait for the other side to move.")
    OFF_BOARD = _("%(cell)s is off the board. Choose a cell from A1 to %(last)s.")
    NOT_ALLOWED = _("That move is not allowed now. Choose one of the legal moves.")


class RulesError(ValueError):
    """Anything that the rules refuse. `str()` gives the English sentence."""

    def __init__(self, sentence: str, /, **details: object) -> None:
        super().__init__(sentence)
        if missing := set(re.findall(r"%\((\w+)\)", sentence)) - details.keys():
            raise TypeError(f"the sentence {sentence!r} needs a value for {min(missing)}")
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

    def __init__(self, rule: Enum | str, /, **details: object) -> None:
        """A bare sentence counts as `Rule.NOT_ALLOWED`."""
        super().__init__(rule.value if isinstance(rule, Enum) else rule, **details)
        self.rule = rule if isinstance(rule, Enum) else Rule.NOT_ALLOWED


class InvalidSetup(RulesError):
    """No game can be set up with these seats, house rules or cards."""
