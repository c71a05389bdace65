"""Two games that differ only in a secret, and get the same moves and answers, look the same."""

from dataclasses import replace
from random import Random

from stolik import IllegalMove
from stolik_flotylla import Flotylla
from stolik_flotylla.rules import Fire, PlaceFleet, ShipKind, SunkReport, berths, check_fleet
from stolik_kod import Kod
from tests.games.rules.flotylla_and_kod_games import stories


def all_that_is_seen(game, moves, viewer):
    view = game.view(viewer)
    return (
        view,
        view.drawing(),
        view.legal_moves(),
        [view.notation(seat, notation) for seat, notation in moves],
        game.points,
    )


def assert_alike(game, moves, twin, twin_moves, *, owner):
    for viewer in {None, *game.seats} - {owner}:
        assert all_that_is_seen(game, moves, viewer) == all_that_is_seen(twin, twin_moves, viewer)
    assert game.view(owner) != twin.view(owner)


def test_a_view_of_kod_never_depends_on_a_hidden_card():
    rng, compared = Random(1), 0
    for story in stories(Kod):
        start = story[0].game
        owner = rng.choice(start.seats)
        cards = list(start.cards)
        cards[owner] = rng.choice([card for card in start.rules.deck.cards if card not in cards])
        twin, played = replace(start, cards=tuple(cards)), 0
        for moment in story[:-1]:
            new_moves, played = moment.moves[played:], len(moment.moves)
            twin = twin.replay(new_moves, moment.game.exits)
            if twin.outcome or any(s == owner and m.endswith("!") for s, m in new_moves):
                break  # the card has been shown
            if played % 3 == 0:
                assert_alike(moment.game, moment.moves, twin, moment.moves, owner=owner)
                compared += 1
    assert compared > 150


def answers(fleet, cells, report):
    """What the owner of a fleet must say to shots at these cells."""
    fired, said = 0, []
    for cell in cells:
        fired |= 1 << cell
        ship = next((ship for ship in fleet if ship.cells >> cell & 1), None)
        if ship is None or ship.cells & ~fired:
            said.append("HIT" if ship else "MISS")
        else:
            said.append({SunkReport.PLAIN: "SUNK", SunkReport.SHIP: ship.kind}.get(report, ship))
    return said


def fleet_with_the_same_answers(fleet, cells, rules, rng):
    said = answers(fleet, cells, rules.sunk_report)
    carrier, battleship, frigate, submarine, cutter = fleet
    traded = replace(frigate, cells=submarine.cells), replace(submarine, cells=frigate.cells)
    other = (carrier, battleship, *traded, cutter)
    for _attempt in range(100):
        try:
            check_fleet(other, may_touch=rules.ships_may_touch)
            if answers(other, cells, rules.sunk_report) == said:
                fleet = other
        except IllegalMove:
            pass
        moved = rng.choice(berths(rng.choice(list(ShipKind))))
        other = tuple(moved if ship.kind is moved.kind else ship for ship in fleet)
    return fleet


def test_a_view_of_flotylla_never_depends_on_a_hidden_fleet():
    rng, compared, with_wrecks = Random(1), 0, 0
    for story in stories(Flotylla):
        for moment in story[1:-1:6]:
            game, moves = moment.game, moment.moves
            owner = rng.choice([seat for seat in game.seats if game.fleets[seat]])
            theirs = [game.parse(notation) for seat, notation in moves if seat != owner]
            cells = [move.cell for move in theirs if isinstance(move, Fire)]
            fleet = fleet_with_the_same_answers(game.fleets[owner], cells, game.rules, rng)
            if fleet != game.fleets[owner]:
                placing = (owner, game.secret(owner))
                twin_moves = [(owner, str(PlaceFleet(fleet))) if m == placing else m for m in moves]
                assert_alike(game, moves, story[0].game.replay(twin_moves), twin_moves, owner=owner)
                compared += 1
                with_wrecks += "SUNK" in answers(fleet, cells, SunkReport.PLAIN)
    assert compared > 50
    assert with_wrecks > 5
