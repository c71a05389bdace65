"""What reaches a phone and a browser, and when nothing does."""

import json
import time

from cryptography.hazmat.primitives.asymmetric import ec

from foundation import presence
from foundation.refusals import read_id
from notifications.push import outbox
from tests.api.rest.calls import get, post
from tests.push.calls import challenge, devices, send_tests, sweep
from tests.support.apps import App
from tests.support.background import run_tasks, take_tasks
from tests.support.client import eventually
from tests.support.push import P256, decode, decrypt
from tests.support.stack import CHEAP_HASHING


def test_the_stand_in_browser_reads_the_example_of_rfc_8291():
    key = int.from_bytes(decode("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    body = decode(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAm"
        "S6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_"
        "Qulcy4a-fN"
    )
    read = decrypt(body, ec.derive_private_key(key, P256), decode("BTBZMqHH6r4Tts7J_aSIgg"))
    assert read == b"When I grow up, I want to be a watermelon"


def started(site, second, **terms):
    """A match in which `second` waits for the first move: its id, and the first player."""
    first = site.guest("Marek")
    id = first.create("KOD", firstSeat=0, **terms)["match"]["id"]
    second.join(id)
    run_tasks()
    return id, first


def test_each_device_hears_of_a_turn_in_its_own_language(site, app, firebase, web_push):
    ola = app.player("Ola")
    id, marek = started(site, ola)
    challenge(ola)
    browser = web_push.browser_of(ola)
    ola.headers["Accept-Language"] = "pl"
    phone = firebase.phone_of(ola)

    marek.first_move(id)
    run_tasks()

    newest = get(ola, "/me/notifications")["nodes"][0]
    facts = {"kind": "YOUR_TURN", "notificationId": newest["id"], "matchId": id}
    facts["link"] = f"/matches/{id}/"
    (push,), (message,) = browser.pushes, firebase.messages[phone]
    assert push.items() >= {**facts, "title": "Your turn", "unreadCount": 2}.items()
    assert "Marek" in push["text"]
    assert message["notification"] == {"title": newest["title"], "body": newest["text"]}
    assert newest["title"] != "Your turn"
    assert message["data"] == {**facts, "unreadCount": "2"}
    assert message["android"]["notification"]["notification_count"] == 2
    assert message["apns"]["payload"]["aps"]["badge"] == 2
    assert int(message["apns"]["headers"]["apns-expiration"]) > time.time() + 86_400
    assert all(device["lastSentAt"] for device in devices(ola))


def test_a_push_replaces_the_earlier_one_of_its_match_and_no_other(site, app, firebase, web_push):
    ola = app.player()
    (id, marek), (other_id, jan) = started(site, ola), started(site, ola)
    browser, phone = web_push.browser_of(ola), firebase.phone_of(ola)

    marek.first_move(id), run_tasks()
    marek.act("resign", id), run_tasks()
    jan.first_move(other_id), run_tasks()

    assert browser.titles == ["Your turn", "You won", "Your turn"]
    turn, result, other = tags = [push["tag"] for push in browser.pushes]
    assert turn == result != other
    assert [headers["Topic"] for headers in browser.headers] == tags
    for message, tag in zip(firebase.messages[phone], tags, strict=True):
        android, apple = message["android"], message["apns"]["headers"]
        assert android["collapse_key"] == android["notification"]["tag"] == tag
        assert apple["apns-collapse-id"] == tag


def test_what_is_replaced_or_read_before_a_worker_comes_is_not_sent(site, web_push):
    ola = site.guest()
    id, marek = started(site, ola)
    browser = web_push.browser_of(ola)
    challenge(ola)
    ola.call("markNotificationsRead", "unreadCount")
    marek.first_move(id)
    marek.act("resign", id)

    run_tasks()

    assert browser.titles == ["You won"]


def test_nothing_is_sent_to_a_player_who_is_watching_by_then(site, web_push):
    ola = site.guest()
    id, marek = started(site, ola)
    browser = web_push.browser_of(ola)
    marek.first_move(id)
    next(ola.follow(id))
    eventually(lambda: presence.watching(read_id(id), [read_id(ola.id)]))
    run_tasks()

    marek.act("resign", id)
    run_tasks()

    assert browser.pushes == []


def test_a_kind_that_is_switched_off_is_not_pushed(site, web_push):
    ola = site.guest()
    browser = web_push.browser_of(ola)
    types = "kind: NotificationKind!, push: Boolean"
    ola.call("changeNotificationSetting", "__typename", types, kind="CHALLENGE", push=False)

    challenge(ola)
    send_tests(ola)

    assert [push["kind"] for push in browser.pushes] == ["TEST"]


def test_an_offer_waits_for_a_device_no_longer_than_it_stands(site, web_push, clock):
    ola = site.guest()
    id, marek = started(site, ola, clock={"initialSeconds": 300})
    browser = web_push.browser_of(ola)
    marek.act("resign", id), run_tasks()
    marek.act("offerRematch", id), run_tasks()

    result, offer = (int(headers["TTL"]) for headers in browser.headers)
    assert browser.pushes[1]["kind"] == "REMATCH_OFFERED"
    assert offer <= 600 < 86_400 < result


def test_the_sweep_finds_a_push_whose_task_was_lost_and_then_rests(site, web_push, clock):
    ola = site.guest()
    browser = web_push.browser_of(ola)
    assert not outbox.any_due(clock.now())
    challenge(ola)
    take_tasks()
    assert outbox.any_due(clock.now())

    sweep(), sweep()

    assert browser.titles == ["You have a challenge"]
    assert not outbox.any_due(clock.now())


def test_the_longest_names_fit_and_stay_text(site, app, firebase, web_push):
    ola, name = app.player(), '"<b>' + "𠀀" * 36
    browser, phone = web_push.browser_of(ola), firebase.phone_of(ola)

    post(site.guest(name), "/challenges", game="KOD", opponentId=ola.id)
    run_tasks()

    assert name in browser.pushes[0]["text"]
    assert json.dumps(name)[1:-1] in json.dumps(firebase.messages[phone][0]["notification"])


def test_real_workers_send_both(start_stack, firebase, web_push):
    environment = {"STOLIK_FCM_URL": firebase.url, "STOLIK_WEBHOOKS_ALLOW_PRIVATE": "on"}
    with start_stack(**CHEAP_HASHING, **environment) as stack:
        app = App(stack.serve())
        firebase.give_credentials(app)
        ola = app.player()
        browser, phone = web_push.browser_of(ola), firebase.phone_of(ola)

        challenge(ola)

        eventually(lambda: all(device["lastSentAt"] for device in devices(ola)))
        assert (len(browser.pushes), len(firebase.messages[phone])) == (1, 1)
        secrets = ["PRIVATE KEY", phone, browser.path, *firebase.access_tokens]
        assert [secret for secret in secrets if secret in stack.log.read_text()] == []
