"""Checks that no view gives a secret away: a game must look the same as its twin, which differs
only in what the viewer may not know."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Sized
from dataclasses import replace
from itertools import product
from random import Random
from typing import Any

from stolik.chance import new_seed
from stolik.declarations import BadGame
from stolik.errors import RulesError
from stolik.game import AnyGame, Game
from stolik.moves import Played
from stolik.storage import own_fields

_REMEMBERED = 200


class SecretChecks:
    def __init__(self, kind: type[AnyGame]) -> None:
        self.kind, self.compared = kind, 0
        self._guesses = kind.guess is not Game.guess
        #: The values that each secret field has had, to make twins from.
        self._seen: dict[str, list[Any]] = defaultdict(list)
        self._varied: set[str] = set()
        #: At each moment, whether a secret field equalled a public one.
        self._copies: dict[tuple[str, str], list[bool]] = defaultdict(list)

    def check_deal(self, game: AnyGame, rng: Random) -> None:
        if game.has_secrets() or self._guesses:
            return
        other = game.deal(game.rules, seats=len(game.seats), first_seat=game.first_seat, rng=rng)
        if other.dump_fields() != game.dump_fields() and other.view(None) == game.view(None):
            raise BadGame("two deals differ and look the same: name the secret field in `hidden`")

    def check(
        self, game: AnyGame, moves: Sequence[Played], tries: Sequence[str], rng: Random
    ) -> None:
        """`tries` are moves whose refusals are compared too."""
        if not game.has_secrets() and not self._guesses:
            views = [game.view(viewer) for viewer in (*game.seats, None)]
            if any(view != views[0] for view in views):
                raise BadGame("its views differ: name the secret fields in `private` or `hidden`")
        seat = rng.choice(game.seats)
        twin = game.twin(seat, rng) or self._guess(game, seat, rng) or self._mixed(game, seat, rng)
        twin = replace(twin, seed=twin.seed and new_seed(rng))
        differing = [
            n for n in (*game.hidden, *game.private) if getattr(game, n) != getattr(twin, n)
        ]
        self._varied.update(differing)
        self.compared += bool(differing)
        for viewer in (seat, None):
            secret = f"what it may not know of {' or '.join(differing) or 'the seed'}"
            _compare(game, twin, viewer, moves, secret)
        for move in rng.sample(tries, min(4, len(tries))) if seat in game.to_move else ():
            if len({_refusal(game, seat, move), _refusal(twin, seat, move)} - {None}) > 1:
                raise BadGame(
                    f"the refusal of {move!r} gives a secret away: {_refusal(game, seat, move)}"
                )
        self._check_joint_turn(game, moves, rng)
        self._note_copies(game)

    def _note_copies(self, game: AnyGame) -> None:
        secret = (*game.hidden, *game.private)
        for name, other in product(secret, own_fields(type(game), Game).keys() - {*secret}):
            self._copies[name, other].append(getattr(game, name) == getattr(game, other))

    def gaps(self) -> Iterator[str]:
        for (name, other), equal in self._copies.items():
            if sum(equal) > 0.8 * len(equal):
                yield f"the public field {other} is nearly always a copy of the secret {name}"
        for name in sorted({*self.kind.hidden, *self.kind.private} - self._varied):
            if self._guesses and self.kind.twin is Game.twin:
                yield f"guess() never changes {name}, so bots would know it"
            else:
                yield f"{name} never varied, so it could not be checked: give the game a twin()"

    def _guess(self, game: AnyGame, seat: int, rng: Random) -> AnyGame | None:
        if not self._guesses or (guess := game.guess(seat, rng)) is None:
            return None
        dice = rng.random()
        for name in own_fields(type(game), Game).keys() - {*game.hidden, *game.private}:
            if getattr(guess, name) != getattr(game, name):
                raise BadGame(f"guess() changes {name}, which is in neither `hidden` nor `private`")
        for name in game.private:
            if getattr(guess, name)[seat] != getattr(game, name)[seat]:
                raise BadGame(f"guess() changes the seat's own entry of {name}")
        if game.guess(seat, Random(dice)) != game.guess(seat, Random(dice)):
            raise BadGame("guess() gave two results: use its `rng`, and no other source")
        if guess.guess(seat, Random(dice)) != game.guess(seat, Random(dice)):
            raise BadGame("guess() depends on the real secrets: sort what is unseen, then shuffle")
        return guess

    def _mixed(self, game: AnyGame, seat: int, rng: Random) -> AnyGame:
        """With values from other moments in the place of what the seat may not see."""
        if self.kind.twin is not Game.twin:
            return game
        changes = {name: self._other(name, getattr(game, name), rng) for name in game.hidden}
        for name in game.private:
            entries = getattr(game, name)
            if len(entries) != len(game.seats):
                raise BadGame(f"the private field {name} must have an entry for each seat")
            others = [self._other(name, entries[owner], rng) for owner in game.seats]
            others[seat] = entries[seat]
            changes[name] = (
                dict(enumerate(others)) if type(entries) is dict else type(entries)(others)
            )
        return replace(game, **changes)

    def _other(self, name: str, value: Any, rng: Random) -> Any:
        """A value of the same shape, as the size of a hand is seldom a secret."""
        seen = self._seen[name]
        if value not in seen:
            seen[:] = [*seen[-_REMEMBERED:], value]
        return rng.choice([v for v in seen if v != value and _shape(v) == _shape(value)] or [value])

    def _check_joint_turn(self, game: AnyGame, moves: Sequence[Played], rng: Random) -> None:
        """Whoever has yet to move learns nothing of a move that is hidden from them."""
        seat, *others = rng.sample(game.to_move, len(game.to_move))
        legal = list(game.legal_moves(seat))
        if not others or len(legal) < 2:
            return
        picks = [game.read(seat, str(move), rng) for move in rng.sample(legal, 2)]
        one, other = (game.play(seat, move) for move in picks)
        played = Played(len(moves) + 1, seat, str(picks[0]))
        for viewer in (others[0], None):
            if (
                one.joint_moves
                and other.joint_moves
                and one.shown(played, viewer) != played.notation
            ):
                secret = f"whether seat {seat} has just chosen {picks[0]} or {picks[1]}"
                _compare(one, other, viewer, moves, secret)


def _compare(
    game: AnyGame, twin: AnyGame, viewer: int | None, moves: Sequence[Played], secret: str
) -> None:
    def known(game: AnyGame) -> dict[str, object]:
        return {
            "view": game.view(viewer),
            "legal moves": [str(move) for move in game.moves_for(viewer)],
            "list of moves": [
                (game.shown(move, viewer), game.answer(move)) for move in moves[-20:]
            ],
        }

    here, there = known(game), known(twin)
    for part in here:
        if here[part] != there[part]:
            who = "a spectator" if viewer is None else f"seat {viewer}"
            shown = f"{here[part]!r}\nagainst {there[part]!r}"
            raise BadGame(f"the {part} of {who} gives away {secret}:\n{shown}")


def _refusal(game: AnyGame, seat: int, move: str) -> str | None:
    try:
        game.play(seat, game.read(seat, move, Random(0)))
    except RulesError as error:
        return str(error)
    return None


def _shape(value: object) -> object:
    if isinstance(value, str):
        return (str, bool(value))
    return (type(value), len(value) if isinstance(value, Sized) else None)
