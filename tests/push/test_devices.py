"""Whose a device is, and how long it stays so."""

from dataclasses import replace

import pytest

from notifications.push import devices as services
from notifications.push import tasks
from notifications.push.models import Device
from tests.api.rest.calls import call, delete, get, post, problem
from tests.players.calls import Browser, cause, do, register_app
from tests.players.oauth_client import OAuthApp
from tests.push.calls import ask_for_tests, challenge, devices, send_tests
from tests.support.background import run_tasks
from tests.support.client import PASSWORD
from tests.support.database import at_once
from tests.support.push import encode

WEB_PUSH = "endpoint: String!, p256dh: String!, auth: String!"


def test_graphql_registers_lists_tests_and_removes(app, firebase, web_push):
    ola = app.player()
    browser = web_push.subscribe(app.site.client().query("{ webPushKey }")["webPushKey"])
    firebase.phones["phone"], firebase.messages["phone"] = "pocket", []
    given, device = {"endpoint": browser.endpoint, **browser.keys}, "device { id }"

    first = ola.call("registerWebPushDevice", device, WEB_PUSH, **given)["device"]
    assert ola.call("registerWebPushDevice", device, WEB_PUSH, **given)["device"] == first
    second = ola.call("registerFcmDevice", device, "token: String!", token="phone")["device"]
    for each in (first, second, second):
        ola.call("testPushDevice", device, "deviceId: ID!", deviceId=each["id"])
    run_tasks()
    assert ola.call("removePushDevice", "done", "deviceId: ID!", deviceId=first["id"])["done"]

    assert (browser.titles, len(firebase.messages["phone"])) == (["Push works"], 1)
    assert ola.query("{ myPushDevices { id service clientId language } }")["myPushDevices"] == [
        {**second, "service": "FCM", "clientId": app.client_id, "language": "en"}
    ]


def test_bad_input_is_refused_by_name_and_registers_nothing(site, app, web_push, settings):
    ola, good = app.player(), web_push.subscribe("")

    def refused(**changes):
        given = {"endpoint": good.endpoint, **good.keys, **changes}
        return cause(ola.call("registerWebPushDevice", "device { id }", WEB_PUSH, **given))

    for field, value in [
        ("endpoint", "not an address"),
        ("endpoint", "http://push.example/plain"),
        ("endpoint", good.endpoint + "x" * 1000),
        ("p256dh", encode(b"\4" + b"\1" * 64)),
        ("p256dh", "żółw"),
        ("auth", encode(b"short")),
    ]:
        assert refused(**{field: value}) == ("INVALID_INPUT", field)
    for token in ("", "two words", "\0", "x" * 4097):
        answer = call(ola, "POST", "/me/fcm-devices", {"token": token})
        assert problem(answer)[1:] == ("INVALID_INPUT", "token")
    no_app = call(site.guest(), "POST", "/me/fcm-devices", {"token": "phone"})
    assert problem(no_app)[1] == "WRONG_STATE"
    assert problem(call(app.server(), "POST", "/me/fcm-devices", {"token": "a"}))[1] == "FORBIDDEN"
    settings.WEBHOOKS_ALLOW_PRIVATE = False
    assert refused() == ("INVALID_INPUT", "endpoint")
    assert not Device.objects.exists()


def test_only_its_player_may_test_or_remove_a_device(site, web_push):
    path = f"/me/push-devices/{web_push.browser_of(site.guest()).id}"
    for method, to in (("POST", f"{path}/test"), ("DELETE", path)):
        assert problem(call(site.guest(), method, to)) == (404, "NOT_FOUND", "deviceId")


def test_a_narrow_token_has_only_its_own_devices(site, web_push):
    ola = site.account("Ola")
    reader, organiser = (
        site.client(do(ola, "createToken", name=scope, scopes=[scope])["token"])
        for scope in ("READ", "ORGANISE")
    )
    hers, its = web_push.browser_of(ola), web_push.browser_of(reader)

    assert [device["id"] for device in devices(reader)] == [its.id]
    assert problem(call(reader, "DELETE", f"/me/push-devices/{hers.id}"))[1] == "NOT_FOUND"
    given = {"endpoint": its.endpoint, **its.keys}
    refused = organiser.call("registerWebPushDevice", "device { id }", WEB_PUSH, **given)
    assert cause(refused)[0] == "FORBIDDEN"
    delete(ola, f"/me/push-devices/{its.id}")
    assert devices(reader) == []


