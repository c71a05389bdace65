"""The class that a game subclasses: what it declares, and the questions that it answers."""

from abc import abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, ClassVar, Generic, Self, cast

from typing_extensions import TypeVar

from stolik import limits, storage
from stolik.chance import Chance, new_seed
from stolik.endings import LEAVING, EndReason, Exit
from stolik.errors import IllegalMove, InvalidSetup, Rule
from stolik.house_rules import HouseRules
from stolik.moves import Move, Played
from stolik.phrases import Phrase as _
from stolik.turns import Turns
from stolik.views import BasicView, View

R = TypeVar("R", bound=HouseRules, default=HouseRules)
M = TypeVar("M", default=str)
V = TypeVar("V", bound=View, default=BasicView)

#: How a move reads to those who may not see it yet.
HIDDEN_MOVE = "?"


@dataclass(frozen=True, kw_only=True)
class Game(Turns, Generic[R, M, V]):
    """A game at one moment, secrets included. Nothing changes it: a move returns a new one.

    Subclass it as a frozen dataclass, whose fields are the pieces and have defaults. Its type
    arguments are its house rules, its move and its view.
    """

    house_rules: ClassVar[type[HouseRules]] = HouseRules
    #: The fields that no player sees, such as a deck.
    hidden: ClassVar[tuple[str, ...]] = ()
    #: The fields with an entry for each seat, which only that seat sees, such as hands.
    private: ClassVar[tuple[str, ...]] = ()

    rules: R
    #: All chance follows from it. It is shown once the match is over.
    seed: str = field(default="", repr=False)

    # What every game answers

    @abstractmethod
    def legal_moves(self, seat: int) -> Sequence[M]:
        """What a seat that is to move may play: at least one move."""

    @abstractmethod
    def after(self, seat: int, move: M, chance: Chance) -> Self:
        """The game after a move that `check` has passed, and that is already counted."""

    @abstractmethod
    def view(self, seat: int | None) -> V:
        """What a seat, or with None a spectator, may know."""

    # What a game may answer

    def setup(self, chance: Chance) -> Self:
        """Lay out what depends on the seats, the house rules or chance."""
        return self

    @classmethod
    def parse(cls, text: str) -> M:
        """Read a move, or raise `UnreadableMove`. Text that is left as it is gets looked up among
        the legal moves, whatever its case and spaces."""
        return cast(M, text)

    def check(self, seat: int, move: M) -> None:
        """Raise `IllegalMove` for a move in turn that the rules forbid."""
        if move not in self.legal_moves(seat):
            raise IllegalMove(Rule.NOT_ALLOWED)

    def without(self, seat: int, chance: Chance) -> Self:
        """Tidy up after a seat that has gone out of a game that goes on."""
        return self

    def shown(self, move: Played, viewer: int | None) -> str:
        """How a move reads to a viewer while the game runs."""
        is_awaiting_others = move.number > self.move_count - self.joint_moves
        return HIDDEN_MOVE if is_awaiting_others and move.seat != viewer else move.notation

    def answer(self, move: Played) -> str | None:
        """What the referee said to a move, for all to hear. It never changes afterwards."""
        return None

    def secret(self, seat: int) -> str | None:
        """What a seat has chosen in secret for the whole game, to be committed to."""
        return None

    def guess(self, seat: int, rng: Random) -> Self | None:
        """The game with all that a seat cannot see dealt afresh. With it, bots can search."""
        return None if self.has_secrets() else self

    def twin(self, seat: int, rng: Random) -> Self | None:
        """For `check_game`: a game that differs only in what a seat may not know. None leaves
        it to `guess`, or else to values from other games for the secret fields."""
        return None

    def dump_fields(self) -> dict[str, Any]:
        """The game's own fields, as JSON data."""
        return storage.dump_fields(self, base=Game)

    @classmethod
    def load_fields(cls, data: Mapping[str, Any]) -> dict[str, Any]:
        """The game's own fields, from what `dump_fields` gave in this or an earlier version."""
        return storage.load_fields(cls, data, base=Game)

    # What the platform calls

    @classmethod
    def has_secrets(cls) -> bool:
        return bool(cls.hidden or cls.private)

    @classmethod
    def deal(cls, rules: R, *, seats: int = 2, first_seat: int, rng: Random) -> Self:
        """A new game."""
        return cls.redeal(rules, first_seat=first_seat, secrets=[None] * seats, seed=new_seed(rng))

    @classmethod
    def redeal(
        cls, rules: R, *, first_seat: int, secrets: Sequence[str | None], seed: str = ""
    ) -> Self:
        """The start of the game that had this seed, and in which the seats held these secrets."""
        if not seed:
            raise InvalidSetup(_("This game needs its seed."))
        return cls.blank(rules, len(secrets), first_seat, seed=seed).setup(Chance(seed, 0))

    @classmethod
    def blank(cls, rules: R, seats: int, first_seat: int, **fields: Any) -> Self:
        cls.check_seats(seats)
        cls.check_first_seat(seats, first_seat)
        return cls(
            rules=rules, first_seat=first_seat, turn=first_seat, moves_made=(0,) * seats, **fields
        )

    def start(self) -> Self:
        """This game as it was dealt."""
        secrets = [self.secret(seat) for seat in self.seats]
        return self.redeal(self.rules, first_seat=self.first_seat, secrets=secrets, seed=self.seed)

    def moves_for(self, seat: int | None) -> Sequence[M]:
        """The legal moves of any viewer."""
        return self.legal_moves(seat) if seat is not None and seat in self.to_move else []

    def read(self, seat: int, text: str, rng: Random | None = None) -> M:
        """The move that a seat means. With `rng`, what it leaves to the server is settled."""
        move = self.parse(text)
        if isinstance(move, str):
            legal = {str(each): each for each in self.moves_for(seat)}
            alike = [each for spelt, each in legal.items() if _loosely(spelt) == _loosely(move)]
            move = legal.get(move, alike[0] if len(alike) == 1 else move)
        return move.settled(self.rules, rng) if rng and isinstance(move, Move) else move

    def play(self, seat: int, move: M | str) -> Self:
        """The game after a move, or `IllegalMove`."""
        parsed = self.read(seat, move) if isinstance(move, str) else move
        self.check_running()
        if seat not in self.to_move:
            raise IllegalMove(Rule.NOT_YOUR_TURN)
        self.check(seat, parsed)
        return self.advance(seat, parsed)

    def advance(self, seat: int, move: M) -> Self:
        """`play`, for a move that is known to be legal."""
        made = list(self.moves_made)
        made[seat] += 1
        number, awaited = sum(made), self.to_move
        game = replace(self, moves_made=tuple(made)).after(seat, move, Chance(self.seed, number))
        if not isinstance(game, Game):
            raise TypeError(f"after() must return the next game, not {game!r}")
        if not game.outcome and number >= limits.MOVES:
            return game.stop(EndReason.MOVE_LIMIT)
        if len(awaited) > 1 or self.joint_moves:
            is_same_turn = game.to_move and {*game.to_move} <= {*awaited} - {seat}
            return replace(game, joint_moves=self.joint_moves + 1 if is_same_turn else 0)
        return game

    def drop_out(self, seats: Collection[int], reason: str) -> Self:
        """Put seats out at one moment. If the game cannot go on, those who are left win."""
        self.check_running()
        return self._let_out(
            [Exit(s, reason, self.move_count) for s in self.still_in if s in seats]
        )

    def replay(self, moves: Iterable[tuple[int, str]], exits: Sequence[Exit] = ()) -> Self:
        """Play `(seat, notation)` pairs, and put seats out between them as `exits` says."""
        game = self._after_exits(exits)
        for seat, notation in moves:
            game = game.play(seat, notation)._after_exits(exits)
        return game

    def dump(self) -> dict[str, Any]:
        """The game as JSON data, without its house rules."""
        return {**storage.dump_turns(self, seed=self.seed), **self.dump_fields()}

    @classmethod
    def load(cls, rules: R, data: Mapping[str, Any]) -> Self:
        return cls(rules=rules, **{**storage.load_turns(cls, data), **cls.load_fields(data)})

    def _let_out(self, leaving: Sequence[Exit]) -> Self:
        # One at a time, as `exits` do not say who left together and a replay must end the same.
        game = self
        for exit in leaving:
            game = replace(game, exits=(*game.exits, exit))
            if exit.seat == game.turn and game.still_in:
                game = game.next_turn()
            if game.can_go_on:
                awaited = {*game.to_move}
                game = game.without(exit.seat, Chance(self.seed, f"exit {len(game.exits)}"))
                if game.outcome:
                    return game
                if not {*game.to_move} <= awaited:
                    game = replace(game, joint_moves=0)
        if leaving and not (game.can_go_on and game.to_move):
            return game.walk_over(leaving[-1].reason)
        return game

    def _after_exits(self, exits: Sequence[Exit]) -> Self:
        due = [
            exit
            for exit in exits
            if exit.after_move == self.move_count
            and exit.reason in LEAVING
            and exit.seat in self.still_in
        ]
        if due:
            self.check_running()
        return self._let_out(due)


AnyGame = Game[Any, Any, Any]


def _loosely(notation: str) -> str:
    return "".join(notation.split()).casefold()
