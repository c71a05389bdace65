"""Parses, measures and validates a query's text, once for all who send the same."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _
from graphql import (
    DocumentNode,
    GraphQLError,
    KnownFragmentNamesRule,
    NoFragmentCyclesRule,
    NoUnusedFragmentsRule,
    TokenKind,
    UniqueFragmentNamesRule,
    parse,
    specified_rules,
    validate,
)
from strawberry.schema.validation_rules.one_of import OneOfInputValidationRule

from api.graphql import cost
from api.graphql.errors import MOST_ERRORS, Malformed
from api.graphql.schema import executable
from api.graphql.shortcuts import Shortcuts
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


@dataclass(frozen=True)
class Document:
    node: DocumentNode
    #: Filled as the document runs. None if it has directives, as what it selects can then vary.
    shortcuts: Shortcuts | None


_cache: dict[str, Document] = {}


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
            cost.check(executable, document)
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
    return Document(document, None if _has_directives(document) else {})


def _has_directives(document: DocumentNode) -> bool:
    token = document.loc.start_token if document.loc else None
    while token and token.kind is not TokenKind.AT:
        token = token.next
    return token is not None
