"""What resolvers know of the request."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, TypeVar
from uuid import UUID

import strawberry
from graphql import DocumentNode

from api.graphql.compiled import Plan
from players.callers import Caller
from players.models import Player
from players.tokens import Scope

T = TypeVar("T")


class Context:
    def __init__(self, caller: Caller, document: DocumentNode, plan: Plan | None = None) -> None:
        self._caller = caller
        #: What to run, already measured and validated.
        self.document = document
        self.plan = plan
        #: Whether any resolver has asked who is calling. If none has, others can share the answer.
        self.is_personal = False
        self._has_mutated = False
        self._expected: dict[UUID, Player] = {}
        self._loaded: dict[object, dict[UUID, Any]] = {}

    @property
    def caller(self) -> Caller:
        self.is_personal = True
        return self._caller

    @property
    def viewer(self) -> Player | None:
        return self.caller.viewer

    def begin_mutation(self) -> None:
        """An earlier mutation of the request may have revoked the token or changed the account."""
        if self._has_mutated:
            self._caller = self._caller.again()
        self._has_mutated = True
        self._expected, self._loaded = {}, {}

    def actor(self, scope: Scope) -> Player:
        return self.caller.actor(scope)

    def chooser(self) -> Player:
        """For what a player hears and shows, which a suspension leaves to them."""
        return self.caller.actor(Scope.PLAY, even_if_suspended=True)

    def expect(self, players: Iterable[Player]) -> None:
        """Note players whose batched fields the answer will ask for."""
        self._expected.update((player.pk, player) for player in players)

    def load(self, loader: Callable[..., Mapping[UUID, T]], player: Player, **options: Any) -> T:
        """A player's part of `loader(players, **options)`, which runs for all who are expected."""
        loaded: dict[UUID, T] = self._loaded.setdefault((loader, *options.items()), {})
        if player.pk not in loaded:
            self.expect([player])
            missing = [each for id, each in self._expected.items() if id not in loaded]
            loaded.update(loader(missing, **options))
        return loaded[player.pk]


Info: TypeAlias = strawberry.Info[Context, None]
