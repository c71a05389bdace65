"""Clearing away idle guests and spent sign-ins."""

from django.contrib.sessions.models import Session
from oauth2_provider.models import AccessToken, RefreshToken

from players.models import Player
from players.tasks import clear_away
from tests.players.calls import Browser, name_of, register_app
from tests.players.oauth_client import OAuthApp

DAY = 24 * 3600


def test_only_guests_who_are_idle_and_never_played_are_cleared_away(site, clock):
    _idle, back = site.guest("idle"), site.guest("back")
    site.guest("played").create(), site.account("account")
    clock.advance(29 * DAY)
    name_of(back), clear_away()
    assert Player.objects.count() == 4
    clock.advance(2 * DAY)
    clear_away()
    assert set(Player.objects.values_list("name", flat=True)) == {"back", "played", "account"}


def test_a_sign_in_is_cleared_away_once_it_cannot_be_renewed(site, clock):
    app = OAuthApp(site, register_app(site.account("Ala")))
    app.sign_in(Browser(site).sign_in("Ala"))
    clock.advance(80 * DAY)
    clear_away()
    assert name_of(app.refresh()) == "Ala"
    clock.advance(91 * DAY)
    clear_away()
    assert [model.objects.count() for model in (AccessToken, RefreshToken, Session)] == [0, 0, 0]
