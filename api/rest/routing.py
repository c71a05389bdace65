"""Declares routes. A route is a plain function: who calls, the arguments, and a type to return."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from ninja import Router

from api import limits
from api.rest import answers, problems
from api.rest.access import Access
from api.rest.parameters import Parameters
from api.types.describe import docstring
from players.callers import Caller

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    view: Callable[..., Any]
    access: Access
    parameters: Parameters
    returns: Any
    #: Of a success that has a body.
    status: int = 200
    #: Where what it creates can be read, such as "/matches/{id}".
    location: str = ""
    #: Error statuses beyond those that follow from its method, path and access.
    refuses: Collection[int] = ()

    def serve(self, request: HttpRequest, **given: Any) -> HttpResponse:
        self._refuse_what_ninja_ignores(request)
        caller: Caller = request.auth  # type: ignore[attr-defined]
        result = self.view(self.access.subject(caller), **self.parameters.arguments(**given))
        response = answers.respond(result, self.status)
        if self.location:
            response["Location"] = "/api/v1" + self.location.format(id=result.id)
        if self.method == "GET":
            return answers.unless_known(request, response, caller.player)
        return response

    def _refuse_what_ninja_ignores(self, request: HttpRequest) -> None:
        strays = [name for name in request.GET if name not in self.parameters.query_names]
        if request.body and not self.parameters.body:
            sent = limits.read_json(request.body)
            strays += sent if isinstance(sent, dict) else ["body"]
        if strays:
            raise problems.unknown(strays[0])


class Routes:
    """The routes on one subject."""

    def __init__(self, tag: str, description: str) -> None:
        self.tag, self.description = tag, description
        self.router = Router(tags=[tag])
        self.declared: list[Route] = []

    def get(self, path: str, *, refuses: Collection[int] = ()) -> Callable[[F], F]:
        return partial(self._declare, "GET", path, refuses=refuses)

    def post(self, path: str, *, status: int = 200, location: str = "") -> Callable[[F], F]:
        return partial(self._declare, "POST", path, status=status, location=location)

    def put(self, path: str) -> Callable[[F], F]:
        return partial(self._declare, "PUT", path)

    def patch(self, path: str) -> Callable[[F], F]:
        return partial(self._declare, "PATCH", path)

    def delete(self, path: str) -> Callable[[F], F]:
        return partial(self._declare, "DELETE", path)

    def _declare(self, method: str, path: str, view: F, **options: Any) -> F:
        signature = inspect.signature(view)
        access = Access.declared_by(next(iter(signature.parameters.values())).annotation)
        parameters, returns = Parameters(view, method, path), signature.return_annotation
        self._add(Route(method, path, view, access, parameters, returns, **options))
        return view

    def _add(self, route: Route) -> None:
        def view(request: HttpRequest, **given: Any) -> HttpResponse:
            return route.serve(request, **given)

        view.__signature__ = route.parameters.signature()  # type: ignore[attr-defined]
        summary, _stop, description = docstring(route.view).partition(". ")
        self.declared.append(route)
        self.router.add_api_operation(
            route.path,
            [route.method],
            view,
            auth=route.access,
            operation_id=route.parameters.operation,
            url_name=route.parameters.operation,
            summary=summary.removesuffix("."),
            description=description,
        )
