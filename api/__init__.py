"""The doors: GraphQL, REST, streams and webhooks."""
