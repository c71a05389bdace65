"""What a player does with their own account and its tokens."""

import json

import pytest
from websockets import ConnectionClosed

from players.models import Player
from players.signals import player_leaving
from players.tasks import finish_leaving
from tests.players.calls import cause, do, guest_through, name_of, refusal, register_app
from tests.support.client import FLEET, PASSWORD

NEW = "another long and unusual one"


def with_scopes(site, player, *scopes):
    return site.client(do(player, "createToken", name="script", scopes=scopes)["token"])


def test_a_new_name_frees_the_old_one(site):
    ala, _ = site.account("Ala"), site.account("Ola")
    assert refusal(ala, "changeName", name="OLA") == ("NAME_TAKEN", "name")
    assert do(ala, "changeName", name="ALA")["account"]["player"]["name"] == "ALA"
    do(ala, "changeName", name="Alicja")
    assert site.client().log_in("alicja")["player"]["id"] == ala.id
    assert site.client().sign_up("Ala")["error"] is None


def test_a_guest_may_rename_but_has_no_account_to_change(site):
    guest, _ = site.guest(), site.account("Ala")
    assert do(guest, "changeName", name="Ala")["account"]["player"]["isGuest"]
    assert refusal(guest, "becomeBot") == ("FORBIDDEN", None)
    assert refusal(guest, "changePassword", oldPassword="", newPassword=NEW) == ("FORBIDDEN", None)


def test_changing_the_password_revokes_every_other_token(site):
    ala = site.account("Ala")
    others = [site.client(site.client().log_in("Ala")["token"]), with_scopes(site, ala, "PLAY")]
    do(ala, "changePassword", oldPassword=PASSWORD, newPassword=NEW)
    assert [name_of(client) for client in (ala, *others)] == ["Ala", None, None]
    assert cause(site.client().log_in("Ala")) == ("UNAUTHENTICATED", None)
    assert site.client().log_in("Ala", NEW)["error"] is None


def test_a_token_alone_cannot_take_over_or_delete_an_account(site):
    ala, wrong = site.account("Ala", "ala@example.com"), ("INVALID_INPUT", "password")
    assert refusal(ala, "changeEmail", email="thief@example.com", password="guess") == wrong
    assert refusal(ala, "deleteAccount", password="guess") == refusal(ala, "deleteAccount") == wrong
    assert refusal(ala, "changePassword", oldPassword="guess", newPassword=NEW)[1] == "oldPassword"
    assert ala.query("{ myAccount { email } }")["myAccount"] == {"email": "ala@example.com"}
    assert do(ala, "changeEmail", email="", password=PASSWORD)["account"]["email"] is None


def test_a_bot_account_plays_by_itself_and_everyone_sees_what_it_is(site):
    engine = site.account("Silnik")
    do(engine, "becomeBot")
    id = with_scopes(site, engine, "PLAY").create("KOD", firstSeat=0)["match"]["id"]
    match = site.guest().join(id)["match"]
    assert [seat["player"]["isBot"] for seat in match["seats"]] == [True, False]
    assert engine.play(id, engine.match(id)["legalMoves"][0])["error"] is None


def test_a_personal_token_does_only_what_its_scopes_say(site):
    id, host, _ = site.match(isPrivate=True)
    read, play, hooks = (with_scopes(site, host, s) for s in ("READ", "PLAY", "WEBHOOKS"))
    assert (read.match(id)["mySeat"], play.match(id)["mySeat"], hooks.match(id)) == (0, 0, None)
    assert cause(read.play(id, FLEET)) == ("FORBIDDEN", None)
    assert cause(play.play(id, FLEET)) is None
    assert refusal(play, "createToken", name="more", scopes=["ACCOUNT"]) == ("FORBIDDEN", None)
    assert refusal(play, "deleteAccount") == ("FORBIDDEN", None)
    for field in ["myData", "myAccount { email }", "myTokens { id }", "myWebhooks { id }"]:
        assert play.post(f"{{ {field} }}")["errors"][0]["extensions"]["code"] == "FORBIDDEN"


def test_tokens_are_listed_and_revoked_by_their_owner_only(site):
    ala = site.account("Ala")
    script = with_scopes(site, ala, "PLAY", "READ", "PLAY")
    socket, listed = script.socket(), ala.query("{ myTokens { id name scopes isCurrent } }")
    personal, session = listed["myTokens"]
    assert (personal["name"], personal["scopes"]) == ("script", ["READ", "PLAY"])
    assert (session["name"], session["isCurrent"], personal["isCurrent"]) == (None, True, False)
    assert refusal(site.guest(), "revokeToken", tokenId=personal["id"]) == ("NOT_FOUND", "tokenId")
    do(ala, "revokeToken", tokenId=personal["id"])
    with pytest.raises(ConnectionClosed):
        socket.receive()
    assert name_of(script) is None


