"""Resetting a forgotten password."""

import socket
from datetime import datetime, timedelta
from email import message_from_bytes, policy
from smtplib import SMTPServerDisconnected
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.contrib.auth.tokens import default_token_generator

from players.tasks import resend_reset_emails
from tests.players.calls import Browser, do, name_of, refusal, reset_code
from tests.support.background import run_tasks, take_tasks
from tests.support.client import PASSWORD
from tests.support.database import at_once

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
    landing = browser.submit(link, password=NEW).headers["location"]
    assert "Hasło zostało zmienione" in browser.get(landing).text
    assert browser.get(link).status_code == 400
    assert signed_in.get("/oauth/authorize/").headers["location"].startswith("/accounts/login/")


def test_a_new_password_saved_twice_lands_on_the_success_page_each_time(site, code):
    browser, link = Browser(site), f"/accounts/reset/{code}/"
    form = browser.fill(link, password=NEW)
    answers = [
        *at_once(*[lambda: browser.post(link, data=form)] * 2),
        browser.post(link, data=form),
    ]
    assert {answer.headers.get("location") for answer in answers} == {"/accounts/password-changed/"}
    assert site.client().log_in("Ala", NEW)["error"] is None


def test_asking_for_a_link_twice_with_one_form_sends_one_email(site, ala, mailoutbox):
    browser = Browser(site)
    form = browser.fill("/accounts/forgot/", email="ala@example.com")
    for _ in range(2):
        assert (
            "on the way" in browser.post("/accounts/forgot/", data=form, follow_redirects=True).text
        )
    run_tasks()
    assert len(mailoutbox) == 1


class MailServer:
    """It turns the first message away for now, as greylisting does."""

    def __init__(self):
        self.offered = []

    async def handle_DATA(self, server, session, envelope):
        self.offered.append(envelope)
        return "250 OK" if len(self.offered) > 1 else "451 Try again later"


@pytest.fixture
def mail_server(settings):
    with socket.create_server(("127.0.0.1", 0)) as free:
        host, port = free.getsockname()
    controller = Controller(
        MailServer(),
        hostname=host,
        port=port,
        ready_timeout=30,
        auth_require_tls=False,
        authenticator=lambda *given: AuthResult(success=given[-1] == (b"stolik", b"secret")),
    )
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = host, port
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "stolik", "secret"
    controller.start()
    yield controller.handler
    controller.stop()


@pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")
def test_a_link_arrives_through_a_real_mail_server_that_is_busy_at_first(site, mail_server, clock):
    site.account("Łucja Żak", "lucja@example.com")
    browser = Browser(site)
    browser.headers["Accept-Language"] = "pl"
    browser.submit("/accounts/forgot/", email="lucja@example.com")
    for _ in range(3):
        resend_reset_emails(), run_tasks()
        clock.advance(61)

    _turned_away, taken = mail_server.offered
    email = message_from_bytes(taken.content, policy=policy.default)
    assert (taken.rcpt_tos, "hasło" in email["Subject"]) == (["lucja@example.com"], True)
    assert "Łucja Żak" in email.get_content()
    code = reset_code(SimpleNamespace(body=email.get_content()))
    assert browser.submit(f"/accounts/reset/{code}/", password=NEW).is_redirect
    assert site.client().log_in("Łucja Żak", NEW)["error"] is None
