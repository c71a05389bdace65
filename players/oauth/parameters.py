"""Narrows a request to the parameters that we support, before the library reads it.

oauthlib turns any parameter into an attribute of its request, its own inner ones included.
"""

from base64 import b64decode
from collections.abc import Collection
from urllib.parse import unquote

from django.http import QueryDict

VALUE_LENGTH = 2000


def only(names: Collection[str], given: QueryDict) -> QueryDict | None:
    """None if one of them is repeated, too long, or not printable."""
    kept = QueryDict(mutable=True)
    for name, (value, *repeats) in given.lists():
        if name in names:
            if repeats or len(value) > VALUE_LENGTH or not value.isprintable():
                return None
            if value:  # RFC 6749 takes an empty parameter for a missing one
                kept[name] = value
    return kept


def is_readable(authorization: str) -> bool:
    """Whether the library can take this `Authorization` header apart and look the app up."""
    scheme, _space, encoded = authorization.partition(" ")
    try:
        return scheme != "Basic" or unquote(b64decode(encoded).decode()).isprintable()
    except ValueError:
        return False
