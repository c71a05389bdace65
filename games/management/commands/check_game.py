"""`stolik check_game NAME`: runs the suite that every game must pass."""

from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from games.registry import GAMES
from stolik.bots import BotKind, bot_kind
from stolik.testing import GAMES_PLAYED, CheckFailed, check_game

_BOTS = {
    BotKind.OWN: "Its bots are its own.",
    BotKind.SEARCH: "Its bots search.",
    BotKind.RANDOM: "Its bots play at random, as it has secrets and no guess().",
}


class Command(BaseCommand):
    help = "Check an installed game's moves, storage, replay, endings and secrets."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", type=str.upper, help="as in the API's `Game`, in any case")
        parser.add_argument("--games", type=int, default=GAMES_PLAYED, metavar="N", help="how many")
        parser.add_argument("--seed", type=int, default=0, help="the same one plays the same games")

    def handle(self, *args: Any, name: str, games: int, seed: int, **options: Any) -> None:
        game = GAMES.get(name.replace("-", "_"))
        if game is None:
            raise CommandError(f"No game {name} is installed. These are: {', '.join(GAMES)}.")
        try:
            report = check_game(game, games=games, seed=seed)
        except CheckFailed as failure:
            if options["traceback"]:
                raise
            raise CommandError(failure) from None
        self.stdout.write(f"OK: {game.name}, {report.games} games, {report.moves} moves.")
        self.stdout.write(f"Endings seen: {', '.join(sorted(report.endings))}.")
        self.stdout.write(f"One seat moved twice running {report.repeats} times.")
        if game.has_secrets():
            self.stdout.write(f"Views were compared under other secrets {report.twins} times.")
        self.stdout.write(_BOTS[bot_kind(game)])
