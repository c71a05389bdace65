"""Which events a webhook hears of, and whose."""

import pytest
from django.db import transaction

from api.webhooks.models import Delivery
from api.webhooks.tasks import clear_away
from games import services
from players.models import Player
from tests.players.calls import Browser, do, guest_through, refusal, register_app
from tests.players.oauth_client import OAuthApp
from tests.support.background import run_tasks, take_tasks
from tests.support.client import FLEET, PASSWORD, eventually

TURN, FINISHED = "match.your_turn", "match.finished"


def take_a_turn(player):
    """Start a match in which it is the player's turn."""
    assert player.create("KOD", bots=["EASY"], firstSeat=0)["error"] is None
    run_tasks()


def test_a_player_hears_of_their_turns_and_their_result_and_of_no_secret(site, receiver):
    ala, ola = site.guest("Ala"), site.guest("Ola")
    receiver.register(ala)
    match = ala.create(firstSeat=0, isPrivate=True)["match"]
    id = ola.join(code=match["inviteCode"])["match"]["id"]
    ala.play(id, FLEET), ola.play(id, FLEET), ala.play(id, "J10"), ola.play(id, "J10")
    seats = ola.act("resign", id)["match"]["seats"]
    run_tasks()
    assert receiver.heard() == [*[(TURN, ala.id)] * 3, (FINISHED, ala.id)]
    last = receiver.events()[-1]["data"]["match"]
    assert (last["id"], last["outcome"]) == (id, {"reason": "RESIGNATION", "winner": 0})
    assert [seat["player"]["name"] for seat in last["seats"]] == ["Ala", "Ola"]
    secrets = ["A1-A5", match["inviteCode"], ala.token, *(seat["secret"][:32] for seat in seats)]
    assert not any(secret in receiver.text() for secret in secrets)


def test_a_webhook_hears_only_of_the_events_that_it_asked_for(site, receiver):
    receiver.register(ala := site.account("Ala"), events=["CHALLENGE"])
    take_a_turn(ala)
    sent = site.account("Ola").query(
        """mutation($id: ID!) {
            createChallenge(input: {opponentId: $id, game: KOD}) { challenge { id } }
        }""",
        id=ala.id,
    )
    run_tasks()
    assert receiver.heard() == [("challenge.received", ala.id)]
    challenge = receiver.events()[0]["data"]["challenge"]
    assert challenge["id"] == sent["createChallenge"]["challenge"]["id"]
    assert challenge["challenger"]["name"] == "Ola"


def test_an_entrant_hears_of_their_game_and_of_the_winner(site, receiver):
    ala, ola = site.account("Ala"), site.account("Ola")
    receiver.register(ala, events=["TOURNAMENT_GAME_READY", "TOURNAMENT_FINISHED"])
    create = 'createTournament(input: {name: "Liga", game: KOD, cycles: 1}) { tournament { id } }'
    id = ola.query(f"mutation {{ {create} }}")["createTournament"]["tournament"]["id"]
    for player, step in [
        (ala, "joinTournament"),
        (ola, "joinTournament"),
        (ola, "startTournament"),
    ]:
        assert player.call(step, "", "tournamentId: ID!", tournamentId=id)["error"] is None
    run_tasks()
    ola.act("resign", receiver.events()[0]["data"]["match"]["id"])
    run_tasks()
    assert receiver.heard() == [("tournament.game_ready", ala.id), ("tournament.finished", ala.id)]
    assert receiver.events()[1]["data"]["tournament"]["winner"]["name"] == "Ala"


def test_an_app_hears_of_those_who_signed_in_through_it_and_of_nobody_else(site, receiver):
    maker, ala, organiser = (site.account(name) for name in ("Maker", "Ala", "Organiser"))
    app, other_app = register_app(maker), register_app(maker)
    early = guest_through(site, app)
    receiver.register(maker, clientId=app["clientId"])
    late, stranger = guest_through(site, app), guest_through(site, other_app)
    late.sign_up("Late")
    OAuthApp(site, app, "read").sign_in(Browser(site).sign_in("Ala"))
    OAuthApp(site, app, "organise").sign_in(Browser(site).sign_in("Organiser"))
    Player.objects.filter(pk__in=[stranger.id, maker.id, organiser.id]).update(has_webhooks=True)
    for player in (early, late, ala, stranger, maker, organiser, site.guest()):
        take_a_turn(player)
    assert receiver.heard() == [(TURN, player.id) for player in (early, late, ala)]


