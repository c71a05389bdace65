"""Accounts, tokens, apps and webhooks through REST."""

from tests.api.rest.calls import call, delete, get, patch, post, problem, put
from tests.players.calls import reset_code
from tests.support.background import run_tasks
from tests.support.client import PASSWORD


def test_an_account_changes_its_details_exports_them_and_is_deleted(site):
    ola = site.account("Ola")
    assert put(ola, "/me/name", name="Ala")["player"]["name"] == "Ala"
    put(ola, "/me/email", email="ala@example.org", password=PASSWORD)
    put(ola, "/me/password", oldPassword=PASSWORD, newPassword="another long one")
    assert post(ola, "/me/bot")["player"]["isBot"]
    assert get(ola, "/me/account")["email"] == "ala@example.org"
    assert "ala@example.org" in str(get(ola, "/me/data"))
    assert not call(ola, "POST", "/me/delete", {"password": PASSWORD}).is_success
    assert call(ola, "POST", "/me/delete", {"password": "another long one"}).status_code == 204
    assert problem(call(ola, "GET", "/me")) == (401, "UNAUTHENTICATED")


def test_a_password_is_reset_by_email(site, mailoutbox):
    site.account("Ola", email="ola@example.org")
    post(site.client(), "/password-resets", email="ola@example.org")
    run_tasks()
    code = reset_code(mailoutbox[0])
    post(site.client(), "/password-resets/confirm", code=code, password="another long one")
    assert post(site.client(), "/sessions", name="Ola", password="another long one")["token"]


def test_a_personal_token_is_made_listed_and_revoked(site):
    ola = site.account("Ola")
    new = post(ola, "/me/tokens", name="engine", scopes=["PLAY"])
    engine = site.client(new["token"])
    assert get(ola, "/me/tokens")[0] == new["info"]
    assert new["info"]["scopes"] == ["PLAY"]
    assert problem(call(engine, "GET", "/me/tokens")) == (403, "FORBIDDEN")
    delete(ola, f"/me/tokens/{new['info']['id']}")
    assert problem(call(engine, "GET", "/me")) == (401, "UNAUTHENTICATED")


def test_an_app_from_registration_to_deletion(site):
    maker, uris = site.account("Ola"), ["https://app.example/back"]
    new = post(maker, "/me/apps", name="App", redirectUris=uris, isConfidential=True)
    client_id = new["app"]["clientId"]
    changed = patch(maker, f"/me/apps/{client_id}", name="Statki")
    assert get(maker, "/me/apps") == [changed] == [{**new["app"], "name": "Statki"}]
    assert post(maker, f"/me/apps/{client_id}/secret")["clientSecret"] != new["clientSecret"]

    maker_in_app = post(
        site.client(), "/sessions", name="Ola", password=PASSWORD, clientId=client_id
    )
    assert [app["name"] for app in get(maker, "/me/authorised-apps")] == ["Statki"]
    delete(maker, f"/me/authorised-apps/{client_id}")
    assert call(site.client(maker_in_app["token"]), "GET", "/me").status_code == 401
    delete(maker, f"/me/apps/{client_id}")
    assert get(maker, "/me/apps") == []


def test_a_webhook_is_registered_tried_and_deleted(site):
    ola = site.account("Ola")
    new = post(ola, "/me/webhooks", url="https://app.example/hook", events=["YOUR_TURN"])
    webhook = f"/me/webhooks/{new['webhook']['id']}"
    assert new["secret"].startswith("whsec_")
    assert get(ola, "/me/webhooks") == [new["webhook"]]
    trial = post(ola, f"{webhook}/test")  # no worker runs here, so nothing is sent
    assert get(ola, f"{webhook}/deliveries")["nodes"] == [trial]
    assert problem(call(site.account("Jan"), "DELETE", webhook))[:2] == (404, "NOT_FOUND")
    delete(ola, webhook)
    assert get(ola, "/me/webhooks") == []
