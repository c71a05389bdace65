"""What `verify` accepts, and what it says of a record that has been changed."""

import hashlib
from random import Random

import pytest

from games.records import BadRecord, as_json, as_text, verify

SAMPLES = ["flotylla.txt", "kod.txt", "kod.json"]


def problems(text):
    with pytest.raises(BadRecord) as caught:
        verify(text.encode())
    return caught.value.problems


@pytest.mark.parametrize("name", SAMPLES)
def test_a_record_is_written_back_as_it_was_read(sample, name):
    write = as_json if name.endswith("json") else as_text
    assert write(verify(sample(name).encode())) == sample(name)


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1250"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n\n\t"])
def test_how_an_editor_saved_the_file_does_not_matter(sample, name, encoding, line_end):
    saved = sample(name).replace("\n", line_end).encode(encoding)
    assert verify(saved) == verify(sample(name).encode())


@pytest.mark.parametrize(
    ("name", "old", "new", "blamed", "message"),
    [
        ("flotylla", "A1 (HIT)", "A1 (MISS)", "3. ", "The answer to move 3 is HIT, not MISS"),
        ("flotylla", "A2 (HIT)", "A1 (HIT)", "5. ", "already fired at A1"),
        ("flotylla", "A2 (HIT)", "K1 (HIT)", "5. ", "off the board"),
        ("flotylla", "5. seat 0", "5. seat 1", "5. ", "not your turn"),
        ("flotylla", "5. seat 0", "6. seat 0", "6. ", "Move 5 should come here"),
        ("flotylla", "5. seat 0", "five seat 0", "five", "Write a move as"),
        ("flotylla", "0: fleet A1-A5 C1-C4 E1-E3 G1-G3 I1-I2", "0: fleet random", "1. ", "chance"),
        ("flotylla", "0: fleet A1-A5", "0: fleet B1-B5", "Secret", "not with its secret"),
        ("flotylla", ":fleet A1-A5", ":fleet B1-B5", "Secret", "does not match its commitment"),
        ("flotylla", "Secret: ", "Secret: 0", "Secret", "32 hex digits"),
        ("flotylla", "Points: 17", "Points: 16", "Points", "points of seat 0 are 17"),
        ("flotylla", "Points: 17", "Points: many", "Points", "Expected `int"),
        ("flotylla", "Winner: 0", "Winner: 1", "[Outcome]", "with seat 0 winning"),
        ("flotylla", "Winner: 0", "Winner: 0\n Winner: 1", " Winner", "given twice"),
        ("flotylla", "seat 1 is out: RESIGNATION\n", "", "[Outcome]", "not over"),
        ("flotylla", "out: RESIGNATION", "out: FLEET_SUNK", "seat 1 is", "cannot have gone out"),
        ("flotylla", "Game: FLOTYLLA", "Game: CHESS", "Game", "one of: FLOTYLLA, KOD"),
        ("flotylla", "First seat: 0", "First seat: 2", "First seat", "from 0 to 1"),
        ("flotylla", "Sunk report", "Sank report", "Sank report", "no house rule"),
        ("kod", "Move limit: 300", "Move limit: 3", "Move limit", "from 20 to 2000"),
        ("kod", "#.#/### RED", "#.#/## RED", "Deck", "needs five"),
        ("kod", "seat 1 is out: FALSE_CLAIM\n", "", "2. ", "omits that seat 1 went out"),
        ("kod", "3. seat 2: B@", "3. seat 2: Y@", "3. ", "previous move used"),
        ("kod", "Reason: AGREEMENT", "Reason: MOVE_LIMIT", "[Outcome]", "not over"),
    ],
)
def test_a_change_is_named_with_its_line(sample, name, old, new, blamed, message):
    text = sample(f"{name}.txt").replace(old, new, 1)
    first = problems(text)[0]
    assert message in first.message
    assert text.splitlines()[first.line - 1].startswith(blamed)


def test_a_card_from_outside_the_deck_is_caught_even_with_a_fitting_commitment(sample):
    seat = verify(sample("kod.txt").encode()).seats[0]
    secret = f"{'0' * 32}:##### RED"
    text = sample("kod.txt").replace(seat.secret, secret)
    text = text.replace(seat.commitment, hashlib.sha256(secret.encode()).hexdigest())
    assert "a different card from the deck" in problems(text)[0].message


def test_flotylla_cannot_end_in_an_agreed_draw(sample):
    text = sample("flotylla.txt").replace("seat 1 is out: RESIGNATION\n", "")
    assert "not over" in problems(text.replace("RESIGNATION", "AGREEMENT"))[0].message


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"R@D5"', '"R@A1"', "moves[0]: Move 1 cannot be played. A1 is not next to"),
        ('"number": 1', '"number": "1"', "moves[0].number: Expected `int`"),
        ('"game": "KOD",', '"game": "KOD"', "line 5: This is not valid JSON"),
        ('"game": "KOD",', '"game": "KOD", "game": "KOD",', "“game” is given twice"),
        ('"Ola"', '"\\ud800"', "not valid JSON"),
        ('"format": 1', '"format": 3', "has format 3"),
    ],
)
def test_a_change_to_the_json_is_named_with_its_place(sample, old, new, said):
    assert said in str(problems(sample("kod.json").replace(old, new))[0])


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "not a Stolik record"),
        ("{}", "not a Stolik record"),
        ("Stolik record, format 3", "has format 3"),
        ("Stolik record, format 1\nGame: KOD", "line 2: The record ends before"),
        ('{"a":' * 100_000, "not valid JSON"),
        (" " * 3_000_000, "too large"),
    ],
    ids=range(6),
)
def test_what_is_no_record_is_refused(text, said):
    assert said in str(problems(text)[0])


PIECES = [
    *(b"", b"\n", b"\0", b"\xff", b":", b"/", b"-1", b"9" * 5000, b"null", b"[]", b"{}", b"true"),
    *(b'"', b"\\ud800", b"!", b"[Seat 2]\n", b"seat 0 is out: TIMEOUT\n", b"Deck / Cards: 1\n"),
]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_record_is_refused_or_still_tells_of_the_same_play(sample, name):
    rng, whole = Random(name), sample(name).encode()
    original, refused = verify(whole), 0
    for _ in range(700):
        start, other = rng.randrange(len(whole)), rng.randrange(len(whole))
        piece = rng.choice([rng.choice(PIECES), whole[other : other + rng.randrange(40)]])
        try:
            record = verify(whole[:start] + piece + whole[start + rng.choice([0, 1, 2, 30]) :])
        except BadRecord:
            refused += 1
        else:
            assert record.outcome == original.outcome
            assert [s.secret for s in record.seats] == [s.secret for s in original.seats]
    assert refused > 350