def test_revoking_an_app_stops_even_what_it_was_still_owed(site, receiver):
    maker, ala = site.account("Maker"), site.account("Ala")
    id = register_app(maker)["clientId"]
    receiver.register(maker, clientId=id)
    do(site.client(), "logIn", name="Ala", password=PASSWORD, clientId=id)
    ala.create("KOD", bots=["EASY"], firstSeat=0)
    assert receiver.log() == [("PENDING", 0, None)]
    do(ala, "revokeApp", clientId=id)
    take_a_turn(ala)
    assert (receiver.requests, receiver.log()) == ([], [])


def test_a_move_asks_nothing_about_webhooks_unless_one_covers_its_player(
    site, receiver, count_queries
):
    def asks(player):
        with count_queries() as queries:
            player.create("KOD", bots=["EASY"], firstSeat=0)
        return any("webhooks_" in query for query in queries)

    maker = site.account("Maker")
    app = register_app(maker)
    guest = guest_through(site, app)
    assert not asks(guest)
    for owner, options in [(guest, {}), (maker, {"clientId": app["clientId"]})]:
        receiver.register(owner, **options)
        assert (asks(guest), asks(maker)) == (True, False)
        do(owner, "deleteWebhook", webhookId=receiver.id)
        assert not asks(guest)
    receiver.register(maker, clientId=app["clientId"])
    do(maker, "deleteApp", clientId=app["clientId"])
    clear_away()
    assert not asks(guest)


def test_a_change_that_is_rolled_back_tells_nobody(site, receiver):
    id, ala, _ = site.match()
    receiver.register(ala)

    @transaction.atomic
    def resign_and_fail():
        services.resign(player=Player.objects.get(pk=ala.id), match_id=id)
        assert Delivery.objects.count() == 1
        raise OSError("the commit never comes")

    with pytest.raises(OSError, match="never comes"):
        resign_and_fail()
    assert (receiver.log(), take_tasks()) == ([], [])


def test_a_deleted_players_name_leaves_what_is_still_owed_to_others(site, receiver):
    id, ala, ola = site.match()
    do(ola, "changeName", name="Leaver")
    receiver.register(ala)
    ola.act("resign", id)
    assert "Leaver" in Delivery.objects.get().payload
    do(ola, "deleteAccount")
    owed = Delivery.objects.get(status="PENDING").payload
    assert ("Leaver" in owed, "Deleted player" in owed) == (False, True)


def test_a_webhook_is_its_owners_alone(site, receiver):
    maker, other = site.account("Maker"), site.account("Other")
    client_id = register_app(maker)["clientId"]
    id = receiver.register(maker).id
    assert refusal(other, "createWebhook", url=receiver.url, clientId=client_id)[0] == "NOT_FOUND"
    for mutation in ["testWebhook", "deleteWebhook"]:
        assert refusal(other, mutation, webhookId=id) == ("NOT_FOUND", "webhookId")
    log = other.post(
        "query($id: ID!) { webhookDeliveries(webhookId: $id) { nodes { id } } }", id=id
    )
    assert log["errors"][0]["extensions"]["code"] == "NOT_FOUND"
    assert other.query("{ myWebhooks { id } }") == {"myWebhooks": []}
    assert maker.query("{ myWebhooks { id } }") == {"myWebhooks": [{"id": id}]}


def test_webhooks_have_a_quota(site, receiver, rate_limits):
    guest = site.guest()
    answers = [refusal(guest, "createWebhook", url=receiver.url) for _ in range(6)]
    assert answers == [*[None] * 5, ("RATE_LIMITED", "WEBHOOKS")]


def test_a_real_worker_delivers(stack, receiver):
    receiver.register(guest := stack.guest())
    guest.create("KOD", bots=["EASY"], firstSeat=1)
    assert eventually(receiver.heard) == [(TURN, guest.id)]
