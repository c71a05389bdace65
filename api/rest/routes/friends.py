"""Friends, recent opponents, and the score between two players."""

from api.rest.routing import Routes

routes = Routes("Friends", "Friends, recent opponents, and the score between two players.")
