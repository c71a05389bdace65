"""An organiser in the admin, who is also a client of the API."""

import pytest
from django.contrib.auth.models import Group
from django.test import Client

from players.models import Player

ROOT = "/admin/tournaments/tournament/"


class Desk:
    """The admin's pages of one tournament, as its organiser sees them."""

    def __init__(self, event):
        event.organiser.sign_up("Olga")
        self.player = Player.objects.get(pk=event.organiser.id)
        self.player.groups.add(Group.objects.get(name="Organisers"))
        self.browser = Client()
        self.browser.force_login(self.player)
        self.url = f"{ROOT}{event.id}/"

    def get(self, page, **headers):
        return self.browser.get(self._address(page), follow=True, headers=headers)

    def post(self, page, data=None, **fields):
        return self.browser.post(self._address(page), {**(data or {}), **fields}, follow=True)

    def _address(self, page):
        return page if page.startswith("/") else self.url + page


@pytest.fixture
def desk():
    return Desk
