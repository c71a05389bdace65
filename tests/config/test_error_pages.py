"""Faults that arise outside any view."""

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.test import Client

from players.models import Player


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/api/v1/games"])
def test_a_refused_host_is_told_which_setting_to_change(site, settings, caplog, path):
    settings.ALLOWED_HOSTS = ["stolik.test"]
    answer = site.http.get(path)
    assert (answer.status_code, "STOLIK_ALLOWED_HOSTS" in answer.text) == (400, True)
    assert ("problem+json" in answer.headers["Content-Type"]) == path.startswith("/api/")
    caplog.clear()


def test_a_session_that_cannot_be_saved_is_a_reason_to_retry(db, settings, monkeypatch, caplog):
    def fail(*_args, **_kwargs):
        raise OperationalError

    browser = Client()
    browser.force_login(Player.objects.create_superuser("admin"))
    settings.SESSION_SAVE_EVERY_REQUEST = True
    monkeypatch.setattr(Session, "save", fail)
    answer = browser.get("/admin/")
    assert (answer.status_code, answer["Retry-After"]) == (503, "2")
    caplog.clear()
