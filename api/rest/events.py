"""Server-sent events, which are served beside Django's handler so that they hold no thread."""

from starlette.routing import Route

routes: list[Route] = []
