"""The queries, mutations and subscriptions, by subject. Each is a few lines around a service."""
