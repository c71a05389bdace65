"""Records of matches, as text and as JSON. All but `export` is pure: no Django, no database."""

from games.records.files import as_data, as_json, read
from games.records.record import BadRecord, Problem, Record
from games.records.text import as_text
from games.records.verifying import verify

__all__ = ["BadRecord", "Problem", "Record", "as_data", "as_json", "as_text", "read", "verify"]
