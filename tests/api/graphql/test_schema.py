"""The schema is committed, described, and answers the same with and without shortcuts."""

from pathlib import Path

from graphql import build_client_schema, get_introspection_query

import api
from api.graphql.schema import executable, schema
from tests.support.client import MATCH
from tests.support.matches import shooting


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


def test_shortcuts_give_what_the_full_executor_gives(site, clock):
    flotylla, host, _guest = shooting(site)
    host.play(flotylla, "A1")
    kod = host.create("KOD", bots=["EASY"], firstSeat=0)["match"]["id"]
    fields = f"""{MATCH.replace("serverTime", "").replace("remainingSeconds", "")}
        __typename other: seats {{ index }} seats {{ ... on Seat {{ __typename }} }}
        rules {{ __typename ... on KodRules {{ deck {{ cards {{ pattern }} }} }} }}"""
    for id in (flotylla, kod):
        # Any directive turns the shortcuts off.
        plain, walked = host.match(id, fields), host.match(id, f"{fields} id @include(if: true)")
        assert repr(plain) == repr(walked)


def test_an_error_under_a_shortcut_nulls_what_the_specification_says(site, monkeypatch, caplog):
    id, host, _guest = site.match()
    monkeypatch.setattr("games.rules.flotylla.Board.rows", lambda _board: None)
    view = "view { ... on FlotyllaView { boards { rows } } }"
    answer = host.post(f'{{ match(id: "{id}") {{ moveCount {view} }} }}')
    assert answer["data"] == {"match": {"moveCount": 0, "view": None}}
    assert answer["errors"][0]["path"] == ["match", "view", "boards", 0, "rows"]
    caplog.clear()
