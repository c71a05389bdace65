"""What becomes of matches, challenges and ratings when a player leaves or asks for their data."""

from games.lobby.models import Block, Challenge, Seek
from games.ratings.models import Rating
from players.models import Player
from players.services.leaving import erase
from players.signals import player_leaving
from tests.games.lobby.calls import block, challenge, seek
from tests.players.calls import Browser
from tests.support.client import FLEET, PASSWORD


def seat(host, *others, game="KOD", seats=None):
    id = host.create(game, seats=seats or 1 + len(others))["match"]["id"]
    for other in others:
        other.join(id)
    return id


def gathered(client):
    return client.query("{ myData }")["myData"]


def test_a_leaver_resigns_frees_their_seats_and_leaves_the_leaderboard(site):
    ala, ola, ela = map(site.account, ("Ala", "Ola", "Ela"))
    ids = [seat(ala, ola), seat(ala, seats=2), seat(ola, ala, seats=3), seat(ala, ola, ela)]
    for _turn in range(3):
        (ala, ola, ela)[ala.match(ids[3])["toMove"][0]].first_move(ids[3])
    erase(player=Player.objects.get(pk=ala.id))
    player_leaving.send(Player, player=Player.objects.get(pk=ala.id))  # it may come twice
    duel, created, joined, table = map(ola.match, ids)
    assert duel["outcome"] == {"reason": "RESIGNATION", "winner": 1}
    assert created["status"] == "ABORTED"
    assert (joined["status"], joined["seats"][1]["player"]) == ("OPEN", None)
    assert (table["status"], table["seats"][0]["out"]) == ("ACTIVE", True)
    ela.act("resign", ids[3])
    assert set(Rating.objects.values_list("player__name", flat=True)) == {"Ola", "Ela"}


def test_a_leavers_challenges_seeks_and_blocks_end(site):
    ala, ola, ela = map(site.account, ("Ala", "Ola", "Ela"))
    challenge(ala, ola), challenge(ola, ala), seek(ala), block(ala, ela), block(ela, ala)
    erase(player=Player.objects.get(pk=ala.id))
    assert sorted(Challenge.objects.values_list("status", flat=True)) == ["CANCELLED", "DECLINED"]
    assert Seek.objects.get().status == "CANCELLED"
    assert not Block.objects.exists()


def test_nobody_waits_for_a_player_whom_staff_have_switched_off(site):
    ala, ola = map(site.account, ("Ala", "Ola"))
    played = seat(ala, ola, game="FLOTYLLA")
    ala.first_move(played), ola.first_move(played)
    ids = [seat(ala, seats=2), seat(ola, ala, seats=3), seat(ala, ola), played]
    challenge(ala, ola), seek(ala)
    Player.objects.create_superuser("admin", PASSWORD)
    Browser(site).sign_in("admin").submit(f"/admin/players/player/{ala.id}/change/", name="Ala")
    assert [ola.match(id)["status"] for id in ids] == ["ABORTED", "OPEN", "ABORTED", "ACTIVE"]
    assert ola.match(ids[1])["seats"][1]["player"] is None
    assert Challenge.objects.get().status == Seek.objects.get().status == "CANCELLED"


def test_an_open_match_of_a_player_who_cannot_sign_in_takes_nobody(site):
    ala, ola = site.guest(), site.guest()
    id = seat(ala, seats=2)
    Player.objects.filter(pk=ala.id).update(is_active=False)
    assert ola.join(id)["error"]["code"] == "WRONG_STATE"


def test_a_players_data_holds_an_opponents_fleet_only_once_the_match_is_over(site):
    id, host, guest = site.match()
    host.play(id, FLEET)
    assert gathered(host)["matches"][0]["moves"] == [{"seat": 0, "notation": FLEET}]
    assert "A1-A5" not in str(gathered(guest))
    host.act("resign", id)
    assert gathered(guest)["matches"][0]["seats"][0]["secret"].endswith(FLEET)


def test_a_players_data_holds_their_ratings_and_lobby_but_not_who_blocked_them(site):
    ala, ola, ela = map(site.account, ("Ala", "Ola", "Ela"))
    id = seat(ala, ola, game="FLOTYLLA")
    ala.first_move(id), ola.first_move(id), ola.act("resign", id)
    challenge(ala, ola), seek(ala), block(ela, ala), block(ala, ola)
    data = gathered(ala)
    assert [(each["game"], each["rating"]) for each in data["ratings"]] == [("FLOTYLLA", 1617)]
    assert (data["challenges"][0]["opponent"], data["seeks"][0]["status"]) == ("Ola", "PENDING")
    assert data["blockedPlayers"] == [{"id": ola.id, "name": "Ola"}]
    assert ela.id not in str(data)
