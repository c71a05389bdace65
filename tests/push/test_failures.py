"""What each error of a push service leads to."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
from django.db import connection
from django.utils.http import http_date

from notifications.push import outbox, posting, sending, tasks
from notifications.push.models import Push
from tests.api.rest.calls import post
from tests.push.calls import (
    ask_for_tests,
    challenge,
    devices,
    errors,
    fcm_status,
    send_tests,
    sweep,
)
from tests.support.apps import App
from tests.support.background import run_tasks, take_tasks
from tests.support.client import eventually
from tests.support.push import Firebase, WebPushService, fcm_error, pem_of, rsa_key

BAD = "INVALID_ARGUMENT"


@pytest.mark.parametrize(
    "answer",
    [
        fcm_error(404, "NOT_FOUND", "UNREGISTERED"),
        fcm_error(400, BAD, BAD, field="message.token"),
        fcm_error(400, BAD, BAD, message="That is no valid registration token"),
    ],
)
def test_a_dead_token_is_dropped(app, firebase, answer):
    firebase.phone_of(ola := app.player())
    firebase.answer_next(answer)

    send_tests(ola)

    assert (devices(ola), fcm_status(app)["lastError"]) == ([], None)


def test_any_other_refusal_keeps_the_device_and_is_shown_to_the_apps_owner(app, firebase, clock):
    phone = firebase.phone_of(ola := app.player())
    for error, answer in [
        (f"400 {BAD}", fcm_error(400, BAD, BAD)),
        (f"400 {BAD}", fcm_error(400, BAD, field="message.android.ttl")),
        ("403 SENDER_ID_MISMATCH", fcm_error(403, "PERMISSION_DENIED", "SENDER_ID_MISMATCH")),
        ("403 PERMISSION_DENIED", fcm_error(403, "PERMISSION_DENIED")),
        ("401 THIRD_PARTY_AUTH_ERROR", fcm_error(401, "UNAUTHENTICATED", "THIRD_PARTY_AUTH_ERROR")),
        ("404 NOT_FOUND", fcm_error(404, "NOT_FOUND")),
        ("404", (404, b"<html>" * 10_000)),
        ("400", (400, {"error": {"status": "\0\n", "details": [1, {"fieldViolations": 2}]}})),
        ("307", (307, b"", {"Location": f"{firebase.url}/elsewhere"})),
    ]:
        firebase.answer_next(answer)
        send_tests(ola)
        assert (errors(ola), fcm_status(app)["lastError"]) == ([error], error)
    clock.advance(60)
    sweep()
    assert firebase.messages[phone] == []
    assert "/elsewhere" not in firebase.asked

    send_tests(ola)
    assert (errors(ola), len(firebase.messages[phone])) == ([None], 1)


def test_a_key_that_google_has_withdrawn_drops_no_device(app, firebase):
    phone = firebase.phone_of(ola := app.player())
    firebase.give_credentials(app, private_key=pem_of(rsa_key("withdrawn")))
    send_tests(ola)
    assert fcm_status(app)["lastError"] == "400 invalid_grant"

    assert firebase.give_credentials(app)["lastError"] is None
    send_tests(ola)
    assert len(firebase.messages[phone]) == 1


def test_one_access_token_serves_until_it_is_refused(app, firebase):
    ola = app.player()
    phones = [firebase.phone_of(ola) for _ in range(3)]
    send_tests(ola), send_tests(ola)
    assert firebase.asked.count("/token") == 1

    firebase.access_tokens.clear()
    send_tests(ola)

    assert [len(firebase.messages[phone]) for phone in phones] == [3, 3, 3]


def test_naming_another_apps_account_does_not_borrow_its_access_token(site, app, firebase):
    firebase.give_credentials(app, private_key_id="1")
    firebase.phone_of(ola := app.player())
    send_tests(ola)
    other = App(site)
    firebase.give_credentials(other, private_key_id="1", private_key=pem_of(rsa_key("withdrawn")))
    firebase.phone_of(jan := other.player())

    send_tests(jan)

    assert (errors(ola), errors(jan)) == ([None], ["400 invalid_grant"])


@pytest.mark.parametrize(
    ("answer", "error"),
    [((503, b""), "503"), ((200, {"access_token": "a\r\nb", "expires_in": 60}), "BAD_ANSWER")],
)
def test_a_token_endpoint_in_trouble_is_asked_again(app, firebase, clock, answer, error):
    phone = firebase.phone_of(ola := app.player())
    firebase.scripted["/token"] = [answer]
    send_tests(ola)
    assert errors(ola) == [error]

    clock.advance(15)
    sweep()

    assert len(firebase.messages[phone]) == 1


def test_a_browser_is_dropped_only_when_its_subscription_has_ended(site, web_push):
    ola = site.guest()
    for status in (400, 401, 403, 404, 410, 413):
        web_push.browser_of(ola).answer_next((status, b""))

    send_tests(ola)

    assert errors(ola) == ["400", "401", "403", "413"]


@pytest.mark.parametrize(
    ("status", "retry_after", "wait"),
    [(429, "300", 300), (503, "a date", 300), (429, None, 60), (500, "soon", 10)],
)
def test_a_service_that_asks_for_a_pause_gets_it(site, web_push, clock, status, retry_after, wait):
    browser = web_push.browser_of(ola := site.guest())
    if retry_after == "a date":
        retry_after = http_date(clock.now().timestamp() + wait)
    browser.answer_next((status, b"", {"Retry-After": retry_after} if retry_after else {}))
    send_tests(ola)

    clock.advance(wait - 2)
    browser.register(ola)
    challenge(ola)
    run_tasks()
    assert (len(web_push.asked), errors(ola)) == (1, [str(status)])

    clock.advance(wait * 0.2 + 3)
    sweep()
    assert (browser.titles, errors(ola)) == (["Push works", "You have a challenge"], [None])


def test_the_pauses_grow_until_the_push_is_too_old_to_send(app, firebase, clock):
    firebase.phone_of(ola := app.player())
    firebase.answer_next(*[fcm_error(503, "UNAVAILABLE", "UNAVAILABLE")] * 10)
    send_tests(ola)

    for _step in range(150):
        clock.advance(10)
        sweep()

    assert len(firebase.asked) - firebase.asked.count("/token") == 4
    assert (errors(ola), Push.objects.count()) == (["503 UNAVAILABLE"], 0)


def test_a_service_that_never_answers_times_out(site, web_push, monkeypatch):
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 0.1)
    web_push.browser_of(ola := site.guest())
    web_push.is_answering.clear()

    send_tests(ola)

    assert errors(ola) == ["TIMEOUT"]


def test_the_guard_is_asked_again_when_a_push_is_sent(app, firebase, web_push, settings):
    ola = app.player()
    web_push.browser_of(ola), firebase.phone_of(ola)
    settings.WEBHOOKS_ALLOW_PRIVATE = False

    send_tests(ola)

    assert (errors(ola), web_push.asked, firebase.asked) == (["PRIVATE_ADDRESS"] * 2, [], [])


def in_a_thread(work):
    try:
        work()
    finally:
        connection.close()


@contextmanager
def sending_to_a_dead(service, monkeypatch):
    """A worker's thread is sending, and the service answers only when the block ends."""
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 60)
    service.is_answering.clear()
    with ThreadPoolExecutor() as worker:
        sent = worker.submit(in_a_thread, sweep)
        try:
            eventually(lambda: service.asked)
            yield sent
        finally:
            service.is_answering.set()
        sent.result()


