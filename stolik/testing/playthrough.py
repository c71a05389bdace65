"""Plays one random game, and checks its moves, storage, views, ending and replay."""

import json
from dataclasses import fields
from random import Random
from typing import Any

from stolik import bots, limits, parts
from stolik.declarations import BadGame, check_notation, check_seats, check_state
from stolik.endings import LEAVING, EndReason, Result
from stolik.errors import RulesError
from stolik.game import AnyGame
from stolik.house_rules import HouseRules
from stolik.levels import Level
from stolik.moves import Played
from stolik.testing.secrets import SecretChecks
from stolik.views import View

#: Every moment up to this move is checked, and fewer and fewer after it.
_THOROUGH_MOVES = 12
_MOVES_TRIED = 6
_NONSENSE = ("", "no such move", "99999999999", "-1", "²", "\0", "%s {0}")


class Playthrough:
    game: AnyGame

    def __init__(
        self, kind: type[AnyGame], rules: HouseRules, seats: int, seed: str, *, with_leavers: bool
    ) -> None:
        self.kind, self.rules, self.seats, self.with_leavers = kind, rules, seats, with_leavers
        self.rng = Random(seed)
        self.first_seat = self.rng.randrange(seats)
        self.moves: list[Played] = []
        self._steps: list[str] = []
        self._answers: list[str | None] = []
        self._listed: list[str] = []
        self._committed: dict[int, str] = {}

    def story(self) -> str:
        rules = "standard rules" if self.rules == type(self.rules)() else repr(self.rules)
        setup = f"{self.seats} seats, seat {self.first_seat} first, {rules}."
        return f"{setup}\nMoves: {'; '.join(self._steps) or 'none'}"

    def run(self, secrets: SecretChecks) -> None:
        rng = self.rng
        start = self.kind.deal(self.rules, seats=self.seats, first_seat=self.first_seat, rng=rng)
        self.game = start
        _need(not start.outcome, "the game is over before its first move")
        _need(start.start() == start, "one seed gave two deals: use `chance`, and no other source")
        secrets.check_deal(start, rng)
        while not self.game.outcome:
            if rng.randrange(len(self.moves) + 1) < _THOROUGH_MOVES:
                self._check_moment()
                self._check_moves()
                secrets.check(self.game, self.moves, [*_NONSENSE[:2], *self._listed[-30:]], rng)
            self._step()
        self._check_moment()
        self._check_ending()
        self._check_bot(start)

    def _step(self) -> None:
        game, rng = self.game, self.rng
        if self.with_leavers and not rng.randrange(8):
            seats = rng.sample(game.still_in, rng.choice((1, 1, 2)))
            self._steps.append(f"seats {seats} leave")
            self.game = game.drop_out(seats, rng.choice(LEAVING))
            return
        seat = rng.choice(game.to_move)
        notation = str(game.read(seat, str(rng.choice(self._legal(seat))), rng))
        self._steps.append(f"{len(self.moves) + 1}. seat {seat}: {notation}")
        self.moves.append(Played(len(self.moves) + 1, seat, notation))
        self.game = game.play(seat, notation)
        _need(isinstance(self.game, self.kind), f"the move gave {self.game!r}, not the next game")
        check_seats(self.game)
        self._answers.append(self.game.answer(self.moves[-1]))

    def _legal(self, seat: int) -> list[Any]:
        moves = list(self.game.legal_moves(seat))
        _need(moves, f"seat {seat} is to move and has no legal move, not even a pass")
        return moves

    def _check_moment(self) -> None:
        game = self.game
        check_state(game, game.dump())
        rules = self.kind.house_rules.load(_stored(game.rules.dump()))
        # Play goes on from what was stored, as it does on the server.
        self.game = self.kind.load(rules, _stored(game.dump()))
        for field in fields(game):
            before, after = getattr(game, field.name), getattr(self.game, field.name)
            changed = f"stored and read again by its annotation, {field.name} = {before!r}"
            _need(before == after or not field.compare, f"{changed} became {after!r}")
        for seat in game.seats:
            secret = game.secret(seat)
            _need(self._committed.get(seat, secret) == secret, f"the secret of seat {seat} changed")
            if secret is not None:
                is_short = 0 < len(secret) <= limits.SECRET_LENGTH and secret.isprintable()
                _need(
                    is_short, f"a secret must be a line of 1 to {limits.SECRET_LENGTH} characters"
                )
                self._committed[seat] = secret
        for viewer in (*game.seats, None):
            _check_view(game.view(viewer))

    def _check_moves(self) -> None:
        game, rng, before = self.game, self.rng, _stored(self.game.dump())
        seat = rng.choice(game.to_move)
        legal = self._legal(seat)
        notations = [str(move) for move in legal]
        _need(len({*legal}) == len({*notations}) == len(legal), "two legal moves are written alike")
        for notation in rng.sample(notations, min(_MOVES_TRIED, len(notations))):
            check_notation(notation)
            _need(str(game.read(seat, notation)) == notation, f"{notation!r} reads as another move")
            move = game.read(seat, notation, rng)
            try:
                once, twice = game.play(seat, move), game.play(seat, move)
            except RulesError as error:
                raise BadGame(f"the legal move {notation!r} was refused: {error}") from error
            _need(
                _stored(game.dump()) == before, f"{notation!r} changed the game that it was given"
            )
            _need(
                once == twice, f"{notation!r} gave two results: use `chance`, and no other source"
            )
        unlisted = [each for each in (*_NONSENSE, *self._listed) if each not in notations]
        for notation in rng.sample(unlisted, min(2 * _MOVES_TRIED, len(unlisted))):
            self._check_refused(seat, notation, notations)
        self._listed = [*self._listed[-50:], *rng.sample(notations, min(10, len(notations)))]

    def _check_refused(self, seat: int, notation: str, listed: list[str]) -> None:
        try:
            self.game.play(seat, self.game.read(seat, notation, self.rng))
        except RulesError as error:
            _need(str(error), "a refusal says nothing")
        except Exception as error:
            raise BadGame(f"seat {seat} sent {notation!r}, and it raised {error!r}") from error
        else:
            is_alias = str(self.game.read(seat, notation)) in listed
            _need(is_alias, f"seat {seat} could play {notation!r}, which is not a legal move")

    def _check_bot(self, start: AnyGame) -> None:
        """Last, so that a fault of the rules is found by moves that can be shown."""
        history = [(move.seat, move.notation) for move in self.moves[:5]][:-1]
        game = start.replay(history, [exit for exit in self.game.exits if exit.after_move < 5])
        self._steps.append(f"then a bot was asked for move {len(history) + 1}")
        for seat in game.to_move[:1]:
            move = bots.choose_move(game, seat, Level.EASY, history, self.rng)
            game.play(seat, game.read(seat, str(move), self.rng))

    def _check_ending(self) -> None:
        end, history = self.game, [(move.seat, move.notation) for move in self.moves]
        assert end.outcome
        for seat, (result, points) in enumerate(
            zip(end.results or (), end.points or (), strict=True)
        ):
            is_possible = result is not Result.LOST or points in end.losing_points
            _need(is_possible, f"seat {seat} lost with {points}, which is not in losing_points")
            may_draw = end.allows_draws or end.outcome.reason == EndReason.MOVE_LIMIT
            _need(result is not Result.DRAWN or may_draw, "it was drawn, but allows_draws is False")
            json.dumps(end.score(seat), allow_nan=False)
        _need([*map(end.answer, self.moves)] == self._answers, "the answer to a move changed later")
        _need(
            end.start().replay(history, end.exits) == end, "a replay of the moves ends differently"
        )
        if reviewer := parts.module(self.kind, "review") if len(history) < 10 else None:
            json.dumps(reviewer.review(end.start(), history, end.exits), allow_nan=False)


def _check_view(view: object) -> None:
    if not isinstance(view, View):
        raise BadGame(f"view() gave {view!r}, not a BasicView")
    basic = view.basic()
    _need(isinstance(basic.text, str), "a view's text must be a string")
    _need(isinstance(basic.json(), dict | None), "a view's data must be a dict")
    for row in basic.grid:
        _need(all(isinstance(cell, str) for cell in row), "a grid's cells must be strings")
        _need(len(row) == len(basic.column_names), "a grid's rows must have a cell for each column")
        _need(max(len(row), len(basic.grid)) <= limits.GRID_SIDE, "a grid is too large")
    size = len(str(basic).encode()) + len(json.dumps(basic.json()))
    _need(size <= limits.STATE_BYTES, f"a view takes more than {limits.STATE_BYTES} bytes")


def _stored(data: object) -> Any:
    """As PostgreSQL gives it back, which keeps no order of keys."""
    return json.loads(json.dumps(data, sort_keys=True, allow_nan=False))


def _need(holds: object, problem: str) -> None:
    if not holds:
        raise BadGame(problem)
