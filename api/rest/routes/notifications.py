"""A player's inbox, and what they choose to get."""

from api.rest.routing import Routes

routes = Routes("Notifications", "A player's inbox, and what they choose to get.")
