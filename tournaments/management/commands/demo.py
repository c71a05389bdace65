"""`stolik demo`."""

from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.urls import reverse

from foundation import local_server
from foundation.refusals import Refusal
from players.models import Player
from tournaments import demo


class Command(BaseCommand):
    help = (
        "Add two tournaments to look at: bots playing online, and a club evening in a playoff. "
        "Run again, it replaces only one that has ended."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--url",
            help="for the links that are printed; default: STOLIK_PUBLIC_URL, "
            "or the address of the server that runs on this data folder",
        )

    def handle(self, *, url: str | None, **options: Any) -> None:
        url = url or settings.PUBLIC_URL or local_server.running_at()
        url = url or f"http://127.0.0.1:{local_server.default_port()}"
        call_command("setup", stdout=self.stdout)
        organiser = Player.objects.filter(is_superuser=True).order_by("created_at").first()
        if organiser is None:
            raise CommandError("There is no superuser. Run `stolik createsuperuser` first.")
        try:
            tournaments = [demo.bot_league(organiser), demo.club_evening(organiser)]
        except Refusal as refusal:
            raise CommandError(refusal.message) from None
        for tournament in tournaments:
            admin = reverse("admin:tournaments_tournament_change", args=[tournament.pk])
            self.stdout.write(tournament.name)
            self.stdout.write(f"  Watch:    {url.rstrip('/')}{tournament.get_absolute_url()}")
            self.stdout.write(f"  Organise: {url.rstrip('/')}{admin}")
        self.stdout.write("The bots play while `stolik serve` runs.")
