"""The inbox's part of the API, as a client calls it."""

from uuid import UUID

from foundation import presence
from tests.support.client import eventually

NOTIFICATION = """
    id kind topic title text link isRead createdAt player { name } matchId challengeId tournamentId
"""


def inbox(client, fields=NOTIFICATION):
    """Newest first."""
    query = f"{{ myNotifications(first: 100) {{ nodes {{ {fields} }} }} }}"
    return client.query(query)["myNotifications"]["nodes"]


def unread(client):
    """Their kinds, which must agree with the count."""
    answer = client.query("{ myUnreadCount myNotifications(unread: true) { nodes { kind } } }")
    kinds = [node["kind"] for node in answer["myNotifications"]["nodes"]]
    assert answer["myUnreadCount"] == len(kinds)
    return kinds


def mark_read(client, **which):
    return client.call("markNotificationsRead", "unreadCount", "ids: [ID!], matchId: ID", **which)


def choose(client, kind, **channels):
    types = "kind: NotificationKind!, inbox: Boolean, push: Boolean"
    fields = "setting { kind inbox push }"
    return client.call("changeNotificationSetting", fields, types, kind=kind, **channels)["setting"]


def follow_inbox(client, since=None):
    query = f"""subscription($since: DateTime) {{
        myNotificationUpdates(since: $since) {{
            caughtUp at unreadCount notification {{ {NOTIFICATION} }}
        }}
    }}"""
    return client.socket().subscribe(query, since=since)


def watch(client, match_id):
    stream = client.follow(match_id, fields="id")
    next(stream)
    eventually(lambda: presence.watching(UUID(match_id), [UUID(client.id)]))
    return stream


def befriend(client, verb, other):
    """`verb` is request, accept or end."""
    assert client.call(f"{verb}Friendship", "", "playerId: ID!", playerId=other.id)["error"] is None
