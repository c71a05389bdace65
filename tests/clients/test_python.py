"""The Python examples."""

import re
import sys

from games.models import Match
from tests.support.stack import ROOT


def test_the_example_plays_a_whole_match(site, launch):
    output = launch(sys.executable, ROOT / "examples/play.py", site.url).finish()
    match = Match.objects.get()
    assert re.findall(r"^(\d+)\. ", output, re.M) == [str(n + 1) for n in range(match.move_count)]
    assert output.endswith(f"FLEET_SUNK, winning seat: {match.winner}\n")
