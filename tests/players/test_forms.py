"""What holds for every HTML form: it is safe to send twice, and safe in a stale tab."""

from html.parser import HTMLParser

import pytest
from django.contrib.auth.models import Group
from django.contrib.sessions.models import Session

from players.models import Player, SentForm
from players.tasks import forget_old_keys
from tests.players.calls import Browser
from tests.support.client import PASSWORD
from tests.support.database import at_once

NEW_GROUP = "/admin/auth/group/add/"


class Inputs(HTMLParser):
    """The values that a page's inputs would send as they stand."""

    def __init__(self, page):
        super().__init__()
        self.values = {}
        self.feed(page.text)

    def handle_starttag(self, tag, attributes):
        input = dict(attributes)
        is_sent = input.get("type") != "checkbox" or "checked" in input
        if tag == "input" and "name" in input and is_sent:
            self.values[input["name"]] = input.get("value", "on" * ("checked" in input))


def filled(browser, url, **typed):
    return {**Inputs(browser.get(url)).values, **typed}


@pytest.fixture
def admin(site):
    Player.objects.create_superuser("admin", PASSWORD)
    yield Browser(site).sign_in("admin")
    Group.objects.filter(name="Judges").delete()


def test_a_form_sent_many_times_at_once_acts_once_and_each_is_told_so(admin):
    form = filled(admin, NEW_GROUP, name="Judges")
    answers = at_once(*[lambda: admin.post(NEW_GROUP, data=form)] * 3)
    assert {answer.headers.get("Location") for answer in answers} == {"/admin/auth/group/"}
    assert Group.objects.filter(name="Judges").count() == 1


def test_the_same_values_on_a_page_opened_anew_are_a_new_request(admin):
    answers = [admin.post(NEW_GROUP, data=filled(admin, NEW_GROUP, name="Judges")) for _ in "12"]
    assert [answer.status_code for answer in answers] == [302, 200]


@pytest.mark.parametrize("answer_is_lost", [True, False])
def test_a_repeated_sign_in_signs_in_its_own_browser_alone(site, admin, answer_is_lost):
    browser, stranger = Browser(site), Browser(site)
    form = filled(browser, "/admin/login/", username="admin", password=PASSWORD)
    cookies = dict(browser.cookies)
    browser.post("/admin/login/", data=form)
    if answer_is_lost:
        browser.cookies = cookies
    assert browser.post("/admin/login/", data=form).is_redirect
    assert browser.get("/admin/").status_code == 200
    stranger.get("/admin/login/")
    assert stranger.post("/admin/login/", data=form).status_code == 403


def test_what_is_kept_of_a_form_gives_no_session_away_and_goes_after_an_hour(clock, admin):
    assert Session.objects.get().pk not in str(SentForm.objects.values().get())
    clock.advance(3601)
    forget_old_keys()
    assert not SentForm.objects.exists()


def test_a_stale_tab_is_told_and_saving_again_keeps_both_changes(site, admin):
    id = site.account("Ala").id
    url = f"/admin/players/player/{id}/change/"
    stale, fresh = filled(admin, url, name="Alicja"), filled(admin, url)
    del fresh["is_active"]
    assert admin.post(url, data=fresh).is_redirect
    told = admin.post(url, data=stale)
    assert "changed elsewhere after you opened it: Active." in told.text
    assert Player.objects.values_list("name", "is_active").get(pk=id) == ("Ala", False)
    assert admin.post(url, data=Inputs(told).values).is_redirect
    assert Player.objects.values_list("name", "is_active").get(pk=id) == ("Alicja", False)
