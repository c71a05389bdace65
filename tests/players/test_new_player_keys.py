"""Making a guest or an account twice, when the first answer was lost."""

import random
import string
from functools import partial
from uuid import UUID, uuid4

import pytest

from foundation.refusals import Refusal
from players.callers import Caller
from players.models import NewPlayerKey, Player, Token
from players.new_player_keys import is_random
from players.services.sessions import create_guest
from tests.players.calls import cause, do, name_of, refusal
from tests.support.client import PASSWORD
from tests.support.database import at_once

SPENT = ("KEY_REUSED", "key")


@pytest.fixture
def key():
    return str(uuid4())


def test_one_key_makes_one_guest_in_both_apis(site, key):
    send = partial(site.http.post, "/api/v1/guests", headers={"Idempotency-Key": key})
    [token] = {answer.json()["token"] for answer in at_once(send, send, send)}
    assert name_of(site.client(token)) == Player.objects.get().name
    assert do(site.client(), "createGuest", key=key)["token"] == token
    assert refusal(site.client(), "createGuest", key=key, name="Ola") == SPENT
    assert refusal(site.client(), "createGuest", key="") == ("INVALID_INPUT", "key")
    stored = str([*NewPlayerKey.objects.values(), *Token.objects.values()])
    assert (key in stored, token in stored) == (False, False)


def test_a_guessable_key_makes_one_guest_and_gives_no_token_away(site):
    guessable = [
        *("1", "retry-1", "a" * 64, "1766673611123", "create-guest-request-number-1"),
        *("CreateGuestRequestNumber1", "0123456789abcdef" * 2, str(UUID(int=7))),
        *("12345678-1234-1234-1234-123456789012", "550e8400-e29b-41d4-a716-446655440000"),
        *("MyApp-Guest-1735137600", "Guest-2026-12-25T144000Z"),
        "c232ab00-9414-11ec-b3c8-9f6bdeced846",
    ]
    for key in guessable:
        do(site.client(), "createGuest", key=key)
        assert refusal(site.client(), "createGuest", key=key) == SPENT, key
    assert Player.objects.count() == len(guessable)


def test_the_keys_that_libraries_make_count_as_random():
    dice = random.Random(1)
    assert all(is_random(str(UUID(int=dice.getrandbits(128), version=4))) for _ in range(5000))
    assert all(is_random(dice.randbytes(20).hex()) for _ in range(5000))
    nano_ids = (
        "".join(dice.choices(string.ascii_letters + string.digits + "_-", k=21))
        for _ in range(1000)
    )
    assert sum(map(is_random, nano_ids)) > 950
    assert all(is_random(shape % uuid4()) for shape in ('"%s"', "guest-%s", "{%s}"))


def test_a_key_that_may_be_a_hash_fetches_no_token_that_is_in_use(site):
    key = "c4ca4238a0b923820dcc509a6f75849b"
    token = do(site.client(), "createGuest", key=key)["token"]
    assert do(site.client(), "createGuest", key=key)["token"] == token
    name_of(site.client(token))
    assert refusal(site.client(), "createGuest", key=key) == SPENT


def test_from_another_address_a_key_fetches_only_a_token_that_was_never_used(site, key):
    home, away = Caller("192.0.2.1"), Caller("192.0.2.2")
    token = create_guest(caller=home, key=key).token
    assert create_guest(caller=away, key=key).token == token
    name_of(site.client(token))
    with pytest.raises(Refusal, match="not given again"):
        create_guest(caller=away, key=key)
    assert len({create_guest(caller=each, key="1").player for each in (home, away)}) == 2


@pytest.mark.parametrize("since", ["time", "signUp", "logOut"])
def test_a_key_is_soon_worth_no_token(site, key, clock, since):
    guest = site.client(do(site.client(), "createGuest", key=key)["token"])
    if since == "time":
        clock.advance(15 * 60 + 1)
    else:
        do(guest, since, **({"name": "Ala", "password": PASSWORD} if since == "signUp" else {}))
    assert refusal(site.client(), "createGuest", key=key) == SPENT
    assert Player.objects.count() == 1


def test_a_guests_repeated_sign_up_succeeds_and_no_other_does(site):
    guest = site.guest()
    answers = [*at_once(*[partial(guest.sign_up, "Ala")] * 2), guest.sign_up("Ala")]
    assert {(each["token"], each["player"]["id"]) for each in answers} == {(guest.token, guest.id)}
    assert cause(guest.sign_up("Ala", "another password")) == ("WRONG_STATE", None)


@pytest.mark.parametrize("key", ["1", "3f1c9a52-7be4-4d08-a6c1-95e2d0b7f483"])
def test_a_newcomers_sign_up_is_repeated_by_its_key_and_password(site, key):
    send = partial(do, site.client(), "signUp", name="Ala", password=PASSWORD, key=key)
    assert [name_of(site.client(each["token"])) for each in at_once(send, send)] == ["Ala", "Ala"]
    assert refusal(site.client(), "signUp", name="Ala", password="a long guess", key=key) == SPENT
    assert refusal(site.client(), "signUp", name="Ola", password=PASSWORD, key=key) == SPENT
    assert Player.objects.count() == 1
