"""The referee of Flotylla."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache, lru_cache
from random import Random
from typing import Any, Self, TypeVar, cast

from stolik import Chance, EndReason, Game, IllegalMove, Played, UnreadableMove
from stolik import Phrase as _
from stolik.grid import Cell, cells_of
from stolik_flotylla.rules.fleet import GRID, Fleet, Ship, ShipKind, berths, check_fleet
from stolik_flotylla.rules.house_rules import FlotyllaRules, SunkReport
from stolik_flotylla.rules.moves import Fire, FlotyllaMove, PlaceFleet, parse_move
from stolik_flotylla.rules.refusals import Rule
from stolik_flotylla.rules.view import Board, FlotyllaView, Shot, ShotResult

T = TypeVar("T")


class Ending(StrEnum):
    FLEET_SUNK = "FLEET_SUNK"


@dataclass(frozen=True, kw_only=True)
class Flotylla(Game[FlotyllaRules, FlotyllaMove, FlotyllaView]):
    name = "FLOTYLLA"
    title = "Flotylla"
    summary = _("Battleships for two. Hide your fleet, and find theirs first.")
    endings = {Ending.FLEET_SUNK: _("fleet sunk")}
    refusals = Rule
    words = {"fleet": _("fleet"), "MISS": _("miss"), "HIT": _("hit"), "SUNK": _("sunk")}
    private = ("fleets",)
    house_rules = FlotyllaRules
    seat_counts = range(2, 3)
    allows_draws = False
    max_points = sum(kind.points for kind in ShipKind)
    losing_points = frozenset({0, *range(2, 16)})
    prizes = tuple((kind.label, kind.points) for kind in ShipKind)
    prizes_title = _("Ships sunk")
    default_cycles = 1
    typical_minutes = 20

    #: Empty until placed.
    fleets: tuple[Fleet, ...] = ((), ())
    #: The shots fired at each seat's board, oldest first.
    shots: tuple[tuple[Shot, ...], ...] = ((), ())

    @classmethod
    def deal(
        cls, rules: FlotyllaRules, *, seats: int = 2, first_seat: int, rng: Random | None = None
    ) -> Self:
        return cls.blank(rules, seats, first_seat)

    @classmethod
    def redeal(
        cls, rules: FlotyllaRules, *, first_seat: int, secrets: Sequence[str | None], seed: str = ""
    ) -> Self:
        return cls.blank(rules, len(secrets), first_seat)  # the fleets arrive as moves

    @classmethod
    def parse(cls, text: str) -> FlotyllaMove:
        return parse_move(text)

    def movers(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.seats if not self.fleets[seat]) or (self.turn,)

    def legal_moves(self, seat: int) -> list[FlotyllaMove]:
        return self.view(seat).legal_moves()

    def check(self, seat: int, move: FlotyllaMove) -> None:
        """`after` refuses as it goes."""

    def view(self, seat: int | None) -> FlotyllaView:
        return FlotyllaView(
            rules=self.rules,
            seat=seat,
            to_move=self.to_move,
            is_over=self.outcome is not None,
            boards=tuple(
                Board(owner, bool(fleet), self._ships_seen(owner, by=seat), self.shots[owner])
                for owner, fleet in enumerate(self.fleets)
            ),
        )

    def shown(self, move: Played, viewer: int | None) -> str:
        return (
            "fleet" if move.notation.startswith("fleet") and move.seat != viewer else move.notation
        )

    def answer(self, move: Played) -> str | None:
        return self.view(None).answer(move.seat, move.notation)

    def twin(self, seat: int, rng: Random) -> Self:
        """The others' ships that have not been hit lie elsewhere."""
        moved = (
            f if owner == seat else self._moved(owner, rng) for owner, f in enumerate(self.fleets)
        )
        return replace(self, fleets=tuple(moved))

    def _moved(self, owner: int, rng: Random) -> Fleet:
        fleet, fired = list(self.fleets[owner]), cells_of(s.cell for s in self.shots[owner])
        for index, ship in enumerate(fleet):
            if not ship.cells & fired:
                taken = fired | sum(other.cells for other in fleet if other != ship)
                fleet[index] = rng.choice([b for b in berths(ship.kind) if not b.cells & taken])
        return tuple(fleet)

    def secret(self, seat: int) -> str | None:
        return _dump_fleet(self.fleets[seat])

    def _ships_seen(self, owner: int, *, by: int | None) -> tuple[Ship, ...]:
        if by == owner or self.outcome:
            return self.fleets[owner]
        return self._sunk(owner) if self.rules.sunk_report is SunkReport.CELLS else ()

    def _sunk(self, owner: int) -> tuple[Ship, ...]:
        fired = cells_of(shot.cell for shot in self.shots[owner])
        return tuple(ship for ship in self.fleets[owner] if not ship.cells & ~fired)

    def after(self, seat: int, move: FlotyllaMove, chance: Chance) -> Self:
        match move:
            case PlaceFleet(fleet):
                return self._place(seat, fleet)
            case Fire(cell):
                return self._fire(seat, cell)
        raise UnreadableMove(_("That move belongs to another game. Send a fleet or a shot."))

    def _place(self, seat: int, fleet: Fleet | None) -> Self:
        if self.fleets[seat]:
            raise IllegalMove(Rule.FLEET_IS_FINAL)
        if fleet is None:
            raise ValueError("Draw the random fleet first, with move.settled(rules, rng).")
        check_fleet(fleet, may_touch=self.rules.ships_may_touch)
        return replace(self, fleets=_with(self.fleets, seat, fleet))

    def _fire(self, seat: int, cell: Cell) -> Self:
        if not self.fleets[seat]:
            raise IllegalMove(Rule.FLEET_FIRST)
        GRID.check(cell)
        target = 1 - seat
        shot = self._answer(target, cell)
        game = replace(self, shots=_with(self.shots, target, (*self.shots[target], shot)))
        if shot.result is ShotResult.SUNK and len(game._sunk(target)) == len(ShipKind):
            return game.end(Ending.FLEET_SUNK, seat)
        if shot.result is not ShotResult.MISS and self.rules.extra_shot_on_hit:
            return game
        return game.next_turn()

    def _answer(self, target: int, cell: Cell) -> Shot:
        fired = cells_of(shot.cell for shot in self.shots[target])
        if fired >> cell & 1:
            raise IllegalMove(Rule.ALREADY_FIRED, cell=GRID.names[cell])
        ship = next((ship for ship in self.fleets[target] if ship.cells >> cell & 1), None)
        if ship is None:
            return Shot(cell, ShotResult.MISS)
        if ship.cells & ~fired != 1 << cell:
            return Shot(cell, ShotResult.HIT)
        named = self.rules.sunk_report is not SunkReport.PLAIN
        return Shot(cell, ShotResult.SUNK, ship.kind if named else None)

    def losers_points(self, seat: int) -> int:
        if self.outcome and self.outcome.reason is EndReason.FORFEIT:
            return 0
        return sum(ship.kind.points for ship in self._sunk(1 - seat))

    def dump(self) -> dict[str, Any]:
        """The fleets say whether one of them is awaited."""
        data = super().dump()
        data.pop("joint_moves", None)
        return data

    def dump_fields(self) -> dict[str, Any]:
        return {
            "fleets": [_dump_fleet(fleet) for fleet in self.fleets],
            "shots": [" ".join(map(_dump_shot, shots)) for shots in self.shots],
        }

    @classmethod
    def load_fields(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        return {
            "joint_moves": int(data["fleets"].count(None) == 1),
            "fleets": tuple(map(_load_fleet, data["fleets"])),
            "shots": tuple(tuple(map(_load_shot, shots.split())) for shots in data["shots"]),
        }


def _with(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


# Every move loads and dumps the same fleets and shots again, so their text is cached.


@lru_cache(maxsize=4096)
def _dump_fleet(fleet: Fleet) -> str | None:
    return str(PlaceFleet(fleet)) if fleet else None


@lru_cache(maxsize=4096)
def _load_fleet(text: str | None) -> Fleet:
    return (cast(PlaceFleet, parse_move(text)).fleet or ()) if text else ()


@cache
def _dump_shot(shot: Shot) -> str:
    return ":".join(filter(None, (GRID.names[shot.cell], shot.result, shot.ship)))


@cache
def _load_shot(text: str) -> Shot:
    cell, result, *ship = text.split(":")
    return Shot(GRID.cell(cell), ShotResult(result), ShipKind(ship[0]) if ship else None)
