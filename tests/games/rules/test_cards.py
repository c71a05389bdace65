"""The standard deck, and how cards and decks are written."""

from collections import Counter
from random import Random

import pytest

from stolik import InvalidSetup
from stolik_kod import Kod
from stolik_kod.rules import STANDARD_DECK, Card, Color, Deck, KodRules
from stolik_kod.rules.cards import UnreadableDeck
from tests.games.rules import slow_kod
from tests.games.rules.flotylla_and_kod_games import SCATTERED_DECK


def one_sided(cells):
    """The same value for a shape wherever it lies and however it is turned."""
    return min(
        tuple(sorted((r - min(shape)[0], c - min(shape)[1]) for r, c in shape))
        for shape in slow_kod.turnings(cells)
    )


def shape_of(pattern):
    return one_sided(slow_kod.read(pattern.split("/")))


def test_the_standard_deck_is_the_one_sided_pentominoes_without_i_and_x():
    shapes = {((0, 0),)}
    for _ in range(4):
        shapes = {
            one_sided({*shape, near})
            for shape in shapes
            for cell in shape
            for near in slow_kod.around(cell) - set(shape)
        }
    assert len(shapes) == 18
    expected = shapes - {shape_of("#####"), shape_of(".#./###/.#.")}
    assert sorted(one_sided(card.cells) for card in STANDARD_DECK.cards) == sorted(expected)


def test_four_standard_cards_forbid_each_colour():
    assert Counter(card.forbidden for card in STANDARD_DECK.cards) == dict.fromkeys("RYBG", 4)


@pytest.mark.parametrize("deck", [STANDARD_DECK, SCATTERED_DECK], ids=lambda deck: deck.name)
def test_each_seat_is_dealt_a_different_card_and_any_card_can_come(deck):
    rules, rng = KodRules(deck=deck), Random(1)
    deals = [Kod.deal(rules, seats=4, first_seat=0, rng=rng).cards for _ in range(150)]
    assert all(len(set(cards)) == 4 for cards in deals)
    assert {cards[0] for cards in deals} == set(deck.cards)


@pytest.mark.parametrize("other", ["#.#/### RED", "##### RED", None])
def test_a_game_is_dealt_again_only_from_different_cards_of_its_deck(other):
    with pytest.raises(InvalidSetup):
        Kod.redeal(KodRules(), first_seat=0, secrets=["#.#/### RED", other])


@pytest.mark.parametrize(
    "written", ["#.#/### RED", "#.#\r\n###\r\nred", " #.# ### Red ", "...../.#.#./.### RED"]
)
def test_a_card_is_read_from_one_line_or_several_and_loses_its_margins(written):
    assert Card.parse(written) == Card(("#.#", "###"), Color.RED)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("", "forbidden colour"),
        ("#.#/###", "forbidden colour"),
        ("#.#/### GREY", "forbidden colour"),
        ("#.#/### BLACK", "forbidden colour"),
        ("RED", "five “#”, not 0"),
        ("##/## RED", "five “#”, not 4"),
        ("###/### RED", "five “#”, not 6"),
        ("#x#/### RED", "“#” and “.” only"),
        ("####.# RED", "five rows and five columns"),
        ("#/#/#/#/./# RED", "five rows and five columns"),
    ],
)
def test_a_bad_card_is_refused_with_its_cause(written, cause):
    with pytest.raises(InvalidSetup, match=cause):
        Card.parse(written)


def test_a_deck_reports_every_bad_card_by_its_first_line():
    with pytest.raises(UnreadableDeck) as refused:
        Deck.parse("mine", "#.#/### RED\n\n##\n## BLUE\n#####\n\n##### GREEN\n##### PINK")
    assert [line for line, _problem in refused.value.problems] == [3, 5, 8]
    assert str(refused.value) == "A pattern needs five “#”, not 4."


def test_a_deck_has_a_card_for_each_of_four_seats():
    cards = STANDARD_DECK.cards
    assert Deck("mine", cards[:4]).cards == cards[:4]
    with pytest.raises(InvalidSetup, match="4 to 64 cards, not 3"):
        Deck("mine", cards[:3])


def test_a_deck_holds_no_card_twice():
    with pytest.raises(InvalidSetup, match=r"#\.#/### RED is there twice"):
        Deck.parse("mine", f"{STANDARD_DECK}\n.#.#/.### red")
