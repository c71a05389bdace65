"""A game whose moves are cells, columns, pairs of cells and hundreds of words. It is installed."""

from dataclasses import dataclass, replace

from stolik import BasicView, Game, HouseRules, option


@dataclass(frozen=True, kw_only=True)
class PawnsRules(HouseRules):
    size: int = option(4, "Size", least=4, most=32)


@dataclass(frozen=True, kw_only=True)
class Pawns(Game[PawnsRules]):
    name = "PAWNS"
    title = "Pawns"
    house_rules = PawnsRules

    marks: tuple[tuple[int, int], ...] = ((0, 0),)

    def legal_moves(self, seat):
        return ["b2", "3C", "4", "A1-B1", "A1-B2", *(f"wait {n}" for n in range(400))]

    def after(self, seat, move, chance):
        place = {"b2": (1, 1), "3C": (2, 2), "4": (3, 3), "A1-B1": (1, 0), "A1-B2": (1, 1)}
        return replace(self, marks=(*self.marks, place.get(move, (0, 0))))

    def view(self, seat):
        lines = range(self.rules.size)
        return BasicView(grid=[["X" * ((y, x) in self.marks) for x in lines] for y in lines])
