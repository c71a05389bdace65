"""The compiled path: for a move, the events of streams, and long lists.

No other GraphQL code uses library internals.
"""

from api.graphql.compiled.executor import Executor, core_schema
from api.graphql.compiled.lookahead import BATCHED
from api.graphql.compiled.plan import Plan

__all__ = ["BATCHED", "Executor", "Plan", "core_schema"]