def test_a_dead_service_holds_one_thread_and_nobody_elses_push(site, app, firebase, monkeypatch):
    monkeypatch.setattr(outbox, "AT_ONCE", 7)
    monkeypatch.setattr(outbox, "AT_ONCE_IN_A_GROUP", 3)
    with WebPushService() as dead, Firebase() as dead_tokens:
        dead_tokens.is_answering.clear()
        dead_tokens.give_credentials(other := App(site))
        jan, ola = other.player(), app.player()
        browsers = [dead.browser_of(jan) for _ in range(8)]
        for _ in range(8):
            dead_tokens.phone_of(jan)
        phone = firebase.phone_of(ola)
        ask_for_tests(jan)

        with sending_to_a_dead(dead, monkeypatch):
            challenge(ola)
            run_tasks()  # they return, as they only tell the thread that is sending

            eventually(lambda: firebase.messages[phone])
            eventually(lambda: (len(dead.asked), len(dead_tokens.asked)) == (3, 1))
            dead_tokens.is_answering.set()

    assert [len(browser.pushes) for browser in browsers] == [1] * 8


def test_devices_that_keep_failing_leave_room_for_the_rest(site, web_push, monkeypatch, clock):
    for limit, count in (("AT_ONCE", 3), ("AT_ONCE_IN_A_GROUP", 1), ("AT_ONCE_FAILING", 2)):
        monkeypatch.setattr(outbox, limit, count)
    jan, ola = site.guest(), site.guest()
    with WebPushService() as one, WebPushService() as two, WebPushService() as three:
        for dead in (one, two, three):
            dead.browser_of(jan).answer_next((503, b""))
            send_tests(jan)
            clock.advance(2.5)
            dead.asked.clear(), dead.is_answering.clear()
        clock.advance(15)
        browser = web_push.browser_of(ola)
        ask_for_tests(ola)

        with sending_to_a_dead(one, monkeypatch):
            eventually(lambda: browser.pushes)
            two.is_answering.set(), three.is_answering.set()


def test_a_task_that_has_had_its_time_leaves_the_rest_to_another(site, web_push, monkeypatch):
    monkeypatch.setattr(sending, "TASK_SECONDS", 0.001)
    monkeypatch.setattr(outbox, "AT_ONCE", 1)
    ola = site.guest()
    browsers = [web_push.browser_of(ola) for _ in range(3)]
    ask_for_tests(ola), take_tasks()

    sweep()
    assert len(web_push.asked) < 3
    run_tasks()

    assert [len(browser.pushes) for browser in browsers] == [1, 1, 1]


@pytest.mark.locking
def test_workers_share_the_devices_and_take_over_from_one_that_died(site, web_push, clock):
    ola = site.guest()
    browsers = [web_push.browser_of(ola) for _ in range(6)]
    ask_for_tests(ola)
    claimed, start = [], threading.Barrier(3)

    def claim_and_die():
        start.wait()
        claimed.extend(outbox.claim(besides=[]))

    with ThreadPoolExecutor() as workers:
        list(workers.map(in_a_thread, [claim_and_die] * 3))
    sweep()
    assert (list(Counter(claimed).values()), web_push.asked) == ([1] * 6, [])

    clock.advance(60)
    sweep()
    assert [len(browser.pushes) for browser in browsers] == [1] * 6


def test_a_device_that_nobody_has_used_for_nine_months_is_cleared_away(site, web_push, clock):
    ola = site.guest()
    _unused, pushed_to, registered = (web_push.browser_of(ola) for _ in range(3))
    clock.advance(200 * 86_400)
    registered.register(ola)
    post(ola, f"/me/push-devices/{pushed_to.id}/test")
    run_tasks()
    clock.advance(100 * 86_400)

    tasks.clear_away()

    assert [device["id"] for device in devices(ola)] == [pushed_to.id, registered.id]
