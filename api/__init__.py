"""The API: GraphQL, REST, streams and webhooks."""

from foundation import aliases

aliases.install()
