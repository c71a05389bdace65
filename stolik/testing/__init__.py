"""The suite that every game must pass. From pytest, call `check_game(MyGame)`."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, pairwise
from typing import Any

from stolik import limits
from stolik.declarations import BadGame, check_declarations, describe_crash
from stolik.errors import InvalidSetup
from stolik.game import AnyGame
from stolik.house_rules import HouseRules, Option
from stolik.testing.playthrough import Playthrough
from stolik.testing.secrets import SecretChecks

__all__ = ["GAMES_PLAYED", "CheckFailed", "Report", "check_game"]

GAMES_PLAYED = 40
#: Long games are played fewer times: no more are begun after this many moves for each one asked.
_MOVES_FOR_A_GAME = 100
#: These many more are played, if that is what it takes for each secret to be compared.
_EXTRA_GAMES = 20


class CheckFailed(AssertionError):
    """Its text says what is wrong, and with which seed and moves."""


@dataclass(frozen=True)
class Report:
    games: int
    moves: int
    #: How many times a view was compared with that of a game with other secrets.
    twins: int
    endings: frozenset[str]
    #: How many moves were followed by one of the same seat, as after a forgotten `next_turn`.
    repeats: int


def check_game(game: type[AnyGame], *, games: int = GAMES_PLAYED, seed: int = 0) -> Report:
    """Play random games, with each number of seats and each house rule, and check every part."""
    try:
        check_declarations(game)
    except BadGame as error:
        raise CheckFailed(f"{getattr(game, 'name', game)}: {error}.") from None
    secrets, played = SecretChecks(game), list[Playthrough]()
    setups = zip(
        range(games + _EXTRA_GAMES), cycle(game.seat_counts), cycle(_variants(game.house_rules))
    )
    for number, seats, rules in setups:
        is_long = number > 2 and sum(len(one.moves) for one in played) > games * _MOVES_FOR_A_GAME
        if (number >= games or is_long) and not any(secrets.gaps()):
            break
        one = Playthrough(game, rules, seats, f"{seed} {number}", with_leavers=number % 3 == 2)
        try:
            one.run(secrets)
        except Exception as error:
            cause = error if isinstance(error, BadGame) else f"it raised {describe_crash(error)}"
            where = f"Seed {seed}, game {number + 1}: {one.story()}"
            raise CheckFailed(f"{game.name}: {cause}.\n{where}") from error
        played.append(one)
    for problem in (*_gaps(played), *secrets.gaps()):
        raise CheckFailed(f"{game.name}: {problem}.\nSeed {seed}, {len(played)} games.")
    return Report(
        games=len(played),
        moves=sum(len(one.moves) for one in played),
        repeats=sum(a.seat == b.seat for one in played for a, b in pairwise(one.moves)),
        twins=secrets.compared,
        endings=frozenset(str(one.game.outcome.reason) for one in played if one.game.outcome),
    )


def _gaps(played: list[Playthrough]) -> Iterator[str]:
    if not any(one.moves for one in played):
        yield "no move was played, so nothing was checked"
    if all(len(one.moves) >= limits.MOVES for one in played if not one.with_leavers):
        yield f"no game ended by its rules within {limits.MOVES} moves"


def _variants(rules: type[HouseRules]) -> list[HouseRules]:
    """The standard rules in every other place, and between them each rule changed alone."""
    variants = [rules()]
    for name, option in rules.options().items():
        for value in _other_values(option):
            try:
                variants += [rules(**{name: value}), rules()]
            except InvalidSetup:
                continue
    return variants


def _other_values(option: Option) -> list[Any]:
    bounds = (option.kind(bound) for bound in (option.least, option.most) if bound is not None)
    values = [*option.choices] or ([False, True] if option.kind is bool else [*bounds])
    values = [(value,) for value in values] if option.is_list else values
    return [v for v in (*values, *[None] * option.is_optional) if v != option.default]
