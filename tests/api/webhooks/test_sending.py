"""Deliveries to receivers that fail, stall or vanish."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from django.db import connection
from standardwebhooks import Webhook, WebhookVerificationError

from api.webhooks import models, posting, sending, signing
from api.webhooks.tasks import clear_away, send_deliveries, sweep_deliveries
from players.models import Player
from tests.players.calls import Browser, do, refusal
from tests.support.background import run_tasks, take_tasks
from tests.support.client import PASSWORD, eventually
from tests.support.database import at_once


@pytest.fixture
def owed(site, clock, receiver):
    """A receiver with one delivery, whose task has been sent but not run."""
    receiver.register(site.guest())
    do(receiver.owner, "testWebhook", webhookId=receiver.id)
    return receiver


def sweep_after(clock, seconds):
    clock.advance(seconds)
    sweep_deliveries()
    run_tasks()


def test_the_signature_fits_that_secret_and_that_body_only(owed):
    run_tasks()
    ((body, headers),) = owed.requests
    assert Webhook(owed.secret).verify(body, headers)["type"] == "webhook.test"
    for secret, sent in [(signing.new_secret(), body), (owed.secret, body + b" ")]:
        with pytest.raises(WebhookVerificationError):
            Webhook(secret).verify(sent, headers)
    assert owed.log() == [("DELIVERED", 1, "204")]


def test_a_failing_delivery_is_tried_at_growing_intervals_and_then_given_up(owed, clock):
    owed.answer = lambda request: request.reply(500)
    run_tasks()
    for attempts, wait in enumerate([5, 30, 120, 600, 3600, 14_400, 43_200], 1):
        sweep_after(clock, wait - 1)
        assert owed.log() == [("PENDING", attempts, "500")]
        sweep_after(clock, 1)
    sweep_after(clock, 86_400)
    assert owed.log() == [("FAILED", 8, "500")]
    assert len({headers["webhook-id"] for _body, headers in owed.requests}) == 1
    assert len(owed.events()) == 8


def test_a_lost_task_is_made_up_for(owed, clock):
    assert [task.queue for task in take_tasks()] == ["outbound"]
    sweep_after(clock, 2)
    assert len(owed.requests) == 1


def test_a_task_that_comes_several_times_sends_once(owed):
    at_once(*[take_tasks()[0].run] * 4)
    assert len(owed.requests) == 1


def test_what_a_dead_worker_held_is_sent_by_another(owed, clock, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(posting, "post_all", Mock(side_effect=SystemExit))
        with pytest.raises(SystemExit):
            run_tasks()
    sweep_after(clock, 10)
    assert owed.requests == []
    sweep_after(clock, 6)
    assert owed.log() == [("DELIVERED", 1, "204")]


def test_a_backlog_is_sent_with_no_sweep(owed, monkeypatch):
    monkeypatch.setattr(sending, "AT_ONCE", 2)
    for _ in range(4):
        do(owed.owner, "testWebhook", webhookId=owed.id)
    take_tasks()[0].run()
    assert owed.log() == [("DELIVERED", 1, "204")] * 5


def test_a_redirect_is_not_followed_and_a_proxy_is_not_used(owed, new_receiver, monkeypatch):
    elsewhere = new_receiver()
    for name in ["http_proxy", "HTTP_PROXY", "all_proxy"]:
        monkeypatch.setenv(name, elsewhere.url)
    for name in ["no_proxy", "NO_PROXY"]:
        monkeypatch.delenv(name, raising=False)
    owed.answer = lambda request: request.reply(307, Location=elsewhere.url)
    run_tasks()
    assert (owed.log(), elsewhere.requests) == ([("PENDING", 1, "307")], [])


@pytest.mark.parametrize(
    ("named", "result"), [("localhost", "204"), ("a.example", "CONNECTION_FAILED")]
)
def test_https_needs_a_certificate_for_the_name(site, new_receiver, certify, named, result):
    receiver = new_receiver(tls=certify(named)).register(site.guest())
    do(receiver.owner, "testWebhook", webhookId=receiver.id)
    run_tasks()
    assert receiver.log()[0][2] == result


def drip(request, start):
    request.wfile.write(start)
    while True:
        request.wfile.write(b"x")
        time.sleep(0.02)


def test_an_answer_that_drips_for_ever_is_cut_off(owed, monkeypatch):
    monkeypatch.setattr(posting, "TIMEOUT_SECONDS", 0.3)
    owed.answer = lambda request: drip(request, b"HTTP/1.1 200 OK\r\nX-Slow: ")
    run_tasks()
    assert owed.log() == [("PENDING", 1, "TIMEOUT")]


def test_an_endless_body_is_not_read(owed):
    owed.answer = lambda request: drip(request, b"HTTP/1.1 200 OK\r\n\r\n")
    run_tasks()
    assert owed.log() == [("DELIVERED", 1, "200")]


def test_a_receiver_that_hangs_up_is_tried_again(owed, clock):
    owed.answer = lambda request: None
    run_tasks()
    assert owed.log() == [("PENDING", 1, "CONNECTION_FAILED")]
    owed.answer = lambda request: request.reply(200)
    sweep_after(clock, 5)
    assert owed.log() == [("DELIVERED", 2, "200")]


def test_410_switches_the_webhook_off(owed):
    owed.answer = lambda request: request.reply(410)
    run_tasks()
    owed.owner.create("KOD", bots=["EASY"], firstSeat=0)
    assert owed.log() == [("FAILED", 1, "410")]
    assert refusal(owed.owner, "testWebhook", webhookId=owed.id) == ("WRONG_STATE", None)


@pytest.mark.parametrize("hosts", ["one", "many that have failed before"])
def test_stalled_receivers_leave_threads_for_others(site, new_receiver, hosts):
    def work(id):
        send_deliveries(id)
        connection.close()

    def stall(request):
        release.wait(30)
        request.reply(200)

    release, one, ids = threading.Event(), new_receiver(), []
    for _ in range(6):
        stalled = (one if hosts == "one" else new_receiver()).register(site.guest())
        stalled.answer = stall
        ids.append(stalled.id)
        do(stalled.owner, "testWebhook", webhookId=stalled.id)
    models.Webhook.objects.update(is_ailing=hosts != "one")
    healthy = new_receiver().register(site.guest())
    do(healthy.owner, "testWebhook", webhookId=healthy.id)
    with ThreadPoolExecutor(5) as worker:
        jobs = [worker.submit(work, id) for id in [*ids, healthy.id]]
        eventually(lambda: healthy.requests)
        assert [job.done() for job in jobs[:6]].count(False) == 4
        release.set()
    assert set(models.Delivery.objects.values_list("status", "attempts")) == {("DELIVERED", 1)}


def test_the_log_is_cleared_after_a_week(owed, clock):
    run_tasks()
    clock.advance(6 * 86_400), clear_away()
    assert len(owed.log()) == 1
    clock.advance(2 * 86_400), clear_away()
    assert owed.log() == []


def test_the_admin_shows_the_log_and_no_secret_and_can_switch_a_webhook_off(site, owed):
    run_tasks()
    Player.objects.create_superuser("admin", PASSWORD)
    admin, delivery = Browser(site).sign_in("admin"), models.Delivery.objects.get()
    log, hook = "/admin/webhooks/delivery/", f"/admin/webhooks/webhook/{owed.id}/change/"
    for query in [f"webhook={owed.id}", "status__exact=DELIVERED", f"q={delivery.pk}"]:
        assert f"{delivery.pk}/change/" in admin.get(f"{log}?{query}").text
    urls = [log, f"{log}{delivery.pk}/change/", "/admin/webhooks/webhook/", hook]
    pages = "".join(admin.get(url).raise_for_status().text for url in urls)
    assert not any(secret in pages for secret in ("whsec_", "/push"))
    admin.submit(hook)
    assert owed.owner.query("{ myWebhooks { isActive } }")["myWebhooks"] == [{"isActive": False}]
