"""What resolvers know of the request."""

from typing import TypeAlias

import strawberry
from graphql import DocumentNode

from api.graphql.compiled import Plan
from players.callers import Caller
from players.models import Player
from players.tokens import Scope


class Context:
    def __init__(self, caller: Caller, document: DocumentNode, plan: Plan | None = None) -> None:
        self._caller = caller
        #: What to run, already measured and validated.
        self.document = document
        self.plan = plan
        #: Whether any resolver has asked who is calling. If none has, others can share the answer.
        self.is_personal = False
        self._has_mutated = False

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

    def actor(self, scope: Scope) -> Player:
        return self.caller.actor(scope)


Info: TypeAlias = strawberry.Info[Context, None]
