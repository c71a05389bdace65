"""Entering a Kod deck in the admin."""

import re

import pytest

from games.models import Deck

DECKS = "/admin/games/deck/"
ADD = f"{DECKS}add/"
CARDS = ".##\r\n##.\r\n.#.\r\nRED\r\n\r\n##### blue\r\n#.#.#/#...# GREEN\r\n##/##/#. YELLOW\r\n"
DRAWN = [".##/##./.#. RED", "##### BLUE", "#.#.#/#...# GREEN", "##/##/#. YELLOW"]


def drawn(page):
    return re.findall('role="img" aria-label="([^"]+)"', page.text)


def test_a_preview_draws_the_cards_and_saves_nothing(admin):
    assert drawn(admin.submit(ADD, name="Box", cards=CARDS, _preview="")) == DRAWN
    assert not Deck.objects.exists()


def test_a_saved_deck_is_drawn_and_can_be_played_with(site, admin):
    assert admin.submit(ADD, name=" Our   box ", cards=CARDS).is_redirect
    assert drawn(admin.get(f"{DECKS}{Deck.objects.get().pk}/change/")) == DRAWN
    match = site.guest().create("KOD", bots=["EASY"], kod={"deck": "Our box"})["match"]
    card = match["view"]["cards"][0]
    assert f"{'/'.join(card['pattern'])} {card['forbidden']}" in DRAWN


def test_staff_who_may_only_look_see_the_cards(staff):
    deck = Deck.objects.create(name="Box", cards=CARDS)
    assert drawn(staff("view_deck").get(f"{DECKS}{deck.pk}/change/")) == DRAWN


def test_every_bad_card_is_named_by_its_line(admin):
    page = admin.submit(ADD, name="Box", cards=f"\r\n#### RED\r\n{CARDS}##### PINK\r\n##o### RED")
    assert re.findall(r"Line (\d+): (\w+ \w+)", page.text) == [
        ("2", "A pattern"),
        ("11", "End the"),
        ("12", "Draw the"),
    ]


@pytest.mark.parametrize(
    ("name", "cards", "said"),
    [
        ("STANDARD", CARDS, "built-in deck"),
        ("Taken ", CARDS, "already exists"),
        ("a\u202eb", CARDS, "control characters"),
        ("Box", "##### RED", "4 to 64 cards"),
        ("Box", " ", "4 to 64 cards"),
        ("Box", CARDS + "##### BLUE", "is there twice"),
        ("Box", CARDS + "\0", "Null characters"),
    ],
    ids=range(7),
)
def test_a_bad_deck_is_refused_with_its_cause(admin, name, cards, said):
    Deck.objects.create(name="Taken", cards=CARDS)
    assert said in admin.submit(ADD, name=name, cards=cards).text
    assert Deck.objects.count() == 1
