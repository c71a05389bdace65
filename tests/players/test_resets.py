"""Resetting a forgotten password."""

from datetime import datetime, timedelta
from smtplib import SMTPServerDisconnected
from unittest.mock import Mock

import pytest
from django.contrib.auth.tokens import default_token_generator

from players.tasks import resend_reset_emails
from tests.players.calls import Browser, do, name_of, refusal, reset_code
from tests.support.background import run_tasks, take_tasks
from tests.support.client import PASSWORD

NEW = "another long and unusual one"
BAD_CODE = ("INVALID_INPUT", "code")


@pytest.fixture
def ala(site):
    return site.account("Ala", "Ala@example.com")


@pytest.fixture
def code(site, ala, mailoutbox):
    do(site.client(), "requestPasswordReset", email="ala@EXAMPLE.com")
    run_tasks()
    return reset_code(mailoutbox[0])


def test_a_code_sets_the_password_once_and_revokes_every_token(site, ala, code):
    assert refusal(ala, "resetPassword", code=code, password="1") == ("INVALID_INPUT", "password")
    do(site.client(), "resetPassword", code=code, password=NEW)
    assert name_of(ala) is None
    assert site.client().log_in("Ala", NEW)["error"] is None
    assert refusal(site.client(), "resetPassword", code=code, password=PASSWORD) == BAD_CODE


def test_a_code_opens_no_other_account(site, code):
    proof = code.partition("-")[2]
    for wrong in [f"{site.account('Ola').id.replace('-', '')}-{proof}", code[:-1], "", "\0-\0"]:
        assert refusal(site.client(), "resetPassword", code=wrong, password=NEW) == BAD_CODE


def test_a_code_lapses_after_an_hour(site, code, monkeypatch):
    later = datetime.now() + timedelta(minutes=61)  # noqa: DTZ005
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert refusal(site.client(), "resetPassword", code=code, password=NEW) == BAD_CODE


def test_an_unknown_address_gets_the_same_answer_by_the_same_work(
    site, ala, mailoutbox, count_queries
):
    def ask(email):
        with count_queries() as queries:
            return do(site.client(), "requestPasswordReset", email=email), queries

    assert ask("ala@example.com") == ask("nobody@example.com")
    run_tasks()
    assert [email.to for email in mailoutbox] == [["Ala@example.com"]]


def test_an_address_cannot_be_flooded(site, rate_limits):
    answers = [
        refusal(site.client(), "requestPasswordReset", email="a@b.example") for _ in range(6)
    ]
    assert answers == [*[None] * 5, ("RATE_LIMITED", "RESETS_PER_EMAIL")]


def test_the_email_outlasts_a_lost_task_and_a_failing_mail_server(
    site, ala, clock, mailoutbox, monkeypatch
):
    do(site.client(), "requestPasswordReset", email="ala@example.com")
    assert [task.queue for task in take_tasks()] == ["outbound"]
    clock.advance(15)
    with monkeypatch.context() as patch:
        patch.setattr("players.services.resets.send_mail", Mock(side_effect=SMTPServerDisconnected))
        resend_reset_emails(), run_tasks()
    for _ in range(2):
        clock.advance(61)
        resend_reset_emails(), run_tasks()
    assert len(mailoutbox) == 1


def test_the_pages_reset_a_password_in_polish_whatever_the_host_header(site, ala, mailoutbox):
    signed_in, browser = Browser(site).sign_in("Ala"), Browser(site)
    browser.headers.update({"Accept-Language": "pl", "Host": "elsewhere.example"})
    browser.submit("/accounts/forgot/", email="ala@example.com")
    run_tasks()
    assert "hasło" in mailoutbox[0].subject
    link = f"/accounts/reset/{reset_code(mailoutbox[0])}/"
    assert "Hasło zostało zmienione" in browser.submit(link, password=NEW).text
    assert browser.get(link).status_code == 400
    assert signed_in.get("/oauth/authorize/").headers["location"].startswith("/accounts/login/")
