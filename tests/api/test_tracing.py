"""Strawberry's extensions run, as OpenTelemetry's shows."""

import asyncio

import httpx
import pytest
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

from api import tracing
from api.application import build_application
from api.graphql.schema import schema
from config.environment import traces_exporter
from tests.support.client import FLEET, PASSWORD

TRACE = "0af7651916cd43dd8448eb211c80319c"


@pytest.fixture
def traced(db, settings, monkeypatch):
    """`traced(method, path, …)` makes a request, and gives its spans by name."""
    exporter, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    monkeypatch.setattr(tracing, "provider_from_environment", lambda: provider)
    monkeypatch.setattr(schema, "extensions", schema.extensions)
    settings.TRACES_TO = "otlp"
    transport = httpx.ASGITransport(build_application())

    async def ask(*request, **options):
        async with httpx.AsyncClient(transport=transport, base_url="http://stolik.test") as client:
            await client.request(*request, **options)

    def traced(*request, **options):
        exporter.clear()
        asyncio.run(ask(*request, **options))
        return {span.name: span for span in exporter.get_finished_spans()}

    return traced


def test_a_query_joins_its_callers_trace_down_to_its_root_fields(traced):
    query = "query Lobby { lobby { nodes { id } } }"
    headers = {"traceparent": f"00-{TRACE}-b7ad6b7169203331-01"}
    spans = traced("POST", "/graphql", json={"query": query}, headers=headers)
    chain = [spans[n] for n in ("POST graphql", "GraphQL Query: Lobby", "GraphQL Resolving: lobby")]
    assert {span.context.trace_id for span in chain} == {int(TRACE, 16)}
    assert [span.parent.span_id for span in chain[1:]] == [s.context.span_id for s in chain[:2]]


def test_rest_and_a_compiled_move_have_spans_too(site, traced):
    (span,) = traced("GET", "/api/v1/games?x=1").values()
    assert dict(span.attributes) == {
        "http.request.method": "GET",
        "url.path": "/api/v1/games",
        "http.response.status_code": 400,
    }
    id, host, _guest = site.match()
    query = (
        f'mutation Go {{ play(matchId: "{id}", move: {{notation: "{FLEET}"}}) {{ __typename }} }}'
    )
    spans = traced("POST", "/graphql", json={"query": query}, headers=host.headers)
    assert "play" in spans["GraphQL Query: Go"].attributes["query"]
    assert "A1-A5" not in "".join(span.to_json() for span in spans.values())


def test_no_span_holds_an_argument_or_the_text_of_an_error(traced, monkeypatch, caplog):
    monkeypatch.setattr("players.services.sessions.log_in", lambda password, **_: int(password))
    query = f'mutation($name: String!) {{ logIn(name: $name, password: "{PASSWORD}") {{ token }} }}'
    spans = traced("POST", "/graphql", json={"query": query, "variables": {"name": "Ala"}})
    assert spans["GraphQL Resolving: logIn"].status.description == "ValueError"
    spans |= traced("GET", f"/accounts/reset/Ala/{PASSWORD}/")
    written = "".join(span.to_json() for span in spans.values())
    assert PASSWORD not in written
    assert "Ala" not in written
    caplog.clear()


@pytest.mark.parametrize(
    ("variables", "exporter"),
    [
        ({}, None),
        ({"EXPORTER_OTLP_ENDPOINT": "http://collector.test"}, "otlp"),
        ({"EXPORTER_OTLP_TRACES_ENDPOINT": "http://collector.test"}, "otlp"),
        ({"EXPORTER_OTLP_ENDPOINT": "http://collector.test", "TRACES_EXPORTER": "none"}, None),
        ({"TRACES_EXPORTER": "console"}, "console"),
        ({"TRACES_EXPORTER": "otlp", "SDK_DISABLED": "true"}, None),
    ],
)
def test_the_standard_variables_switch_it_on(monkeypatch, variables, exporter):
    monkeypatch.setattr("os.environ", {f"OTEL_{name}": text for name, text in variables.items()})
    assert traces_exporter() == exporter


def test_a_variable_that_cannot_be_followed_is_named_and_stops_nothing(monkeypatch):
    monkeypatch.setenv("OTEL_TRACES_EXPORTER", "otlp")
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc")
    with pytest.warns(UserWarning, match="OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf"):
        assert traces_exporter() is None
