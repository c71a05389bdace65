"""The compiled path is really taken, and answers as Strawberry's own execution does."""

import pytest
from prometheus_client import REGISTRY
from strawberry.extensions import SchemaExtension

from api.graphql.compiled import executor, shortcuts
from api.graphql.schema import schema
from tests.support.client import FLEET
from tests.support.matches import shooting

FIELDS = """
    __typename id status toMove moveCount mySeat legalMoves deadline outcome { reason }
    other: seats { index } seats { ... on Seat { __typename player { name } commitment } }
    rules { __typename ... on KodRules { moveLimit } }
    view { ... on FlotyllaView { boards { rows } } ... on KodView { rows cards { pattern } } }
"""
#: Any directive sends a document the ordinary way.
WALKED = f"{FIELDS} id @include(if: true)"


def counted():
    names = [
        ("answers", {}),
        ("fallbacks", {"reason": "error"}),
        ("fallbacks", {"reason": "database"}),
    ]
    return [REGISTRY.get_sample_value(f"stolik_compiled_{n}_total", by) or 0 for n, by in names]


@pytest.fixture
def since():
    """The compiled answers and the fallbacks, since the test began."""
    before = counted()

    def since():
        answers, *fallbacks = (now - then for then, now in zip(before, counted(), strict=True))
        return answers, sum(fallbacks)

    return since


@pytest.fixture
def resolved(monkeypatch):
    """The fields that an extension sees."""
    seen = []

    class Watcher(SchemaExtension):
        def resolve(self, next_, root, info, **arguments):
            seen.append(info.field_name)
            return next_(root, info, **arguments)

    monkeypatch.setattr(schema, "extensions", (Watcher, *schema.extensions))
    return seen


@pytest.mark.parametrize(("game", "move"), [("FLOTYLLA", FLEET), ("KOD", "R@D5")])
def test_a_move_and_its_stream_are_compiled_and_answer_the_same(site, since, game, move):
    id, host, guest = site.match(game)
    compiled, walked = (guest.follow(id, fields=fields) for fields in (FIELDS, WALKED))
    assert repr(next(compiled)) == repr(next(walked))
    assert since() == (1, 0)
    answers = [host.play(id, move, key="once", fields=fields) for fields in (FIELDS, WALKED)]
    assert repr(answers[0]) == repr(answers[1])
    assert repr(next(compiled)) == repr(next(walked))
    assert since() == (3, 0)


def test_a_compiled_move_really_takes_its_shortcuts(site, monkeypatch):
    id, host, _guest = shooting(site)
    walked, walk = [], executor.Executor.execute_field

    def note(self, parent, source, uses, *rest):
        walked.append(uses[0].node.name.value)
        return walk(self, parent, source, uses, *rest)

    monkeypatch.setattr(executor.Executor, "execute_field", note)
    assert host.play(id, "A1", fields=FIELDS)["match"]["moveCount"] == 3
    assert walked == ["play"]


def test_a_shortcut_that_raises_is_counted_and_logged(site, since, monkeypatch, caplog):
    id, host, _guest = shooting(site)
    monkeypatch.setattr(shortcuts, "for_field", lambda *_: lambda _source: 1 / 0)
    assert host.play(id, "A1", fields="unseen: moveCount")["match"] == {"unseen": 3}
    assert since()[1] > 0
    assert "A shortcut failed" in caplog.text
    caplog.clear()


def test_an_error_under_a_shortcut_nulls_what_the_specification_says(site, monkeypatch, caplog):
    id, host, _guest = site.match()
    monkeypatch.setattr("stolik_flotylla.rules.Board.rows", lambda _board: None)
    match = "match { moveCount view { ... on FlotyllaView { boards { rows } } } }"
    move = '{notation: "fleet random"}'
    answer = host.post(f'mutation {{ play(matchId: "{id}", move: {move}) {{ {match} }} }}')
    assert answer["data"] == {"play": {"match": {"moveCount": 1, "view": None}}}
    assert answer["errors"][0]["path"] == ["play", "match", "view", "boards", 0, "rows"]
    caplog.clear()


def test_extensions_see_every_field_of_an_ordinary_query(site, resolved):
    site.guest().query("{ me { name } lobby { nodes { id } } }")
    assert resolved[-4:] == ["me", "name", "lobby", "nodes"]


def test_a_long_list_is_compiled_and_answers_the_same(site, resolved, monkeypatch):
    id, host, _guest = shooting(site)
    query = "moves { number notation seat @skip(if: true) shot { cell } }"
    walked = host.match(id, query)
    assert resolved[-1] == "shot"
    monkeypatch.setattr(executor, "LONG_LIST", 2)
    assert repr(host.match(id, query)) == repr(walked)
    assert resolved[-1] == "moves"
