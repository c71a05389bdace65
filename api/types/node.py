"""The interface of what can be read again by its id alone."""

import strawberry
from strawberry import ID

from api.types.describe import field


@strawberry.interface(description="What `node` can find. No two of these share an id.")
class Node:
    id: ID = field("The same id that every other field takes and gives.")
