"""The pages for signing in."""

import pytest
from django.utils import translation

from foundation import rates
from foundation.refusals import Refusal
from players.models import Player
from tests.players.calls import Browser, do, name_of
from tests.players.oauth_client import OAuthApp
from tests.support.browser import PHONE
from tests.support.client import PASSWORD
from tests.support.database import at_once


def test_a_newcomer_on_a_phone_signs_up_and_lets_an_app_in(site, open_page):
    back = f"{site.url}/static/web/icon.svg"
    made = do(site.account("Maker"), "registerApp", name="<b>Kieszonka", redirectUris=[back])
    app, page = OAuthApp(site, {**made["app"], "secret": None}), open_page(**PHONE)
    page.goto(app.link)
    page.get_by_role("button", name="Polski").click()
    page.get_by_role("link", name="Załóż konto").click()
    page.get_by_label("Nazwa").fill("Łucja")
    page.get_by_label("Hasło").fill(PASSWORD)
    page.get_by_role("button", name="Załóż konto").click()
    page.get_by_role("heading", name="<b>Kieszonka").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    page.get_by_role("button", name="Zezwól").click()
    page.wait_for_url(f"{back}*")
    assert name_of(app.redeem(page.url)) == "Łucja"


def test_signing_in_leads_to_no_other_site(site):
    site.account("Ala")
    url = "/accounts/login/?next=//elsewhere.example/"
    assert Browser(site).submit(url, username="Ala", password=PASSWORD).headers["location"] == "/"


def test_the_sign_up_page_says_what_is_wrong(site):
    site.account("Ala")
    page = Browser(site).submit("/accounts/signup/", name="ALA", password=PASSWORD)
    assert "This name is taken" in page.text


def test_the_page_the_admin_and_the_api_share_one_throttle(site, rate_limits):
    site.account("Ala")
    browser, login_pages = Browser(site), ["/accounts/login/", "/admin/login/"]
    for login_page in login_pages * 5:
        browser.submit(login_page, username="Ala", password="a guess")
    for login_page in login_pages:
        said = browser.submit(login_page, username="Ala", password=PASSWORD).text
        assert "10 failed log-ins for one name in 5 minutes" in said
    assert site.client().log_in("Ala")["error"]["code"] == "RATE_LIMITED"


def test_a_form_that_is_out_of_date_says_what_to_do(site):
    response = site.http.post("/accounts/login/", data={"name": "Ala", "password": "anything"})
    assert (response.status_code, "reload the page" in response.text) == (403, True)


@pytest.mark.parametrize("is_guest", [False, True])
def test_an_account_created_twice_is_one_account_and_each_time_a_success(site, is_guest):
    browser, url = Browser(site), "/accounts/signup/?next=/matches/1/"
    browser.share(site.guest().token if is_guest else None)
    form = browser.fill(url, name="Ala", password=PASSWORD)
    answers = [*at_once(*[lambda: browser.post(url, data=form)] * 2), browser.post(url, data=form)]
    assert {answer.headers.get("location") for answer in answers} == {"/matches/1/"}
    assert name_of(site.client(browser.share())) == Player.objects.get().name == "Ala"


@pytest.mark.parametrize(
    ("language", "window", "wait", "said"),
    [
        ("en", 3600, 3599, "in 1 hour. Try again in 1 hour."),
        ("en", 60, 1, "in 1 minute. Try again in 1 second."),
        ("en", 86_400, 4000, "in 24 hours. Try again in 67 minutes."),
        ("pl", 3600, 121, "na 1 godzinę to 0 (x). Spróbuj ponownie za 3 minuty."),
        ("pl", 300, 25, "na 5 minut to 0 (x). Spróbuj ponownie za 25 sekund."),
    ],
)
def test_a_limit_says_in_words_how_long_to_wait(
    rate_limits, monkeypatch, language, window, wait, said
):
    monkeypatch.setattr(rates, "_now", lambda: window - wait)
    with translation.override(language), pytest.raises(Refusal) as refused:
        rates.Rate("X", "x", 0, window).use("Ala")
    assert refused.value.message.endswith(said)
