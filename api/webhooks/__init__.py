"""Webhooks: events sent to the servers of players and apps."""
