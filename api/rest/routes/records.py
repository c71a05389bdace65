"""Looking back at a match that is over."""

from typing import Annotated

import msgspec
from django.http import HttpResponse

from api.rest.access import Anyone
from api.rest.answers import JSON, Document
from api.rest.routing import Routes
from api.types.arguments import MatchId
from api.types.seats import Review
from games import reading, records
from games.records.export import export_match
from games.registry import ENDINGS
from games.services import reviews

routes = Routes("Records", "Looking back at a match. Until it is over, these are WRONG_STATE.")

_, _parts = msgspec.json.schema_components(
    [records.Record], ref_template="#/components/schemas/Recorded{name}"
)
# A record holds its reasons as text, and this server writes only those of its games.
_parts["EndReason"] = {"title": "EndReason", "enum": sorted(map(str, ENDINGS))}
for _name in ("Exit", "Outcome"):
    _parts[_name]["properties"]["reason"] = {"$ref": "#/components/schemas/RecordedEndReason"}
_AS_JSON = Document(
    JSON, _parts.pop("Record"), {f"Recorded{name}": _parts[name] for name in _parts}
)
_AS_TEXT = Document("text/plain", {"type": "string"}, {})


@routes.get("/matches/{matchId}/record", refuses=[409])
def match_record(caller: Anyone, match_id: MatchId) -> Annotated[HttpResponse, _AS_JSON]:
    """Export a match as JSON, secrets included. `stolik verify FILE` checks it with no server."""
    record = export_match(viewer=caller.viewer, match_id=match_id)
    return HttpResponse(records.as_json(record), JSON)


@routes.get("/matches/{matchId}/record.txt", refuses=[409])
def match_record_text(caller: Anyone, match_id: MatchId) -> Annotated[HttpResponse, _AS_TEXT]:
    """Export a match as text for people to read. `stolik verify FILE` checks this form too."""
    record = export_match(viewer=caller.viewer, match_id=match_id)
    return HttpResponse(records.as_text(record), "text/plain; charset=utf-8")


@routes.get("/matches/{matchId}/review", refuses=[409])
def match_review(caller: Anyone, match_id: MatchId) -> Review:
    """Read how well each move was played."""
    found = reading.get_match(viewer=caller.viewer, match_id=match_id)
    return Review.of(reviews.ask_for_review(match=found, address=caller.address), found.game)
