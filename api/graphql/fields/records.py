"""Exporting a match."""

from api import budget
from api.graphql.context import Info
from api.types.arguments import MatchId
from api.types.describe import output, resolver
from api.types.records import MatchRecord
from games.reading import find_match
from games.records.export import record_of

#: What a move adds to an answer, in each form of the record.
_VALUES_FOR_A_MOVE = 10


@output
class Query:
    @resolver
    def match_record(self, info: Info, match_id: MatchId) -> MatchRecord | None:
        """Null if there is no such match, or the viewer may not see it. While the match runs it is
        refused as WRONG_STATE."""
        match = find_match(viewer=info.context.viewer, match_id=match_id)
        if match is None:
            return None
        budget.spend(_VALUES_FOR_A_MOVE * match.move_count)
        return MatchRecord(record=record_of(match))
