"""Any OpenSpiel game, kept as the list of its actions. Its first mover sits at `first_seat`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from random import Random
from typing import Any, ClassVar, Self

from stolik import HIDDEN_MOVE, BasicView, Chance, Game, HouseRules, Played
from stolik import Phrase as _
from stolik_openspiel import observing

#: One of OpenSpiel's steps: chance's or a player's action, or one action for each player.
Step = int | tuple[int, ...]

_NO_ACTION = -1
_TWIN_TRIES = 8


class _Steps(tuple[Step, ...]):
    """Steps with the state that they lead to, which thus outlives `replace`."""

    state: Any


class _Choices:
    """One player's legal actions. They are spelt only if asked for, which a search never does."""

    def __init__(self, state: Any, player: int) -> None:
        self.state, self.player = state, player

    @cached_property
    def notations(self) -> dict[int, str]:
        actions = self.state.legal_actions(self.player)
        spelt = {action: self.state.action_to_string(self.player, action) for action in actions}
        uses = Counter(spelt.values())
        return {
            a: text if text and uses[text] == 1 else f"{text} #{a}" for a, text in spelt.items()
        }


class Action(int):
    choices: _Choices

    def __str__(self) -> str:
        return self.choices.notations[self]


@dataclass(frozen=True, kw_only=True)
class OpenSpielGame(Game[HouseRules, Action]):
    spiel: ClassVar[Any]

    summary = _("From the OpenSpiel collection.")
    endings = {"PLAYED_OUT": _("played to its end")}
    needs_every_seat = True

    steps: tuple[Step, ...] = ()
    #: In a turn of several players: each seat's action so far.
    chosen: tuple[int | None, ...] = ()
    #: The player who sits at `first_seat`.
    opener: int = 0

    @property
    def state(self) -> Any:
        """OpenSpiel's own, which must be cloned before it is changed."""
        steps = self.steps
        if not isinstance(steps, _Steps):
            object.__setattr__(self, "steps", steps := _Steps(steps))
            steps.state = _replayed(type(self), tuple(steps))
        return steps.state

    def dump_fields(self) -> dict[str, Any]:
        return {"steps": [*self.steps], "chosen": [*self.chosen], "opener": self.opener}

    def setup(self, chance: Chance) -> Self:
        game = self._after_step(None, chance)
        return replace(game, opener=max(0, game.state.current_player()))

    def movers(self) -> Sequence[int]:
        state = self.state
        if not state.is_simultaneous_node():
            return [self._seat(state.current_player())]
        awaited = (seat for seat in self.seats if self.chosen[seat] is None)
        return [seat for seat in awaited if state.legal_actions(self._player(seat))]

    def legal_moves(self, seat: int) -> list[Action]:
        choices = _Choices(self.state, self._player(seat))
        actions = list(map(Action, self.state.legal_actions(choices.player)))
        for action in actions:
            action.choices = choices
        return actions

    def after(self, seat: int, move: Action, chance: Chance) -> Self:
        if not self.state.is_simultaneous_node():
            return self._after_step(int(move), chance)
        game = replace(self, chosen=(*self.chosen[:seat], int(move), *self.chosen[seat + 1 :]))
        if game.movers():
            return game
        actions = (game.chosen[self._seat(player)] for player in self.seats)
        return self._after_step(tuple(_NO_ACTION if a is None else a for a in actions), chance)

    def view(self, seat: int | None) -> BasicView:
        player = None if seat is None else self._player(seat)
        is_open = self.outcome is not None or not isinstance(self, SecretGame)
        text = observing.seen_by(self.spiel, self.state, player, is_open=is_open)
        return BasicView(text, data={"players": [self._player(each) for each in self.seats]})

    def score(self, seat: int) -> float | None:
        return (
            float(self.state.player_return(self._player(seat)))
            if self.state.is_terminal()
            else None
        )

    def _after_step(self, step: Step | None, chance: Chance) -> Self:
        state, steps = self.state.clone(), [] if step is None else [step]
        if step is not None:
            _apply(state, step)
        while state.is_chance_node():
            actions, odds = zip(*state.chance_outcomes(), strict=True)
            steps += chance.choices(actions, odds)
            state.apply_action(steps[-1])
        taken = _Steps((*self.steps, *steps))
        taken.state = state
        game = replace(self, steps=taken, chosen=(None,) * len(self.seats))
        return game._ended(state.returns()) if state.is_terminal() else game

    def _ended(self, returns: list[float]) -> Self:
        """The highest returns win, unless all are equal. A team of all needs more than nothing."""
        is_won = max(returns) > (0 if self.is_cooperative else min(returns))
        best = (self._seat(player) for player, it in enumerate(returns) if it == max(returns))
        return self.end("PLAYED_OUT", *(best if is_won else ()))

    def _seat(self, player: int) -> int:
        return (player - self.opener + self.first_seat) % len(self.seats)

    def _player(self, seat: int) -> int:
        return (seat - self.first_seat + self.opener) % len(self.seats)


class OpenGame(OpenSpielGame):
    """Nothing is hidden, though each seat may see the board its own way round."""

    def guess(self, seat: int, rng: Random) -> Self:
        return self


class SimultaneousGame(OpenSpielGame):
    """Nothing is hidden but what the others have chosen in this turn."""

    private = ("chosen",)

    def guess(self, seat: int, rng: Random) -> Self:
        chosen = (
            action if action is None or other == seat else int(rng.choice(self.legal_moves(other)))
            for other, action in enumerate(self.chosen)
        )
        return replace(self, chosen=tuple(chosen))


class SecretGame(OpenSpielGame):
    """OpenSpiel does not say which actions are public, so a seat reads only its own."""

    hidden = ("steps",)

    def shown(self, move: Played, viewer: int | None) -> str:
        return move.notation if move.seat == viewer else HIDDEN_MOVE

    def twin(self, seat: int, rng: Random) -> Self | None:
        """The game with one earlier step changed, if OpenSpiel says that the seat cannot tell."""
        player = self._player(seat)
        for _try in range(_TWIN_TRIES if self.steps else 0):
            twin = self._with_other_step(rng.randrange(len(self.steps)), rng)
            if twin and observing.look_alike(self.spiel, self.state, twin.state, player):
                return twin
        return None

    def _with_other_step(self, index: int, rng: Random) -> Self | None:
        state, steps = self.spiel.new_initial_state(), list(self.steps)
        for number, step in enumerate(steps):
            if state.is_terminal() or isinstance(step, tuple) != state.is_simultaneous_node():
                return None
            players = self.seats if isinstance(step, tuple) else [state.current_player()]
            legal = [state.legal_actions(player) or [_NO_ACTION] for player in players]
            actions = list(step) if isinstance(step, tuple) else [step]
            if number == index:
                changed = rng.randrange(len(actions))
                actions[changed] = rng.choice(legal[changed])
            if not all(action in allowed for action, allowed in zip(actions, legal, strict=True)):
                return None
            steps[number] = tuple(actions) if isinstance(step, tuple) else actions[0]
            _apply(state, steps[number])
        return replace(self, steps=tuple(steps)) if steps != list(self.steps) else None


@lru_cache(maxsize=256)
def _replayed(game: type[OpenSpielGame], steps: tuple[Step, ...]) -> Any:
    """Remembered, as every reader of a match loads it, and some games take seconds to score."""
    state = game.spiel.new_initial_state()
    for step in steps:
        _apply(state, step)
    return state


def _apply(state: Any, step: Step) -> None:
    if isinstance(step, tuple):
        state.apply_actions(list(step))
    else:
        state.apply_action(step)
