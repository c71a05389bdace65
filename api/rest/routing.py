"""Declares routes. A route is a plain function: who calls, the arguments, and a type to return."""

import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from ninja import Router

from api import budget, limits
from api.rest import answers, idempotency, problems
from api.rest.access import Access
from api.rest.parameters import Parameters
from api.types.describe import docstring
from players.callers import Caller

F = TypeVar("F", bound=Callable[..., Any])
Example = dict[str, object] | None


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
    #: A body that works, where one with every field would not.
    example: Example = None

    def register(self, router: Router, tag: str) -> None:
        def view(request: HttpRequest, **given: Any) -> HttpResponseBase:
            return self._serve(request, **given)

        view.__signature__ = self.parameters.signature()  # type: ignore[attr-defined]
        router.add_api_operation(
            self.path,
            [self.method],
            view,
            auth=self.access,
            operation_id=self.parameters.operation,
            url_name=self.parameters.operation,
            tags=[tag],
            **headings(self.view),
        )

    def _serve(self, request: HttpRequest, **given: Any) -> HttpResponseBase:
        self._refuse_what_ninja_ignores(request)
        caller: Caller = request.auth  # type: ignore[attr-defined]
        answer = partial(
            self.view, self.access.subject(caller), **self.parameters.arguments(**given)
        )
        if self.method == "GET":
            with budget.one_answer():  # only here: a change that has been made is always answered
                response = answers.respond(answer(), self.status)
            return answers.unless_known(request, response, caller.player)
        change = partial(self._change, answer)
        if self.parameters.takes_key:  # its service keeps the key, in the change's own transaction
            return change()
        return idempotency.once(request, caller, self.parameters.operation, change)

    def _change(self, act: Callable[[], Any]) -> HttpResponse:
        result = act()
        response = answers.respond(result, self.status)
        assert isinstance(response, HttpResponse)
        if self.location:
            response["Location"] = "/api/v1" + self.location.format(id=result.id)
        return response

    def _refuse_what_ninja_ignores(self, request: HttpRequest) -> None:
        strays = [name for name in request.GET if name not in self.parameters.query_names]
        if request.body and not self.parameters.body:
            sent = limits.read_json(request.body)
            strays += sent if isinstance(sent, dict) else ["body"]
        if strays:
            raise problems.unknown(strays[0])


def headings(view: object) -> dict[str, Any]:
    summary, _stop, description = docstring(view).partition(". ")
    return {"summary": summary.removesuffix("."), "description": description}


class Routes:
    """The routes on one subject."""

    def __init__(self, tag: str, description: str) -> None:
        self.tag, self.description = tag, description
        self.declared: list[Route] = []

    def get(self, path: str, *, refuses: Collection[int] = ()) -> Callable[[F], F]:
        return partial(self._declare, "GET", path, refuses=refuses)

    def post(
        self,
        path: str,
        *,
        status: int = 200,
        location: str = "",
        refuses: Collection[int] = (),
        example: Example = None,
    ) -> Callable[[F], F]:
        return partial(
            self._declare,
            "POST",
            path,
            status=status,
            location=location,
            refuses=refuses,
            example=example,
        )

    def put(self, path: str, *, example: Example = None) -> Callable[[F], F]:
        return partial(self._declare, "PUT", path, example=example)

    def patch(self, path: str, *, example: Example = None) -> Callable[[F], F]:
        return partial(self._declare, "PATCH", path, example=example)

    def delete(self, path: str) -> Callable[[F], F]:
        return partial(self._declare, "DELETE", path)

    def _declare(self, method: str, path: str, view: F, **options: Any) -> F:
        signature = inspect.signature(view)
        access = Access.declared_by(next(iter(signature.parameters.values())).annotation)
        parameters, returns = Parameters(view, method, path), signature.return_annotation
        self.declared.append(Route(method, path, view, access, parameters, returns, **options))
        return view
