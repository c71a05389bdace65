"""Every rule word, provoked."""

import pytest

from stolik import EndReason, Game, IllegalMove, Rule, UnreadableMove
from stolik_flotylla.rules import Fire, PlaceFleet, Ship, ShipKind
from stolik_flotylla.rules import Rule as FlotyllaRefusal
from stolik_kod.rules import Color, Pass, Place, Slide, Swap
from stolik_kod.rules import Rule as KodRefusal
from tests.games.rules.positions import (
    ACROSS,
    WALLED_IN,
    battle,
    flotylla,
    kod,
    play,
    position,
    refusal,
)


def placing(cutter, **house_rules):
    return flotylla(**house_rules).play(0, ACROSS.replace("I1-I2", cutter))


#: How to break each rule, and what the sentence must then mention.
BREACHES = {
    Rule.GAME_OVER: (lambda: kod().stop(EndReason.ABORTED).play(0, "R@D5"), "is over"),
    Rule.NOT_YOUR_TURN: (lambda: kod().play(1, "R@D5"), "not your turn"),
    # Both games word their own refusals, so this one is the base class's check.
    Rule.NOT_ALLOWED: (lambda: Game.check(kod(), 0, Pass()), "not allowed"),
    Rule.OFF_BOARD: (lambda: kod().play(0, "r@h1"), "H1 is off the board"),
    FlotyllaRefusal.FLEET_FIRST: (lambda: flotylla().play(0, "B7"), "fleet random"),
    FlotyllaRefusal.FLEET_IS_FINAL: (lambda: battle().play(0, ACROSS), "cannot change"),
    FlotyllaRefusal.FLEET_INCOMPLETE: (lambda: placing(""), "five ships"),
    FlotyllaRefusal.SHIP_NOT_STRAIGHT: (lambda: placing("I1-J2"), "cutter is not straight"),
    FlotyllaRefusal.WRONG_SHIP_LENGTH: (lambda: placing("I1-I3"), "cutter must cover 2 cells"),
    FlotyllaRefusal.SHIP_OFF_BOARD: (lambda: Ship.at(ShipKind.CUTTER, 99, down=True), "from J10"),
    FlotyllaRefusal.SHIPS_OVERLAP: (lambda: placing("A5-A6"), "cutter overlaps the carrier"),
    FlotyllaRefusal.SHIPS_TOUCH: (
        lambda: placing("H4-H5", ships_may_touch=False),
        "touches the submarine",
    ),
    FlotyllaRefusal.ALREADY_FIRED: (lambda: play(battle(), "B7 A1 B7"), "at B7"),
    KodRefusal.COLOR_BANNED: (lambda: position("K R", banned="GR").play(0, "A2=G"), "red, green"),
    KodRefusal.SUPPLY_EMPTY: (lambda: position("K W W").play(0, "W@B1"), "grey"),
    KodRefusal.CELL_TAKEN: (lambda: kod().play(0, "R@D4"), "ball on D4"),
    KodRefusal.CELL_EMPTY: (lambda: kod().play(0, "A1-D5"), "no ball on A1"),
    KodRefusal.NOT_NEXT_TO_BALL: (lambda: kod().play(0, "R@E5"), "E5 is not next"),
    KodRefusal.NO_PATH: (lambda: position("R B\nK .").play(0, "A1-A3"), "way to A3"),
    KodRefusal.SAME_CELL: (lambda: position("K R").play(0, "A2-A2"), "another cell"),
    KodRefusal.BLACK_STAYS: (lambda: kod().play(0, "D4=R"), "black ball"),
    KodRefusal.SAME_COLOR: (lambda: position("K R").play(0, "A2=R"), "ball on A2"),
    KodRefusal.MUST_MOVE: (lambda: kod().play(0, "pass"), "no move is legal"),
    KodRefusal.PASS_CANNOT_CLAIM: (
        lambda: position(WALLED_IN, banned="RY").play(0, "pass!"),
        "“!”",
    ),
}


@pytest.mark.parametrize("rule", [*Rule, *FlotyllaRefusal, *KodRefusal], ids=lambda rule: rule.name)
def test_each_rule_can_be_broken_and_says_how_it_was(rule):
    breach, mention = BREACHES[rule]
    with pytest.raises(IllegalMove, match=mention) as refused:
        breach()
    assert refused.value.rule is rule


def test_a_refusal_is_translated_with_the_colours_in_it_but_not_the_cells():
    def translate(text):
        return {"red": "czerwony"}.get(text, f"[{text}]")

    banned = refusal(position("K", banned="R"), "R@A2").explain(translate)
    assert banned.startswith("[The previous move used czerwony.")
    assert refusal(kod(), "R@D4").explain(translate).startswith("[There is already a ball on D4.")


def test_nobody_leaves_or_stops_a_game_that_is_over():
    game = kod().stop(EndReason.AGREEMENT)
    with pytest.raises(IllegalMove, match="is over"):
        game.drop_out([0], EndReason.RESIGNATION)
    with pytest.raises(IllegalMove, match="is over"):
        game.stop(EndReason.ABORTED)


@pytest.mark.parametrize("cell", ["K1", "A11", "A0", "Z999"])
def test_a_shot_off_the_board_is_told_where_the_board_ends(cell):
    assert str(refusal(battle(), cell)).endswith("from A1 to J10.")


@pytest.mark.parametrize(
    ("game", "move"),
    [
        (battle(), Fire(-1)),
        (battle(), Fire(100)),
        (kod(), Place(Color.RED, -1)),
        (kod(), Place(Color.RED, 49)),
        (position("K R"), Slide(1, 49)),
        (position("K R"), Slide(-48, 7)),
        (position("K R"), Swap(-48, Color.BLUE)),
    ],
)
def test_a_move_built_in_code_cannot_leave_the_board(game, move):
    assert refusal(game, move).rule is Rule.OFF_BOARD


@pytest.mark.parametrize("cells", [0, 1 << 99, 1 << 99 | 1 << 55, 3 << 99, 3 << 89, 7 << 97])
def test_a_ship_built_in_code_must_lie_like_any_other(cells):
    *others, _cutter = flotylla().parse(ACROSS).fleet
    with pytest.raises(IllegalMove, match="cutter"):
        flotylla().play(0, PlaceFleet((*others, Ship(ShipKind.CUTTER, cells))))


@pytest.mark.parametrize(
    ("game", "move"),
    [(kod(), Fire(0)), (kod(), "B7"), (battle(), Place(Color.RED, 0)), (battle(), "R@D5")],
)
def test_a_move_of_the_other_game_is_unreadable_and_not_illegal(game, move):
    with pytest.raises(UnreadableMove):
        game.play(0, move)
