"""Guests, sign-up, log-in and log-out, and the names that players take."""

from functools import partial

import pytest
from websockets import ConnectionClosed

from players.models import Player, Token
from tests.players.calls import cause, do, name_of, refusal
from tests.support.client import PASSWORD
from tests.support.database import at_once


def test_a_guest_who_signs_up_keeps_their_id_token_and_matches(site):
    id, guest, _ = site.match()
    made = guest.sign_up("Ala")
    assert made["token"] == guest.token
    assert made["player"] == {"id": guest.id, "name": "Ala", "isGuest": False}
    assert site.client(site.client().log_in("ala")["token"]).match(id)["mySeat"] == 0
    assert cause(guest.sign_up("Ola")) == ("WRONG_STATE", None)


def test_names_take_any_script(site):
    for name in ["Łucja Żółć", "李小龙", "می\u200cخواهم", "Ἀθηνᾶ", "👩\u200d🚀", "<b>=1+1"]:
        assert name_of(site.account(name)) == name
        assert site.client().log_in(name)["player"]["name"] == name


@pytest.mark.parametrize(
    ("name", "twin"),
    [
        ("Żółć", "ŻÓŁĆ"),
        ("Żółć", "Z\u0307o\u0301łc\u0301"),
        ("Straße", "STRASSE"),
        ("Ala", "Ａｌａ"),
        ("Ala Kot", " ala   k\u200bot "),
    ],
)
def test_a_name_is_taken_whatever_its_case_or_form(site, name, twin):
    site.account(name)
    assert cause(site.client().sign_up(twin)) == ("NAME_TAKEN", "name")
    assert site.client().log_in(twin)["player"]["name"] == name


def test_guests_share_names_and_reserve_none(site):
    assert [name_of(p) for p in (site.guest("Ala"), site.guest("Ala"))] == ["Ala", "Ala"]
    assert site.client().sign_up("Ala")["error"] is None


def test_a_bad_name_is_refused_and_makes_nobody(site):
    for name in ["", "  ", "a\0b", "a\nb", "x" * 41, "x" * 10_000, "\u200b", "\u17b4", "\u202e"]:
        assert refusal(site.client(), "createGuest", name=name) == ("INVALID_INPUT", "name")
        assert cause(site.client().sign_up(name)) == ("INVALID_INPUT", "name")
        assert cause(site.client().log_in(name)) == ("UNAUTHENTICATED", None)
    assert not Player.objects.exists()


def test_a_weak_password_or_a_bad_address_is_refused(site):
    for password in ["short", "password123", "a long one with \0", "x" * 10_000]:
        assert cause(site.client().sign_up("Ala", password)) == ("INVALID_INPUT", "password")
    for email in ["ala", "ala@example.com\nBcc: ola@example.com", "a" * 300 + "@example.com"]:
        assert cause(site.client().sign_up("Ala", email=email)) == ("INVALID_INPUT", "email")


def test_of_many_who_take_one_name_at_once_one_gets_it(site):
    clients = [site.client(), site.client(), site.guest(), site.guest()]
    answers = at_once(*(partial(client.sign_up, "Ala") for client in clients))
    assert sorted(map(cause, answers), key=bool) == [None, *[("NAME_TAKEN", "name")] * 3]


def test_a_guest_who_signs_up_twice_at_once_gets_one_account(site):
    guest = site.guest()
    answers = at_once(partial(guest.sign_up, "Ala"), partial(guest.sign_up, "Ola"))
    assert sorted(map(cause, answers), key=bool) == [None, ("WRONG_STATE", None)]


def test_a_wrong_password_reads_like_an_unknown_name(site):
    site.account("Ala")
    wrong = site.client().log_in("Ala", "not the password")
    assert wrong == site.client().log_in("Nobody")
    assert cause(wrong) == ("UNAUTHENTICATED", None)


def test_logging_out_ends_that_token_and_its_socket_only(site):
    phone = site.account("Ala")
    laptop, socket = site.client(site.client().log_in("Ala")["token"]), phone.socket()
    do(phone, "logOut")
    with pytest.raises(ConnectionClosed):
        socket.receive()
    assert (name_of(phone), name_of(laptop)) == (None, "Ala")


def test_no_token_is_stored(site):
    token = site.guest().token
    assert token.removeprefix("stolik_") not in str(Token.objects.values().get())


def test_guessing_is_throttled_and_right_passwords_are_not_counted(site, rate_limits):
    site.account("Ala"), site.account("Ola")
    assert [site.client().log_in("Ala")["error"] for _ in range(12)] == [None] * 12
    for _ in range(10):
        site.client().log_in("ALA", "a guess")
    assert cause(site.client().log_in("Ala")) == ("RATE_LIMITED", "FAILED_LOGINS")
    assert site.client().log_in("Ola")["error"] is None


def test_one_log_in_too_many_ends_the_session_that_rested_longest(site, monkeypatch):
    monkeypatch.setattr("players.services.sessions.MOST_SESSIONS", 2)
    first = site.account("Ala")
    script = site.client(do(first, "createToken", name="script", scopes=["READ"])["token"])
    later = [site.client(site.client().log_in("Ala", PASSWORD)["token"]) for _ in range(2)]
    assert [name_of(client) for client in (first, script, *later)] == [None, "Ala", "Ala", "Ala"]
