"""The record of a match."""

from strawberry import Private

from api.types.describe import output, resolver
from games import records


@output
class MatchRecord:
    """A match that is over, whole, in two forms. `stolik verify FILE` checks either."""

    record: Private[records.Record]

    @resolver
    def text(self) -> str:
        """For people to read."""
        return records.as_text(self.record)

    @resolver
    def json(self) -> str:
        """For programs: a JSON document."""
        return records.as_json(self.record)
