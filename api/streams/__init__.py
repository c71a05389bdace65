"""Follows changes, for GraphQL subscriptions and server-sent events alike."""
