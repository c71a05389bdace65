"""`manage.py arena`, as its user runs it."""

import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path
from statistics import fmean, stdev

import pytest
from django.core.management import CommandError, call_command

from stolik_kod.rules import Kod, KodRules
from tests.games.bots.playing import FLEET, SCATTERED_DECK, under_fire

OTHER_FLEET = "fleet J1-J5 A1-A4 B9-D9 D3-D5 H7-H8"


def arena(line, *more):
    out = io.StringIO()
    game, *options = line.split()
    call_command("arena", game, "--jobs", "1", *options, *map(str, more), stdout=out)
    return out.getvalue()


def games(line, *more):
    return [json.loads(each) for each in arena(line, *more, "--json").splitlines()]


@pytest.fixture
def file(tmp_path):
    def write(content):
        path = tmp_path / "input.txt"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_each_fleet_in_a_file_gets_a_line_of_the_shots_that_sink_it(file):
    fleets = [FLEET, OTHER_FLEET]
    lines = games("flotylla --level HARD --sunk-report SHIP --fleets", file("\n".join(fleets)))
    for fleet, line in zip(fleets, lines, strict=True):
        assert list(line) == ["shots"]
        assert under_fire(fleet, " ".join(line["shots"])).outcome.winner == 0


def test_it_runs_on_several_cores_with_no_database_and_plays_the_same_games(file):
    fleets = f"{FLEET}\nfleet random\n{OTHER_FLEET}\n"
    done = subprocess.run(
        [
            sys.executable,
            "manage.py",
            "arena",
            "flotylla",
            "--fleets",
            "-",
            "--json",
            "--jobs",
            "2",
        ],
        cwd=Path(__file__).parents[3],
        env={"PATH": os.environ["PATH"]},
        input=fleets,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout == arena("flotylla --json --fleets", file(fleets))


@pytest.mark.parametrize(
    "content",
    [
        f"\ufeff{FLEET}\r\n\r\n  \r\n{OTHER_FLEET}\r\n\r\n",
        f"{FLEET.lower()}\r{OTHER_FLEET.removeprefix('fleet')}",
        f"{FLEET}\r\n{OTHER_FLEET}\r\n".encode("utf-16"),
    ],
)
def test_a_file_is_read_however_an_editor_saved_it(file, content):
    plain = games("flotylla --level EASY --fleets", file(f"{FLEET}\n{OTHER_FLEET}\n"))
    assert games("flotylla --level EASY --fleets", file(content)) == plain


def test_every_bad_line_is_named(file):
    lines = [
        FLEET,
        "",
        "B7",
        FLEET.replace("C1-C4", "A2-D2"),
        FLEET.replace("C1-C4", "B1-B4"),
        FLEET[:-6],
    ]
    with pytest.raises(CommandError) as refusal:
        arena("flotylla --no-touching --fleets", file("\n".join(lines).encode() + b"\n\xff"))
    problems = dict(re.findall(r"line (\d+): (.*)", str(refusal.value)))
    assert list(problems) == ["3", "4", "5", "6", "7"]
    assert "overlaps" in problems["4"]
    assert "touches" in problems["5"]
    assert "five ships" in problems["6"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("flotylla --fleets no-such-file", "Cannot read no-such-file: No such file"),
        ("flotylla --fleets .", "Is a directory"),
        (f"flotylla --fleets {os.devnull}", "holds no fleet"),
        ("flotylla --fleets x --games 5", "leave out --games"),
        ("flotylla --level EASY --informed", "--informed needs"),
        ("flotylla --level BEST", "invalid choice"),
        ("flotylla --games 0", "from 1 up"),
        ("kod --seats 5", "invalid choice"),
        ("kod --move-limit 5", "from 20 to 2000"),
        (f"kod --deck {os.devnull}", "A deck needs 4 to 64 cards"),
    ],
)
def test_bad_options_are_refused_with_the_reason(line, reason):
    with pytest.raises(CommandError, match=reason):
        arena(line)


def test_the_summary_gives_the_mean_and_its_interval_under_a_progress_bar(capsys):
    line = "flotylla --level easy --games 20 --seed 3"
    shots = [len(game["shots"]) for game in games(line)]
    assert f"{fmean(shots):.2f} ± {1.96 * stdev(shots) / 20**0.5:.2f}" in arena(line)
    assert "/20" in capsys.readouterr().err


def test_another_seed_gives_other_games():
    line = "flotylla --level EASY --games 1 --seed"
    assert games(line, 1) == games(line, 1) != games(line, 2)


@pytest.mark.parametrize("shooter", ["COUNTING", "COUNTING --informed", "HARD --informed"])
def test_the_yardsticks_for_placing_sink_fleets_well(shooter):
    played = games(f"flotylla --placing HARD --games 4 --level {shooter}")
    assert fmean(len(game["shots"]) for game in played) < 60


def test_in_kod_the_bot_takes_each_seat_in_turn_and_the_games_replay():
    played = games("kod --level MEDIUM --against EASY --seats 3 --games 4 --must-claim --cold")
    assert [game["seat"] for game in played] == [0, 1, 2, 0]
    for game in played:
        start = Kod.redeal(KodRules(must_claim=True), first_seat=0, secrets=game["cards"])
        end = start.replay((number % 3, move) for number, move in enumerate(game["moves"]))
        assert end.outcome.winner == game["winner"]


def test_the_summary_of_kod_counts_the_games_that_were_played():
    line = "kod --level MEDIUM --against EASY --games 20"
    won = sum(game["winner"] == game["seat"] for game in games(line))
    assert re.search(rf"Won: +{won} \({won / 20:.1%}, from ", arena(line))


def test_a_deck_comes_from_a_file_and_a_bad_card_is_named(file):
    [game] = games("kod --level EASY --games 1 --move-limit 20 --deck", file(str(SCATTERED_DECK)))
    assert set(game["cards"]) <= set(map(str, SCATTERED_DECK.cards))
    with pytest.raises(CommandError, match="line 2: A pattern needs five"):
        arena("kod --deck", file("##### RED\n#### BLUE\n"))
