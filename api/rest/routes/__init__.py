"""The routes, by subject. Each is a few lines around a service, and is named as in GraphQL."""

from api.rest.routes import (
    accounts,
    app_server,
    apps,
    friends,
    id_providers,
    identities,
    lobby,
    matches,
    moderation,
    nodes,
    notifications,
    organising,
    players,
    presence,
    push,
    records,
    reports,
    seats,
    sessions,
    swiss,
    tournaments,
    undoing,
    webhooks,
)

#: In the order of the docs.
SUBJECTS = [
    subject.routes
    for subject in (
        *(sessions, identities, id_providers, matches, seats, records, lobby, players, moderation),
        *(friends, presence, notifications, push, nodes),
        *(tournaments, organising, swiss, undoing, reports, accounts, apps, app_server, webhooks),
    )
]
