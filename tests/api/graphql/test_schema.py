"""The schema is committed and described."""

from pathlib import Path

from graphql import build_client_schema, get_introspection_query

import api
from api.graphql.schema import executable, schema


def test_the_committed_schema_is_up_to_date():
    committed = Path(api.__file__).with_name("schema.graphql").read_text()
    assert committed == f"{schema}\n", "run scripts/schemas"


def test_every_type_field_argument_and_value_has_a_description():
    parts = {}
    for name, kind in executable.type_map.items():
        if not name.startswith("__"):
            parts[name] = kind
            for member, part in {
                **getattr(kind, "values", {}),
                **getattr(kind, "fields", {}),
            }.items():
                parts[f"{name}.{member}"] = part
                parts |= {f"{name}.{member}({a})": p for a, p in getattr(part, "args", {}).items()}
    assert "Mutation.play(moveNumber)" in parts
    assert [name for name, part in parts.items() if not part.description] == []


def test_the_standard_introspection_query_is_within_the_limits(site):
    query = get_introspection_query(
        specified_by_url=True,
        directive_is_repeatable=True,
        input_value_deprecation=True,
        one_of=True,
    )
    served = build_client_schema(site.client().query(query))
    assert served.type_map.keys() == executable.type_map.keys()
    assert served.type_map["MoveInput"].is_one_of
