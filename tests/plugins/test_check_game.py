"""`check_game` passes sound games, and finds each kind of planted fault."""

import pytest

from games.registry import GAMES
from stolik.testing import CheckFailed, check_game
from tests.plugins.installing import CLOSE_CALL, FOUR_IN_A_ROW, PARTY_GAMES, load

NO_GUESS = CLOSE_CALL.replace("def guess", "def no_guess")
SOURCES = {
    "FourInARow": FOUR_IN_A_ROW,
    "CloseCall": CLOSE_CALL,
    **dict.fromkeys(("Hands", "Relay", "Raft"), PARTY_GAMES),
}
TEXT = '"\\n".join(lines)'


@pytest.mark.parametrize("name", GAMES)
def test_every_installed_game_passes(name):
    assert check_game(GAMES[name], games=12).twins > 20


@pytest.mark.parametrize("name", SOURCES)
def test_a_sound_game_passes(tmp_path, name):
    game = load(tmp_path, SOURCES[name], name)
    assert check_game(game, games=15).endings & set(game.endings)


def test_secrets_are_checked_in_a_game_that_cannot_guess(tmp_path):
    assert check_game(load(tmp_path, NO_GUESS, "CloseCall"), games=6).twins > 10


def test_the_guides_first_game_is_under_100_lines():
    assert len(FOUR_IN_A_ROW.splitlines()) < 100


def four(old, new):
    return "FourInARow", FOUR_IN_A_ROW, old, new


def call(old, new, source=CLOSE_CALL):
    return "CloseCall", source, old, new


FAULTS = {
    "has no legal move": four("len(column) < HEIGHT", "len(column) < 1"),
    "written alike": four("[str(x + 1) for", "[str(x // 2 + 1) for"),
    "which is not a legal move|it raised": four(
        "    def disc(", "    def check(self, seat, move): pass\n\n    def disc("
    ),
    "not among the endings": four('game.end("FOUR_IN_A_ROW"', 'game.end("FOUR"'),
    "are not all seats": four('"FOUR_IN_A_ROW", seat)', '"FOUR_IN_A_ROW", seat + 2)'),
    "stored and read again": four("columns=tuple(columns)", "columns=columns"),
    "seats to move are": four("game.next_turn()", "replace(game, turn=2)"),
    "raised IndexError.*, at line .* of .*game_": four(
        "DISCS[seat]", "DISCS[self.move_count // 9]"
    ),
    "not a BasicView": four("BasicView(grid=rows)", "rows"),
    "needs @dataclass": four("@dataclass(frozen=True, kw_only=True)\n", ""),
    "field turn has a name": four("    columns:", "    turn: int = 0\n    columns:"),
    "over before its first move": four(
        "    def disc(", '    def setup(self, c): return self.end("BOARD_FULL")\n\n    def disc('
    ),
    "gave two results": call(
        "game, dice=chance.roll() + chance.roll()).next", "game, dice=Random().randint(2, 12)).next"
    ),
    "one seed gave two deals": call("chance.sample", "Random().sample"),
    "winners .* still in": call(
        "*(each for each in self.still_in if", "*(each for each in self.seats if 1 or"
    ),
    "views differ": call(
        '    hidden = ("deck",)', "    #", NO_GUESS.replace("    private =", "    #")
    ),
    "view of seat . gives away": call(TEXT, f"{TEXT} + str(self.hands)"),
    "gives away what it may not know of (deck or )?hands": call(
        '"hand": hand', '"hand": hand, "sum": sum(map(sum, self.hands))', NO_GUESS
    ),
    "gives away what it may not know of deck": call(TEXT, f"{TEXT} + str(self.deck[0])", NO_GUESS),
    "view of a spectator gives away": call("() if seat is None", "self.hands[0] if seat is None"),
    "gives away": call(TEXT, f"{TEXT} + self.seed"),
    "legal moves of seat . gives away": call(
        "set(self.hands[seat]))]", "set(self.hands[seat]), reverse=self.deck[0] > 6)]"
    ),
    "depends on the real secrets": call(
        "sorted(self.deck + sum(others, ()))", "list(self.deck + sum(others, ()))"
    ),
    "guess.. never changes hands": call(
        "        others = [",
        "        deck = rng.sample(sorted(self.deck), len(self.deck))\n"
        "        return replace(self, deck=tuple(deck))\n        others = [",
    ),
    "gives away (what it may not know of picks|whether)": (
        "Hands",
        PARTY_GAMES,
        "self.outcome or s == seat",
        "True",
    ),
    "its play has a name": four("def disc(", "def play(self): pass\n    def disc("),
    "Stolik calls check": four("def disc(", "def check(self, x): pass\n    def disc("),
    "seat_counts may be meant": four("    columns:", "    seat_count = 3\n    columns:"),
    "must return the next game": four("return game.next_turn()", "game.next_turn()"),
    "with its comma": call('("hands",)', '("hands")'),
    "neither `hidden` nor `private`": call('private = ("hands",)', ""),
    "own entry of hands": call("hand if owner == seat else", "hand[::-1] if owner == seat else"),
    "the refusal of .* gives a secret away": call(
        "    def score(",
        "    def check(self, seat, move):\n"
        "        if move not in self.legal_moves(seat):\n"
        "            raise __import__('stolik').IllegalMove(str(self.hands))\n"
        "    def score(",
    ),
    "is nearly always a copy": call(
        "    dice: int = 0\n",
        "    dice: int = 0\n    seen: tuple[tuple[int, ...], ...] = ()\n",
        NO_GUESS.replace("hands=tuple(hands),", "hands=tuple(hands), seen=tuple(hands),").replace(
            "deck=tuple(cards),", "deck=tuple(cards), seen=hands,"
        ),
    ),
    "allows_draws is False": (
        "Hands",
        PARTY_GAMES,
        "    max_points = 1",
        "    allows_draws = False",
    ),
}


@pytest.mark.parametrize(("found", "fault"), FAULTS.items(), ids=list(FAULTS))
def test_a_planted_fault_is_found(tmp_path, found, fault):
    name, source, old, new = fault
    assert source.count(old) == 1
    with pytest.raises(CheckFailed, match=found):
        check_game(load(tmp_path, source.replace(old, new), name))


def test_a_failure_gives_the_seed_and_moves_that_bring_it_back(tmp_path):
    game = load(tmp_path, FOUR_IN_A_ROW.replace("[seat]", "[self.move_count // 9]"), "FourInARow")
    texts = []
    for _again in range(2):
        with pytest.raises(
            CheckFailed, match=r"Seed 7, game \d+: 2 seats.*\nMoves: 1\. seat"
        ) as it:
            check_game(game, seed=7)
        texts.append(str(it.value))
    assert texts[0] == texts[1]


def test_a_check_that_plays_nothing_fails():
    with pytest.raises(CheckFailed, match="no move was played"):
        check_game(type("Unplayed", (GAMES["KOD"],), {"private": ()}), games=0)