def test_a_device_goes_with_its_own_sign_in(site, web_push):
    ola = site.account("Ola")
    laptop, tablet = (site.signed_in(site.client().log_in("Ola")) for _ in range(2))
    kept, logged_out, revoked = map(web_push.browser_of, (ola, laptop, tablet))
    challenge(ola)

    do(laptop, "logOut")
    do(ola, "changePassword", oldPassword=PASSWORD, newPassword="another long password")
    run_tasks()

    assert [len(each.pushes) for each in (kept, logged_out, revoked)] == [1, 0, 0]
    assert Device.objects.count() == 1


def test_a_device_moves_to_whoever_signs_in_on_it_without_what_was_owed(site, web_push):
    ola, jan = site.guest(), site.guest()
    browser = web_push.browser_of(ola)
    challenge(ola)

    browser.register(jan)
    run_tasks()
    assert (devices(ola), browser.pushes) == ([], [])

    do(ola, "logOut")
    challenge(jan)
    run_tasks()
    assert browser.titles == ["You have a challenge"]


def test_two_players_who_register_one_device_at_once_leave_one(site, web_push):
    browser, players = web_push.subscribe(""), [site.guest(), site.guest()]

    at_once(*(lambda player=player: browser.register(player).id for player in players))

    assert sorted(len(devices(player)) for player in players) == [0, 1]


@pytest.mark.parametrize("ending", ["refresh_token", "access_token", "revokeApp"])
def test_a_device_outlasts_oauths_renewals_but_not_its_revocation(site, web_push, ending):
    ola = site.account("Ola")
    registered = register_app(ola)
    oauth = OAuthApp(site, registered)
    browser = web_push.browser_of(oauth.sign_in(Browser(site).sign_in("Ola")))
    send_tests(oauth.refresh())
    assert len(browser.pushes) == 1

    if ending == "revokeApp":
        do(ola, "revokeApp", clientId=registered["clientId"])
    else:
        oauth.revoke(ending)
    challenge(ola)
    run_tasks()

    assert (len(browser.pushes), devices(ola)) == (1, [])
    tasks.clear_away()
    assert not Device.objects.exists()


def test_a_guest_who_revokes_an_app_gets_no_more_through_it(app, firebase):
    phone = firebase.phone_of(ola := app.guest())

    do(ola, "revokeApp", clientId=app.client_id)
    challenge(ola)
    run_tasks()

    assert (devices(ola), firebase.messages[phone]) == ([], [])


def test_devices_are_exported_with_no_secret_and_go_with_their_player(app, firebase, web_push):
    ola, guest = app.player(), app.guest()
    browser, phone = web_push.browser_of(ola), firebase.phone_of(ola)
    firebase.phone_of(guest)
    ask_for_tests(ola)

    exported = get(ola, "/me/data")
    assert [device["service"] for device in exported["pushDevices"]] == ["WEB_PUSH", "FCM"]
    assert not any(part in str(exported) for part in (phone, browser.path, *browser.keys.values()))

    do(ola, "deleteAccount")
    do(app.owner, "mergeGuest", guestToken=guest.token)
    run_tasks()
    assert (Device.objects.count(), web_push.asked, firebase.asked) == (0, [], [])


def test_devices_and_tests_have_limits(app, firebase, settings, monkeypatch):
    for name in ("DEVICES", "TESTS"):
        monkeypatch.setattr(services, name, replace(getattr(services, name), limit=2))
    ola = app.player()
    settings.RATE_LIMITS = True
    phones = [firebase.phone_of(ola) for _ in range(services.DEVICES.limit)]

    one_more = call(ola, "POST", "/me/fcm-devices", {"token": "phone"})
    assert problem(one_more) == (429, "RATE_LIMITED", "PUSH_DEVICES")
    path = f"/me/push-devices/{post(ola, '/me/fcm-devices', token=phones[0])['id']}/test"
    answers = (call(ola, "POST", path) for _ in range(2 * services.TESTS.limit + 1))
    assert problem(next(each for each in answers if each.is_error))[2] == "PUSH_TESTS"
