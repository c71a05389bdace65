"""The events that a webhook gets only by asking for them, and skipping watched turns."""

from api.webhooks.models import Event as WebhookEvent
from notifications.tasks import sweep_reminders
from players.services.clearing import clear_idle_guests
from tests.games.lobby.calls import answer, challenge
from tests.notifications.calls import befriend, choose, watch
from tests.players.calls import do
from tests.support.apps import App
from tests.support.background import run_tasks
from tests.support.client import PASSWORD, eventually
from tests.tournaments.event import Event

ALL = [event.name for event in WebhookEvent]
DAY = 24 * 3600


def types(receiver):
    run_tasks()
    return [event["type"] for event in receiver.events()]


def test_a_webhook_that_names_no_events_gets_what_it_always_got(site, new_receiver, clock):
    ala, ola = site.account("Ala"), site.account("Ola")
    old, new = new_receiver().register(ala), new_receiver().register(ala, events=ALL)
    choose(ala, "DRAW_OFFERED", inbox=False, push=False)
    befriend(ola, "request", ala)
    sent = challenge(ala, ola, firstSeat=1)["challenge"]["id"]
    id = answer(ola, "accept", sent)["challenge"]["matchId"]
    watch(ala, id)
    ola.first_move(id), ola.act("offerDraw", id)
    clock.advance(2.6 * DAY), sweep_reminders()
    ola.act("resign", id), ola.act("offerRematch", id)

    assert types(old) == ["match.your_turn", "match.finished"]
    assert [set(event["data"]) for event in old.events()] == [{"player", "match"}] * 2
    assert types(new) == [
        *("friend.requested", "match.started", "challenge.answered", "match.your_turn"),
        *("match.draw_offered", "match.time_low", "match.finished", "match.rematch_offered"),
    ]
    said = {event["type"]: event["data"] for event in new.events()}
    assert said["challenge.answered"]["challenge"]["matchId"] == id
    assert said["match.draw_offered"]["by"] == said["friend.requested"]["by"]
    assert ala.query("{ myWebhooks { events } }")["myWebhooks"][0]["events"] == [
        *("YOUR_TURN", "CHALLENGE", "MATCH_FINISHED"),
        *("TOURNAMENT_GAME_READY", "TOURNAMENT_FINISHED"),
    ]


def test_a_watched_turn_is_skipped_until_its_player_goes(site, receiver, monkeypatch):
    monkeypatch.setattr("api.streams.presence.GRACE_SECONDS", 0.05)
    id, ala, ola = site.match("KOD", firstSeat=0)
    options = {"url": receiver.url, "events": ["YOUR_TURN"], "skipWatchedTurns": True}
    made = ola.request("POST", "/api/v1/me/webhooks", json=options).json()
    receiver.secret = made["secret"]
    assert made["webhook"]["skipWatchedTurns"]
    ala.first_move(id)
    stream = watch(ola, id)
    for player in (ola, ala, ola, ala):
        player.first_move(id)
    assert len(types(receiver)) == 1
    stream.stop()
    eventually(lambda: len(types(receiver)) == 2)
    assert [event["data"]["match"]["moveCount"] for event in receiver.events()] == [1, 5]


def test_a_tournament_game_is_told_with_its_points(site, receiver):
    ala = site.account("Ala")
    receiver.register(ala, events=["TOURNAMENT_GAME_FINISHED"])
    event = Event.create(ala, cycles=1)
    event.people = {"Ala": ala, "Ola": site.guest("Ola")}
    code = event.read("inviteCode")["inviteCode"]
    for player in event.people.values():
        event.do("joinTournament", by=player, inviteCode=code)
    event.do("startTournament")
    event.resign("Ola")
    event.score("Ala 5-17 Ola", reason="Swapped")
    assert types(receiver) == ["tournament.game_finished"] * 2
    seats = [seat for told in receiver.events() for seat in told["data"]["pairing"]["seats"]]
    assert [seat["points"] for seat in seats if seat["entrant"]["playerId"] == ala.id] == [17, 5]


def test_an_app_hears_of_its_own_players_deletion_without_their_name(site, new_receiver, clock):
    app, other = App(site), App(site)
    asking, silent, foreign = (
        new_receiver().register(each.owner, clientId=each.client_id, events=events)
        for each, events in ((app, ["PLAYER_DELETED"]), (app, None), (other, ALL))
    )
    leaver, merged, idle, heir = (
        app.player("Zenobia"),
        app.guest(),
        app.guest(),
        site.account("Ala"),
    )
    do(leaver, "deleteAccount")
    do(heir, "mergeGuest", guestToken=merged.token)
    run_tasks()
    do(heir, "deleteAccount", password=PASSWORD)
    clock.advance(31 * DAY), clear_idle_guests()
    assert types(asking) == ["player.deleted"] * 3
    assert [(e["data"]["player"]["id"], e["data"]["mergedIntoId"]) for e in asking.events()] == [
        (leaver.id, None),
        (merged.id, heir.id),
        (idle.id, None),
    ]
    assert "Zenobia" not in asking.text()
    assert types(silent) == types(foreign) == []
