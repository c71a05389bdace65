"""OpenTelemetry spans for HTTP requests and GraphQL operations. It needs the extra `tracing`.

A span holds no argument, variable or error text, as any of them may be a password or a secret.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.conf import settings
from graphql import GraphQLResolveInfo
from opentelemetry import propagate, trace
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import SERVICE_NAME, OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor, ConsoleSpanExporter
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from strawberry.extensions.tracing import OpenTelemetryExtensionSync

from api.graphql.schema import schema
from api.middleware import UNLOGGED_PATHS, interface_of, loggable_path


def provider_from_environment() -> TracerProvider:
    resource = Resource.create({SERVICE_NAME: "stolik"}).merge(OTELResourceDetector().detect())
    provider = TracerProvider(resource=resource)
    exporter = ConsoleSpanExporter() if settings.TRACES_TO == "console" else OTLPSpanExporter()
    provider.add_span_processor(BatchSpanProcessor(exporter))
    return provider


def instrument(app: ASGIApp, provider: TracerProvider) -> ASGIApp:
    schema.extensions = (partial(_Operations, tracer_provider=provider), *schema.extensions)
    return _Requests(app, provider)


class _Operations(OpenTelemetryExtensionSync):
    """Of the resolvers, only those of root fields get a span. The rest may run 100,000 times."""

    def resolve(
        self,
        _next: Callable[..., Any],
        root: Any,
        info: GraphQLResolveInfo[Any],
        *args: str,
        **kwargs: Any,
    ) -> Any:
        if info.path.prev:
            return _next(root, info, *args, **kwargs)
        failure: Exception | None = None

        def quietly(*_given: Any) -> Any:
            nonlocal failure
            try:
                return _next(root, info, *args, **kwargs)
            except Exception as error:
                failure = error
                trace.get_current_span().set_status(trace.StatusCode.ERROR, type(error).__name__)

        result = super().resolve(quietly, root, info)
        if failure:
            raise failure
        return result


class _Requests:
    def __init__(self, app: ASGIApp, provider: TracerProvider) -> None:
        self._app, self._provider = app, provider
        self._tracer = provider.get_tracer("stolik")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and not scope["path"].startswith(UNLOGGED_PATHS):
            return await self._trace(scope, receive, send)

        async def flush_and_send(message: Message) -> None:
            if message["type"] == "lifespan.shutdown.complete":
                self._provider.force_flush(1000)
            await send(message)

        return await self._app(scope, receive, flush_and_send)

    async def _trace(self, scope: Scope, receive: Receive, send: Send) -> None:
        method, path = scope["method"], scope["path"]
        with self._tracer.start_as_current_span(
            f"{method} {interface_of(path)}",
            propagate.extract(Headers(scope=scope)),
            trace.SpanKind.SERVER,
            {"http.request.method": method, "url.path": loggable_path(path)},
            record_exception=False,
            set_status_on_exception=False,
        ) as span:

            async def note_and_send(message: Message) -> None:
                if status := message.get("status"):
                    span.set_attribute("http.response.status_code", status)
                    if status >= 500:
                        span.set_status(trace.StatusCode.ERROR)
                await send(message)

            await self._app(scope, receive, note_and_send)
