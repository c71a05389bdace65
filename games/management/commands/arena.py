"""Lets the bots play each other, and reports how they did."""

import json
import sys
from argparse import Namespace
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.arena.options import add_options, contest
from games.arena.running import play_all


class Command(BaseCommand):
    help = "Measure the bots, with confidence intervals. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        add_options(parser)

    def handle(self, **given: Any) -> None:
        options = Namespace(**given)
        try:
            asked = contest(options)
        except ValueError as error:
            raise CommandError(error) from error
        results = tqdm(
            play_all(asked.play, asked.games, jobs=options.jobs),
            total=asked.games,
            unit="game",
            leave=False,
            mininterval=0.1 if sys.stderr.isatty() else 30,
            # A program that reads the lines may be reading both streams as one.
            disable=options.json and not sys.stderr.isatty(),
        )
        if options.json:
            for result in results:
                self.stdout.write(json.dumps(result.as_json()))
        else:
            for name, figure in asked.summary(list(results)).items():
                self.stdout.write(f"{name + ':':<19}{figure}")
