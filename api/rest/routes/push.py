"""A player's devices, and an app's credentials for push."""

from api.rest.routing import Routes

routes = Routes("Push", "A player's devices, and an app's credentials for push.")
