"""Whatever text a parser gets, it gives a value that reads back or raises a `RulesError`."""

from functools import partial
from random import Random

import pytest

from stolik import RulesError, UnreadableMove
from stolik_flotylla import Flotylla
from stolik_kod import Kod
from stolik_kod.rules import Card, Deck
from tests.games.rules.flotylla_and_kod_games import SCATTERED_DECK
from tests.games.rules.positions import ACROSS

PARSERS = {
    "flotylla": (Flotylla.parse, ["B7", "J10", "fleet random", ACROSS]),
    "kod": (Kod.parse, ["R@D5", "D4-F5!", "D5=G", "pass"]),
    "card": (Card.parse, [".##/##./.#. RED", "#.#\n###\nblue"]),
    "deck": (partial(Deck.parse, "mine"), [str(SCATTERED_DECK)]),
}
every_parser = pytest.mark.parametrize(("parse", "samples"), PARSERS.values(), ids=list(PARSERS))

SPACES = " \t\r\n\x0b\x1c\x85\xa0\u2003\u2028\u3000"
ODD = "\x00\ud800\ufeff\u200b\u202e\u0301ßıİſﬂ²٣７Ｂłż–🚢"
PIECES = [*SPACES, *ODD, *"AKZarw0179-=@!#./%\\", "%s", "%(cell)s", "{0}", "fleet", "RED", ""]


def mangled(text, rng):
    for _ in range(rng.randint(1, 3)):
        start = rng.randint(0, len(text))
        text = text[:start] + rng.choice(PIECES) + text[start + rng.choice((0, 0, 1, 4)) :]
    return text


def is_read(parse, text):
    try:
        value = parse(text)
    except RulesError as error:
        sentence = str(error)
    else:
        assert parse(str(value)) == value
        assert str(value).isascii()
        return True
    # No raw input gets into the sentence, which is logged, stored and shown.
    assert sentence.isprintable()
    assert len(sentence) < 200
    return False


@every_parser
def test_mangled_text_is_read_or_refused(parse, samples):
    rng = Random(1)
    read = [is_read(parse, mangled(rng.choice(samples), rng)) for _ in range(1500)]
    assert 20 < sum(read) < 1400


@every_parser
def test_huge_text_is_refused(parse, samples):
    texts = ["A" + "9" * 10_000, "R@A" + "9" * 10_000, "fleet" + " A1-A5" * 5_000, "#/" * 10_000]
    texts += [" " * 50_000, "#" * 10_000 + " RED", *(f"{sample}\n" * 200 for sample in samples)]
    assert not any(is_read(parse, text) for text in texts)


@pytest.mark.parametrize("space", SPACES)
def test_any_kind_of_space_is_ignored(space):
    assert str(Flotylla.parse(space.join(" b10 "))) == "B10"
    assert str(Kod.parse(space.join(" r@d5! "))) == "R@D5!"


@pytest.mark.parametrize("text", ["", "7B", "B", "B-7", "B٣", "B7!", "B7 B8", "fleet", "fleet A1"])
def test_near_misses_are_not_flotylla_moves(text):
    with pytest.raises(UnreadableMove, match="fleet random"):
        Flotylla.parse(text)


@pytest.mark.parametrize("text", ["", "!", "X@D5", "R@D5!!", "!R@D5", "D4-F5-G5", "G=D5", "R@D٣"])
def test_near_misses_are_not_kod_moves(text):
    with pytest.raises(UnreadableMove, match="R@D5"):
        Kod.parse(text)
