"""What counts as the same name, how names are searched, and the accounts that came before."""

from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.hashers import make_password
from hypothesis import given, settings
from hypothesis import strategies as st

from foundation.text import fold, fold_case, isolate
from players.models import Player
from tests.players.calls import cause, do, refusal
from tests.support.client import PASSWORD

CYRILLIC_MARTA = "M\u0430rta"
SAME = [
    ("Ola O'Hara", "Ola O’Hara", "ola o`hara", "Ola O´Hara", "Ola Oʼhara"),
    ("ipek", "İpek", "IPEK", "ıpek"),
    ("Marta", CYRILLIC_MARTA, "\u041carta", "MAR\u03a4A", "Mar\u17b4ta"),
    ("Nina", "\u039dina", "N\u0456na"),
    ("Eva", "E\u03bda"),
    ("Иван", "ИВАН", "Ивaн"),
    ("Νίκος", "ΝΊΚΟΣ", "Νίκoς"),
    ("Anna Nowak-Lis", "Anna Nowak–Lis", "Anna Nowak‑Lis"),
    ('Jan "Lis"', "Jan „Lis”", "Jan “Lis”"),
    ("Ștefan", "Ştefan"),
    ("عل\u064a", "عل\u06cc"),
]
DIFFERENT = (
    "Łucja Lucja Żak Zak Ala Aia Kuba1 Kubal Marna Mama Ol0 Olo Илья Иля Юра Іра Søren Soren"
)


def test_names_that_only_a_machine_tells_apart_are_one():
    assert [len(set(map(fold, names))) for names in SAME] == [1] * len(SAME)


def test_honest_names_and_the_letters_of_one_alphabet_stay_apart():
    alphabets = ["абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґ", "αβγδεζηθικλμνξοπρστυφχψω"]
    for names in [DIFFERENT.split(), *alphabets]:
        assert len(set(map(fold, names))) == len(names)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(max_size=8))
def test_every_spelling_that_logged_in_before_still_folds_alike(name):
    assert fold(fold_case(name)) == fold(name)
    assert "\t" not in fold(name)


def test_a_look_alike_logs_in_and_cannot_sign_up(site):
    for name, twin, *_more in SAME[:3]:
        site.account(name)
        assert cause(site.client().sign_up(twin)) == ("NAME_TAKEN", "name")
        assert site.client().log_in(twin)["player"]["name"] == name
    assert cause(site.client().sign_up("H\u0430rd bot")) == ("NAME_TAKEN", "name")


def test_greek_capitals_cannot_pose_as_an_account(site):
    site.account("Anna")
    assert cause(site.client().sign_up("A\u039d\u039dA")) == ("NAME_TAKEN", "name")


def test_direction_marks_are_stripped_and_an_invisible_name_is_refused(site):
    for wrapped in ["\u202aAla\u202c", "\u200e \u2068Ala\u2069", "A\u202ela"]:
        assert do(site.client(), "createGuest", name=wrapped)["player"]["name"] == "Ala"
    for blank in ["\u17b4", "\u17b5 \u200d", "\u0301", "\U000e0080", "\u2066\u2069"]:
        assert "visible" in site.client().sign_up(blank)["error"]["message"]
    assert (isolate("Ala"), isolate("שרה")) == ("Ala", "\u2068שרה\u2069")


@pytest.fixture
def old_accounts(site):
    """As 1.0.0 stored them, then migrated."""
    names = [CYRILLIC_MARTA, "Marta", "\u041carta", "O’Hara", "O'Hara", "İpek", "\u17b4", "\u17b5"]
    for name in names:
        Player.objects.create(name=name, username=fold_case(name), password=make_password(PASSWORD))
    import_module("players.migrations.0003_look_alike_names").widen(apps, None)
    return names


def test_every_old_account_logs_in_as_itself_though_names_now_clash(site, old_accounts):
    for name in old_accounts:
        for typed in (name, name.lower()):
            assert site.client().log_in(typed)["player"]["name"] == name
    assert site.client().log_in("ipek")["player"]["name"] == "İpek"
    assert cause(site.client().log_in("")) == ("UNAUTHENTICATED", None)


def test_an_account_that_clashes_goes_on_as_before_and_keeps_look_alikes_out(site, old_accounts):
    first, second = (site.client(site.client().log_in(n)["token"]) for n in ("O’Hara", "O'Hara"))
    do(second, "changeEmail", email="o@example.com", password=PASSWORD)
    do(second, "changeName", name="o'hara")
    assert first.query("""{ player(name: "O'HARA") { name } }""")["player"]["name"] == "o'hara"
    assert refusal(first, "changeName", name="O'Hara") == ("NAME_TAKEN", "name")
    do(first, "changeName", name="Ola")
    assert refusal(first, "changeName", name="O’Hara") == ("NAME_TAKEN", "name")
    assert site.client().log_in("O’Hara")["player"]["name"] == "o'hara"


def test_a_search_ignores_case_and_accents(db):
    names = ["Łukasz Żak", "Łódź Open", "Straße", "ИВАН", "O’Hara", "İpek", "a.*[b]\\^-&", "민수"]
    Player.objects.bulk_create(Player(name=name, is_guest=True) for name in names)
    terms = [
        *(["żak", "ZAK", "lukasz  z"], ["łódź", "LODZ"], ["strasse", "STRAß"], ["иван"], ["o'h"]),
        *(["ipek"], [".*", "[b]\\^-&"], ["민"]),
    ]
    for name, typed in [*zip(names, terms, strict=True), (None, ["%", "\0", "\u0301", "s" * 999])]:
        for term in typed:
            found = Player.objects.filter(name__loosely_contains=term)
            assert [player.name for player in found] == [name] * bool(name), term
