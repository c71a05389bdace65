"""The routes, by subject. Each is a few lines around a service, and is named as in GraphQL."""

from api.rest.routes import (
    accounts,
    apps,
    matches,
    organising,
    seats,
    sessions,
    tournaments,
    webhooks,
)

SUBJECTS = [
    subject.routes
    for subject in (sessions, matches, seats, tournaments, organising, accounts, apps, webhooks)
]
