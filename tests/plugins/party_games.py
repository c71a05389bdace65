"""Small games, each with a feature that the built-in ones lack. It is installed as a plug-in."""

import os
from dataclasses import dataclass, replace
from enum import Enum
from typing import Literal

from stolik import BasicView, Game, HouseRules, IllegalMove, option

BEATS = {"rock": "scissors", "paper": "rock", "scissors": "paper"}


@dataclass(frozen=True, kw_only=True)
class Hands(Game):
    """Moves at the same time, and a win that is worth one point."""

    name = "HANDS"
    title = "Hands"
    endings = {"SHOWN": "hands shown"}
    max_points = 1
    default_cycles = 1
    private = ("picks",)

    picks: tuple[str, str] = ("", "")

    def movers(self):
        return [seat for seat in self.seats if not self.picks[seat]]

    def legal_moves(self, seat):
        return list(BEATS)

    def after(self, seat, move, chance):
        picks = (move, self.picks[1]) if seat == 0 else (self.picks[0], move)
        game = replace(self, picks=picks)
        if not all(picks):
            return game
        return game.end("SHOWN", *(s for s in self.seats if BEATS[picks[s]] == picks[1 - s]))

    def view(self, seat):
        seen = [pick if self.outcome or s == seat else None for s, pick in enumerate(self.picks)]
        return BasicView(data={"picks": seen})


class Pace(Enum):
    SLOW = 1
    FAST = 2


class Refusal(Enum):
    TOO_FAR = "Take at most %(most)s steps."


@dataclass(frozen=True, kw_only=True)
class RelayRules(HouseRules):
    distance: float = option(4.5, "Distance", least=0.5, most=20)
    pace: Pace = Pace.SLOW
    weather: Literal["sun", "rain"] = "sun"
    hurdles: tuple[int, ...] = option((), "Hurdles", least=1, most=9)
    motto: str = "go  on"
    handicap: int | None = None
    is_final: bool = False


@dataclass(frozen=True, kw_only=True)
class Relay(Game[RelayRules]):
    """Two teams, scores, house rules of every type, and awkward notation."""

    name = "RELAY"
    title = "Relay"
    seat_counts = (4, 8)
    house_rules = RelayRules
    refusals = Refusal
    endings = {"A_TEAM_HAS_CROSSED_THE_FINISHING_LINE": "over the line"}

    run: tuple[int, int] = (0, 0)

    def teams(self):
        return [self.seats[::2], self.seats[1::2]]

    def legal_moves(self, seat):
        return ['step (1)  "żwawo"', "leap\n(2)"]

    def check(self, seat, move):
        if move == "fly":
            raise IllegalMove(Refusal.TOO_FAR, most=2)
        super().check(seat, move)

    def after(self, seat, move, chance):
        run = list(self.run)
        run[seat % 2] += 1 + move.startswith("leap")
        game = replace(self, run=tuple(run))
        if run[seat % 2] < self.rules.distance:
            return game.next_turn()
        return game.end(*self.endings, *self.teams()[seat % 2])

    def score(self, seat):
        return self.run[seat % 2] - self.rules.distance

    def view(self, seat):
        return BasicView(f"<b>{self.run}</b>")


@dataclass(frozen=True, kw_only=True)
class Raft(Game):
    """Cooperative, and faulty where a player asks for it."""

    name = "RAFT"
    title = "Raft"
    seat_counts = (2, 3)
    is_cooperative = True
    endings = {"ASHORE": "ashore", "SUNK": "sunk"}

    def legal_moves(self, seat):
        return [
            "row",
            "land",
            "capsize",
            *["raise", "stall", "invent"] * ("RAFT_FAULTS" in os.environ),
        ]

    def after(self, seat, move, chance):
        return {
            "row": self.next_turn,
            "land": lambda: self.end("ASHORE", *self.seats),
            "capsize": lambda: self.end("SUNK"),
            "raise": lambda: 1 / 0,
            "stall": lambda: replace(self, turn=9),
            "invent": lambda: self.end("UNDECLARED"),
        }[move]()

    def view(self, seat):
        return BasicView("At sea.")


@dataclass(frozen=True, kw_only=True)
class RaceRules(HouseRules):
    luck: float = option(0.5, "Luck", least=0, most=1)
    pace: Pace = Pace.SLOW
    hurdles: tuple[int, ...] = (1, 2)
    paces: tuple[Pace, ...] = ()
    motto: str | None = None


@dataclass(frozen=True, kw_only=True)
class Race(Hands):
    """For two, so that a tournament's form has to take its house rules."""

    name = "RACE"
    title = "Race"
    house_rules = RaceRules
