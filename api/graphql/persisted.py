"""Apollo's automatic persisted queries: a hash stands in for a query that was sent before.

Each process keeps its own. One that does not know a hash says so, and is sent the text again.
"""

from hashlib import sha256

from api.graphql.errors import Malformed

#: The characters of all texts that are kept. Each counts as `_LEAST_SIZE` or more.
_CACHE_SIZE = 1_000_000
_LEAST_SIZE = 500

_texts: dict[str, str] = {}


class UnknownHash(Malformed):
    """Clients recognise these messages and codes, so they are never translated."""

    def __init__(self, message: str, code: str) -> None:
        self.errors = [{"message": message, "extensions": {"code": code}}]


def known_text(extensions: object) -> str | None:
    return _texts.get(_hash(extensions) or "")


def text_for(extensions: object) -> str | None:
    """The query of a request that came without one. None if it names no persisted query either."""
    if not (isinstance(extensions, dict) and extensions.get("persistedQuery")):
        return None
    if _hash(extensions) is None:
        raise UnknownHash("PersistedQueryNotSupported", "PERSISTED_QUERY_NOT_SUPPORTED")
    if (text := known_text(extensions)) is None:
        raise UnknownHash("PersistedQueryNotFound", "PERSISTED_QUERY_NOT_FOUND")
    return text


def keep(text: str, extensions: object) -> None:
    """Only under its true hash, so that nobody can choose what another's hash will run."""
    claimed = _hash(extensions)
    if claimed and claimed not in _texts and claimed == sha256(text.encode()).hexdigest():
        if (
            sum(max(len(each), _LEAST_SIZE) for each in (text, *list(_texts.values())))
            > _CACHE_SIZE
        ):
            _texts.clear()
        _texts[claimed] = text


def _hash(extensions: object) -> str | None:
    match extensions:
        case {"persistedQuery": {"version": 1, "sha256Hash": str(digest)}}:
            return digest.lower()
    return None
