"""Emotes, and whether others see that a player is online."""

from api.rest.routing import Routes

routes = Routes("Presence", "Emotes, and whether others see that a player is online.")
