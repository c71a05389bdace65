"""Exporting a match, and checking the export."""

import json
import os
import subprocess
import sys
from random import Random

import pytest
from django.core.management import CommandError, call_command

from games import records, services
from games.models import Deck
from games.records.export import export_match
from games.terms import TermsRequest
from players.models import Player
from stolik import EndReason
from stolik_flotylla.rules import Ending
from tests.support.client import FLEET

QUERY = "query($id: ID!) { matchRecord(matchId: $id) { text json } }"


def verified(id):
    """The record, once both of its forms have been verified and have read back the same."""
    record = export_match(viewer=None, match_id=id)
    for form in (records.as_text, records.as_json):
        assert records.verify(form(record).encode()) == record
    return record


def start(game, names=("Ala", "Ola"), **rules):
    terms = TermsRequest(game=game, house_rules={game: rules}).checked()
    players = [Player.objects.create(name=name) for name in names]
    return services.start_match(terms=terms, players=players, first_seat=1)


def play_at_random(match, rng, *, claims=0.0):
    while not match.is_over:
        seat = rng.choice(match.to_move)
        move = str(rng.choice(match.view(seat).legal_moves())) + "!" * (rng.random() < claims)
        match = services.play(player=match.players[seat], match_id=match.pk, move=move).match


def test_a_spectator_exports_a_finished_match_with_its_secrets(site):
    id, host, guest = site.match()
    host.play(id, FLEET), guest.play(id, "fleet random"), host.play(id, "J10")
    seats = guest.act("resign", id)["match"]["seats"]
    record = site.client().query(QUERY, id=id)["matchRecord"]
    for seat, exported in zip(seats, json.loads(record["json"])["seats"], strict=True):
        assert (exported["secret"], exported["commitment"]) == (seat["secret"], seat["commitment"])
        assert f"Secret: {seat['secret']}\nCommitment: {seat['commitment']}\n" in record["text"]
    assert records.verify(record["text"].encode()) == records.verify(record["json"].encode())


def test_not_even_its_players_export_a_running_match(site):
    id, host, _guest = site.match("KOD")
    answer = host.post(QUERY, id=id)
    assert answer["data"] == {"matchRecord": None}
    assert answer["errors"][0]["extensions"]["code"] == "WRONG_STATE"


def test_a_private_match_has_a_record_for_its_players_alone(site):
    id, host, _guest = site.match("KOD", isPrivate=True)
    assert site.guest().post(QUERY, id=id) == host.post(QUERY, id="nonsense")
    host.act("resign", id)
    assert site.guest().post(QUERY, id=id) == host.post(QUERY, id="nonsense")
    assert id in host.query(QUERY, id=id)["matchRecord"]["text"]


def test_a_match_that_never_started_has_no_record(site):
    host = site.guest()
    id = host.act("abortMatch", host.create()["match"]["id"])["match"]["id"]
    assert "never started" in host.post(QUERY, id=id)["errors"][0]["message"]


def test_flotylla_played_out_under_house_rules_verifies(db):
    match = start("FLOTYLLA", extra_shot_on_hit=True, sunk_report="SHIP")
    play_at_random(match, Random(1))
    record = verified(match.pk)
    assert (record.outcome.reason, record.moves[-1].answer) == (Ending.FLEET_SUNK, "SUNK")


@pytest.mark.parametrize("seed", range(3))
def test_kod_for_four_with_claims_a_resignation_and_its_own_deck_verifies(db, seed):
    cards = "##### RED\n##### BLUE\n#.#.#/#...# GREEN\n##/##/#. YELLOW"
    Deck.objects.create(name="true", cards=cards)
    match = start("KOD", "ABCD", deck="true", move_limit=20)
    match = services.resign(player=match.players[seed], match_id=match.pk)
    play_at_random(match, Random(seed), claims=0.1)
    assert verified(match.pk).house_rules["deck"] == {"name": "true", "cards": cards}


@pytest.mark.parametrize("reason", ["ABORTED", "AGREEMENT", "FORFEIT", "TIMEOUT"])
def test_an_ending_with_no_last_move_verifies(db, reason):
    match = start("KOD" if reason == "AGREEMENT" else "FLOTYLLA")
    if reason == "ABORTED":
        services.call_off(match_id=match.pk)
    elif reason == "AGREEMENT":
        for player in match.players:
            services.offer_draw(player=player, match_id=match.pk)
    else:
        seats = [0, 1] if reason == "FORFEIT" else [1]
        services.put_out(match_id=match.pk, seats=seats, reason=EndReason(reason))
    assert verified(match.pk).outcome.reason == reason


@pytest.mark.parametrize("name", ["42", "true", '"Ala"', "[Outcome]", "Points: 9", "Żółć \\n 🎲"])
def test_a_name_stays_text(db, name):
    match = start("KOD", [name, "Ola"])
    services.call_off(match_id=match.pk)
    assert verified(match.pk).seats[0].name == name


def test_the_command_needs_no_database(sample, tmp_path, pytestconfig):
    environment = {
        **os.environ,
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "DATABASE_URL": "",
        "PYTHONIOENCODING": "ascii",
        "STOLIK_DATA_DIR": str(tmp_path),
    }
    command = [sys.executable, pytestconfig.rootpath / "manage.py", "verify", "-"]
    done = subprocess.run(
        command, input=sample("flotylla.txt").encode(), env=environment, capture_output=True
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.startswith(rb"OK: FLOTYLLA, 6 moves, RESIGNATION, won by \u0141ucja.")
    assert not list(tmp_path.glob("*.sqlite3"))


def test_the_command_fails_with_the_cause_and_keeps_the_terminal_safe(sample, tmp_path):
    file = tmp_path / "match.txt"
    with pytest.raises(CommandError, match="cannot be read: No such file"):
        call_command("verify", str(file))
    file.write_text(sample("kod.txt").replace("[Clock]", "[\x1b[2J]"), encoding="utf-8")
    with pytest.raises(CommandError, match=r"line 9: The section \[\\x1b\[2J\] is unknown"):
        call_command("verify", str(file))
