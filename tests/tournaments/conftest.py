"""An organiser at the API, with a tournament to run."""

from random import Random

import pytest

from tests.tournaments.event import Event
from tournaments.services import latecomers, progress


@pytest.fixture
def over_the_board(site):
    """`over_the_board("ABCD")` is a started tournament whose entrants are named by the letters."""

    def create(names, *, start=True, **options):
        event = Event.create(site.guest("Organiser"), overTheBoard=True, **options)
        for name in names:
            event.do("addNamedEntrant", name=name)
        if start:
            event.do("startTournament")
        return event

    return create


@pytest.fixture
def online(site):
    """`online("AB", bots=1)` is a started tournament. `event.people["A"]` is A's client."""

    def create(names, *, bots=0, start=True, **options):
        event = Event.create(site.guest("Organiser"), **options)
        code = event.read("inviteCode")["inviteCode"]
        for name in names:
            event.people[name] = site.guest(name)
            event.do("joinTournament", by=event.people[name], inviteCode=code)
        for _ in range(bots):
            event.do("addBotEntrant", level="EASY")
        if start:
            event.do("startTournament")
        return event

    return create


@pytest.fixture
def seeded_lots(monkeypatch):
    for draws_lots in (progress, latecomers):
        monkeypatch.setattr(draws_lots, "CHANCE", Random(0))
