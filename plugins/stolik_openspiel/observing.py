"""What OpenSpiel lets a player, or the public, see of a state."""

from functools import cache
from typing import Any

import pyspiel
from open_spiel.python.observation import make_observation

_NOTHING_PUBLIC = "This game is shown to spectators once it is over."


def seen_by(game: Any, state: Any, player: int | None, *, is_open: bool) -> str:
    if player is None:
        return str(state) if is_open else _public(game, state)
    if game.get_type().provides_observation_string:
        return str(state.observation_string(player))
    return str(state.information_state_string(player))


def look_alike(game: Any, one: Any, other: Any, player: int) -> bool:
    """Whether a player, who also hears what is public, cannot tell two states apart."""

    def known(state: Any) -> tuple[object, ...]:
        views = (seen_by(game, state, viewer, is_open=False) for viewer in (player, None))
        legal = [state.action_to_string(player, action) for action in state.legal_actions(player)]
        return (*views, legal)

    return one.current_player() == other.current_player() and known(one) == known(other)


def _public(game: Any, state: Any) -> str:
    observation = _public_observation(game.get_type().short_name)
    return str(observation.string_from(state, 0)) if observation else _NOTHING_PUBLIC


@cache
def _public_observation(name: str) -> Any:
    kind = pyspiel.IIGObservationType(
        public_info=True, perfect_recall=False, private_info=pyspiel.PrivateInfoType.NONE
    )
    return make_observation(pyspiel.load_game(name), kind)
