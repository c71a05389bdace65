"""What the organiser says about a list. Whatever they leave unsaid is guessed."""

from dataclasses import dataclass, field
from typing import Final, Literal

#: In place of columns, for a list such as "Ala, Ola, Jan".
EACH_CELL: Final = "each"
Columns = tuple[int, ...] | Literal["each"]
#: In place of a column that would be guessed.
NO_COLUMN: Final = "none"
Column = int | Literal["none"]


@dataclass(frozen=True)
class Choices:
    """Rows go by their line in the file, from 1. Columns count from 0."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    first_row: int | None = None
    last_row: int | None = None
    #: The cells that are joined into a name, in this order.
    name_columns: Columns | None = None
    club_column: Column | None = None
    rating_column: Column | None = None


@dataclass
class Edits:
    """Changes to single rows, by `Row.key`. They hold whatever the choices are."""

    names: dict[str, str] = field(default_factory=dict)
    #: True takes a row that would be skipped, and False drops one.
    taken: dict[str, bool] = field(default_factory=dict)
    clubs: dict[str, str] = field(default_factory=dict)
