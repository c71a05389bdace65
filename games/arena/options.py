"""The arena's command line, and the contest that it asks for."""

import json
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from enum import Enum
from typing import Any

from games.arena.running import all_cores
from games.registry import GAMES
from stolik import AnyGame, parts
from stolik.arena import DEFAULT_GAMES, Contest, Matchup, add_matchup_options, matchup_options


def add_options(parser: ArgumentParser) -> None:
    commands = parser.add_subparsers(dest="game", required=True)
    for name, game in GAMES.items():
        command = commands.add_parser(
            name.lower(), aliases=[name], help=game.title.replace("%", "%%")
        )
        _add_shared(command)
        if own := parts.module(game, "arena"):
            own.add_options(command)
        else:
            add_matchup_options(command, game)
            command.add_argument(
                "--rule",
                type=_house_rule,
                action="append",
                default=[],
                metavar="NAME=VALUE",
                help="a house rule",
            )


def contest(options: Namespace) -> Contest:
    """Raises `ValueError` with a sentence for the user."""
    game = GAMES[options.game.upper()]
    if own := parts.module(game, "arena"):
        asked: Contest = own.contest(options)
        return asked
    return Matchup(
        game=game,
        rules=game.house_rules.load(_by_value(game, options.rule)),
        **matchup_options(options),
    )


def _by_value(game: type[AnyGame], given: list[tuple[str, Any]]) -> dict[str, Any]:
    """An enum's member goes by its name, as in the API."""
    enums = {n: o.kind for n, o in game.house_rules.options().items() if issubclass(o.kind, Enum)}
    return {
        name: getattr(enums[name], str(value), value) if name in enums else value
        for name, value in given
    }


def _add_shared(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--games", type=_positive, metavar="N", help=f"how many (default: {DEFAULT_GAMES})")
    add("--seed", type=int, default=0, help="the same seed gives the same games (default: 0)")
    add("--jobs", type=_positive, default=all_cores(), metavar="N", help="default: all cores")
    add("--cold", action="store_true", help="time each move with nothing remembered")
    add("--json", action="store_true", help="print a line for each game instead of a summary")


def _house_rule(text: str) -> tuple[str, Any]:
    name, _equals, value = text.partition("=")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"give a whole number from 1 up, not “{text}”")
    return int(text)
