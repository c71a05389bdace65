"""An app's service account and the server's own key: how they are read, kept and lost."""

import json
from base64 import b64encode
from io import StringIO

import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from django.core.management import call_command
from django.utils.http import http_date
from hypothesis import given
from hypothesis import strategies as st

from foundation.refusals import Refusal
from notifications.push.models import Device, FcmCredentials
from notifications.push.posting import LONGEST_WAIT_SECONDS, read_retry_after
from notifications.push.service_accounts import read_service_account
from notifications.push.web_push import read_subscription
from tests.api.rest.calls import call, delete, get, problem
from tests.players.calls import cause, do
from tests.push.calls import errors, fcm_status, send_tests
from tests.support.apps import App
from tests.support.push import P256, encode, pem_of, point_of, rsa_key

SET = (
    "setFcmCredentials",
    "app { fcm { projectId } }",
    "clientId: String!, serviceAccount: String!",
)


def test_only_an_apps_owner_sets_and_removes_its_credentials(site, firebase):
    app = App(site)
    phone = firebase.phone_of(ola := app.player())
    given = {"clientId": app.client_id, "serviceAccount": firebase.key_file()}
    path = f"/me/apps/{app.client_id}/fcm-credentials"
    assert cause(site.account("Rival").call(*SET, **given)) == ("NOT_FOUND", "clientId")
    assert fcm_status(app) is None

    assert app.owner.call(*SET, **given)["app"] == {"fcm": {"projectId": "pocket"}}
    assert problem(call(ola, "DELETE", path))[1] == "NOT_FOUND"
    send_tests(ola)
    assert len(firebase.messages[phone]) == 1

    removal = ("removeFcmCredentials", "app { fcm { projectId } }", "clientId: String!")
    assert app.owner.call(*removal, clientId=app.client_id)["app"] == {"fcm": None}
    assert delete(app.owner, path)["fcm"] is None
    send_tests(ola)
    assert errors(ola) == ["NO_CREDENTIALS"]


def test_a_bad_file_is_refused_with_its_cause_and_the_old_one_stays(app, firebase, settings):
    def refusal(text):
        error = app.owner.call(*SET, clientId=app.client_id, serviceAccount=text)["error"]
        assert (error["code"], error["field"]) == ("INVALID_INPUT", "serviceAccount")
        return error["message"]

    before = fcm_status(app)
    for text in ("", "[]", '{"project_info": {}}', firebase.key_file(padding="x" * 10_000)):
        assert "JSON key file" in refusal(text)
    for name, value in [
        ("project_id", "../other"),
        ("client_email", None),
        ("private_key", pem_of(rsa_key("Google's"))[:-200]),
        ("private_key", pem_of(ec.generate_private_key(P256))),
        ("private_key", pem_of(rsa.generate_private_key(65537, 1024))),
        ("token_uri", "http://oauth.example/token"),
    ]:
        assert name in refusal(firebase.key_file(**{name: value}))
    settings.WEBHOOKS_ALLOW_PRIVATE = False
    assert "public addresses only" in refusal(firebase.key_file())
    assert fcm_status(app) == before


def test_no_private_key_is_stored_in_the_clear_or_shown(app, firebase):
    get(app.owner, "/web-push-key")
    call_command("dumpdata", "push", stdout=(stored := StringIO()))
    shown = [get(app.owner, "/me/apps"), exported := get(app.owner, "/me/data")]

    assert {row["model"] for row in json.loads(stored.getvalue())} >= {"push.vapidkey"}
    assert exported["fcmProjects"] == [{"clientId": app.client_id, "projectId": "pocket"}]
    for secret in ("PRIVATE KEY", pem_of(rsa_key("Google's")).splitlines()[3], "sender@"):
        assert secret not in stored.getvalue() + str(shown)


def test_a_new_secret_key_stops_push_and_destroys_nothing(app, firebase, web_push, settings):
    ola, old_secret = app.player(), settings.SECRET_KEY
    browser, phone = web_push.browser_of(ola), firebase.phone_of(ola)

    settings.SECRET_KEY = "another"
    send_tests(ola)
    assert errors(ola) == ["403 VapidPkHashMismatch", "UNREADABLE_CREDENTIALS"]
    assert not fcm_status(app)["isReadable"]
    assert get(ola, "/web-push-key")["key"] != browser.server_key

    settings.SECRET_KEY = old_secret
    send_tests(ola)
    assert (len(browser.pushes), len(firebase.messages[phone])) == (1, 1)


def test_an_app_is_deleted_with_its_credentials_and_devices(app, firebase):
    firebase.phone_of(app.guest())
    query = "query($id: String!) { appLosses(clientId: $id) { kind count } }"
    losses = app.owner.query(query, id=app.client_id)["appLosses"]
    assert {"kind": "PUSH_DEVICES", "count": 1} in losses

    do(app.owner, "deleteApp", clientId=app.client_id)

    assert (FcmCredentials.objects.count(), Device.objects.count()) == (0, 0)


FILE = {
    "type": "service_account",
    "project_id": "pocket",
    "private_key_id": "1",
    "private_key": "no key",
    "client_email": "sender@pocket.iam.example",
    "token_uri": "https://oauth.example/token",
}
ANY_JSON = st.recursive(st.none() | st.integers() | st.text(), st.lists, max_leaves=3)


@given(st.text() | st.dictionaries(st.sampled_from(list(FILE)), ANY_JSON).map(FILE.__or__))
def test_a_file_with_no_key_is_refused_whatever_else_it_holds(file):
    with pytest.raises(Refusal):
        read_service_account(file if isinstance(file, str) else json.dumps(file))


@given(st.integers(1, 2**200), st.binary(min_size=16, max_size=16), st.booleans())
def test_a_subscription_is_read_in_either_base64(number, auth, is_standard):
    point = point_of(ec.derive_private_key(number, P256))
    write = (lambda data: b64encode(data).decode()) if is_standard else encode

    read = read_subscription(
        endpoint="https://push.example/1", p256dh=write(point), auth=write(auth)
    )

    assert (read.p256dh, read.auth) == (point, auth)


@given(st.text(max_size=80) | st.binary(max_size=64).map(encode))
def test_anything_else_is_no_public_key(text):
    with pytest.raises(Refusal):
        read_subscription(endpoint="https://push.example/1", p256dh=text, auth=encode(bytes(16)))


@given(st.text() | st.integers().map(str) | st.integers(0, 2**37).map(http_date))
def test_any_retry_after_gives_a_wait_within_bounds(text):
    assert 0 <= read_retry_after(text) <= LONGEST_WAIT_SECONDS