def test_personal_tokens_have_a_quota(site, rate_limits):
    ala = site.guest()
    answers = [refusal(ala, "createToken", name="one", scopes=["READ"]) for _ in range(51)]
    assert answers == [*[None] * 50, ("RATE_LIMITED", "PERSONAL_TOKENS")]


def test_an_export_has_the_players_data_and_no_secret(site):
    id, ala, other = site.match()
    ala.sign_up("Ala", email="ala@example.com")
    other.play(id, FLEET)
    app = register_app(ala, isConfidential=True)
    hook = do(ala, "createWebhook", url="https://push.example/ala")
    data = ala.query("{ myData }")["myData"]
    assert (data["account"]["name"], data["account"]["email"]) == ("Ala", "ala@example.com")
    text = json.dumps(data)
    assert all(mine in text for mine in (id, app["clientId"], "https://push.example/ala"))
    hashed = Player.objects.get(name="Ala").password
    assert not any(s in text for s in (ala.token, hashed, app["secret"], hook["secret"], "A1-A5"))


def test_deleting_an_account_leaves_the_opponent_a_whole_match_with_no_name(site):
    id, ala, other = site.match()
    ala.sign_up("Ala", email="ala@example.com")
    ala.play(id, FLEET), other.play(id, FLEET), ala.play(id, "A1"), other.play(id, "A1")
    apps_guest = guest_through(site, register_app(ala))
    do(ala, "deleteAccount", password=PASSWORD)
    match = other.match(id)
    assert (match["outcome"]["winner"], len(match["moves"])) == (1, 4)
    assert match["seats"][0]["player"]["name"] == "Deleted player"
    assert "ala" not in str(Player.objects.values("name", "username", "email").get(pk=ala.id))
    assert name_of(ala) is None
    assert apps_guest.query("{ myAuthorisedApps { name } }") == {"myAuthorisedApps": []}
    assert site.client().sign_up("Ala")["error"] is None


def test_a_deletion_that_a_fault_cut_short_is_completed_once(site, clock, caplog):
    calls = []

    def fail_once(player, **_):
        calls.append(str(player.pk))
        if len(calls) == 1:
            raise OSError

    player_leaving.connect(fail_once)
    try:
        do(guest := site.guest(), "deleteAccount")
        clock.advance(20)
        finish_leaving(), finish_leaving()
    finally:
        player_leaving.disconnect(fail_once)
    assert calls == [guest.id, guest.id]
    caplog.clear()


def test_revoking_an_app_ends_the_tokens_that_it_made_but_locks_no_guest_out(site):
    app = register_app(site.account("Maker"))
    guest = guest_through(site, app)
    made = site.client(do(guest, "createToken", name="mine", scopes=["PLAY"])["token"])
    do(guest, "revokeApp", clientId=app["clientId"])
    assert (name_of(made), name_of(guest) is None) == (None, False)
    assert guest.query("{ myAuthorisedApps { name } }") == {"myAuthorisedApps": []}


def test_a_deleted_player_is_marked_as_such(site):
    id, ala, ola = site.match()
    do(ola, "deleteAccount")
    seats = ala.match(id, "seats { player { isDeleted } }")["seats"]
    assert [seat["player"]["isDeleted"] for seat in seats] == [False, True]


@pytest.mark.parametrize("leaving", ["deleteAccount", "logOut"])
def test_a_token_does_nothing_more_in_the_request_that_ends_it(site, leaving):
    error = "{ error { code } }"
    answer = site.guest().query(
        f"mutation {{ {leaving} {error} createMatch(input: {{game: KOD}}) {error} }}"
    )
    assert answer == {
        leaving: {"error": None},
        "createMatch": {"error": {"code": "UNAUTHENTICATED"}},
    }


def test_nobody_can_take_a_name_that_the_server_gives(site):
    ala, gone = site.account("Ala"), site.guest()
    id = gone.create("KOD", seats=4, bots=["EASY", "MEDIUM", "MEDIUM"])["match"]["id"]
    do(gone, "deleteAccount")
    players = [
        seat["player"] for seat in ala.match(id, "seats { player { name botLevel } }")["seats"]
    ]
    assert [player["botLevel"] for player in players] == [None, "EASY", "MEDIUM", "MEDIUM"]
    for name in [*(player["name"] for player in players), "HARD  ＢＯＴ", "Średni bot"]:
        assert refusal(ala, "changeName", name=name) == ("NAME_TAKEN", "name")
        assert cause(site.client().sign_up(name)) == ("NAME_TAKEN", "name")
    assert site.client().sign_up("Hard botanist")["error"] is None
