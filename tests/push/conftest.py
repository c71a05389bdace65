"""The stand-ins, and an app that has credentials for one of them."""

import pytest

from tests.support.apps import App
from tests.support.push import Firebase, WebPushService


@pytest.fixture
def firebase(settings):
    with Firebase() as service:
        settings.WEBHOOKS_ALLOW_PRIVATE, settings.FCM_URL = True, service.url
        yield service


@pytest.fixture
def web_push(settings):
    settings.WEBHOOKS_ALLOW_PRIVATE = True
    with WebPushService() as service:
        yield service


@pytest.fixture
def app(site, firebase):
    app = App(site)
    firebase.give_credentials(app)
    return app
