"""The Python examples."""

import re
import sys

from games.models import Match
from tests.api.rest.calls import get, post
from tests.support.background import run_tasks
from tests.support.client import PASSWORD, eventually
from tests.support.stack import ROOT


def test_the_example_plays_a_whole_match(site, launch):
    output = launch(sys.executable, ROOT / "examples/play.py", site.url).finish()
    match = Match.objects.get()
    assert re.findall(r"^(\d+)\. ", output, re.M) == [str(n + 1) for n in range(match.move_count)]
    assert output.endswith(f"FLEET_SUNK, winning seat: {match.winner}\n")


def test_an_engine_signs_up_as_a_bot_and_plays_a_challenge_and_a_tournament(site, launch):
    engine, ola = (sys.executable, ROOT / "examples/engine.py"), site.account("Ola")
    token = launch(*engine, "register", "Deep", site.url, typed=PASSWORD).finish().split()[-1]
    assert get(site.client(token), "/me")["isBot"]
    terms = {"game": "KOD", "kod": {"moveLimit": 20}}
    cup = post(ola, "/tournaments", name="Cup", cycles=1, **terms)["id"]
    post(ola, f"/tournaments/{cup}/bots", level="EASY")
    challenge = post(ola, "/challenges", opponentName="Deep", firstSeat=1, **terms)["id"]

    launch(*engine, "run", site.url, cup, environment={"STOLIK_TOKEN": token})

    match_id = eventually(lambda: get(ola, f"/challenges/{challenge}")["matchId"])
    eventually(lambda: ola.match(match_id, "moveCount")["moveCount"] == 1)
    post(ola, f"/tournaments/{cup}/start")
    played = Match.objects.filter(in_tournament=True, status="FINISHED")
    eventually(lambda: run_tasks() or played.exists(), seconds=120)
    assert played.first().end_reason in ("MOVE_LIMIT", "CODE_MADE")
