"""What the referee said to a move."""

from games.rules import View
from games.rules.flotylla import FlotyllaView


def answer_to(view: View, seat: int, notation: str) -> str | None:
    shot = view.shot(seat, notation) if isinstance(view, FlotyllaView) else None
    return shot.result.value if shot else None
