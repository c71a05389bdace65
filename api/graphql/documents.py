"""Parses, measures and validates a query's text, once for all who send the same."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _
from graphql import (
    DocumentNode,
    FieldNode,
    GraphQLError,
    KnownFragmentNamesRule,
    NoFragmentCyclesRule,
    NoUnusedFragmentsRule,
    OperationDefinitionNode,
    Token,
    TokenKind,
    UniqueFragmentNamesRule,
    parse,
    specified_rules,
    validate,
)
from strawberry.schema.validation_rules.one_of import OneOfInputValidationRule

from api.graphql import cost
from api.graphql.compiled import Plan
from api.graphql.errors import MOST_ERRORS, Malformed
from api.graphql.schema import executable
from api.limits import exceeded

QUERY_TOKENS = 4_000
QUERY_LINES = 5_000
#: The characters of all cached texts. A parsed one can take 300 times the memory of its text.
_CACHE_SIZE = 300_000
_ALL_RULES = (*specified_rules, OneOfInputValidationRule)
_FRAGMENTS_ARE_SOUND = (
    KnownFragmentNamesRule,
    NoFragmentCyclesRule,
    NoUnusedFragmentsRule,
    UniqueFragmentNamesRule,
)
_BLANKS = {
    TokenKind.STRING: '""',
    TokenKind.BLOCK_STRING: '""',
    TokenKind.INT: "0",
    TokenKind.FLOAT: "0",
}


@dataclass(frozen=True)
class Document:
    node: DocumentNode
    #: The text with its strings and numbers blanked, which is all that extensions are shown.
    outline: str
    #: The names of the operations that belong in the lane for moves. None stands for the only one.
    quick: frozenset[str | None]
    #: How those run. None if the document has directives, as what it selects can then vary.
    plan: Plan | None


_cache: dict[str, Document] = {}


def known_document(query: str) -> Document | None:
    return _cache.get(query)


def read_document(query: str) -> Document:
    document = _cache.get(query)
    if document is None:
        document = _read(query)
        if sum(map(len, list(_cache))) + len(query) > _CACHE_SIZE:
            _cache.clear()
        _cache[query] = document
    return document


def _read(query: str) -> Document:
    if len(query.splitlines()) > QUERY_LINES:
        raise exceeded("QUERY_LINES", QUERY_LINES, _("lines in a query"))
    try:
        document = parse(query, max_tokens=QUERY_TOKENS, allow_empty_selection_sets=False)
        # Measuring comes before the full validation, whose cost it bounds.
        errors = validate(executable, document, _FRAGMENTS_ARE_SOUND, max_errors=MOST_ERRORS)
        if not errors:
            is_light = cost.check(executable, document)
            errors = validate(executable, document, _ALL_RULES, max_errors=MOST_ERRORS)
    except RecursionError:
        raise cost.too_deep() from None
    except GraphQLError as error:
        errors = [error]
    # graphql-core marks its own limits only by their wording.
    if errors and re.search(r"too deeply|^Validation aborted\.$", errors[-1].message):
        raise cost.too_deep()
    if errors and f"{QUERY_TOKENS} tokens" in errors[-1].message:
        raise exceeded("QUERY_TOKENS", QUERY_TOKENS, _("tokens in a query"))
    if errors:
        raise Malformed(*errors)
    tokens = list(_tokens(document))
    outline = " ".join(_BLANKS.get(t.kind) or t.value or t.kind.value for t in tokens)
    has_directives = any(token.kind is TokenKind.AT for token in tokens)
    quick = frozenset(_quick_operations(document) if is_light else ())
    plan = Plan(executable, document) if quick and not has_directives else None
    return Document(document, outline, quick, plan)


def _tokens(document: DocumentNode) -> Iterator[Token]:
    token = document.loc.start_token if document.loc else None
    while token:
        if token.kind not in (TokenKind.SOF, TokenKind.EOF, TokenKind.COMMENT):
            yield token
        token = token.next


def _quick_operations(document: DocumentNode) -> Iterator[str | None]:
    operations = [n for n in document.definitions if isinstance(n, OperationDefinitionNode)]
    for operation in operations:
        selected = operation.selection_set.selections
        roots = [node.name.value if isinstance(node, FieldNode) else "..." for node in selected]
        if [name for name in roots if name != "__typename"] in (["play"], ["matchUpdates"]):
            yield from [operation.name.value] if operation.name else []
            yield from [None] if len(operations) == 1 else []
