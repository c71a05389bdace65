"""What the tests of push ask of the API and of the workers."""

from notifications.push import tasks
from tests.api.rest.calls import get, post
from tests.support.background import run_tasks


def devices(player):
    return get(player, "/me/push-devices")


def errors(player):
    return [device["lastError"] for device in devices(player)]


def fcm_status(app):
    return get(app.owner, "/me/apps")[0]["fcm"]


def ask_for_tests(player):
    for device in devices(player):
        post(player, f"/me/push-devices/{device['id']}/test")


def send_tests(player):
    ask_for_tests(player)
    run_tasks()


def challenge(opponent):
    """By a new guest."""
    return post(opponent.site.guest("Marek"), "/challenges", game="KOD", opponentId=opponent.id)


def sweep():
    tasks.send_pushes()
