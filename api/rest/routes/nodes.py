"""Finding anything by its id."""

from api.rest.routing import Routes

routes = Routes("Nodes", "Finding anything by its id.")
