"""Followers share the work on each version, and each still sees just what a query shows them."""

import json

import pytest

from tests.support.background import run_tasks
from tests.tournaments.event import EVERYTHING, STANDING

PAGE = f"""
    canOrganise mine: myEntrant {{ name }} standings {{ {STANDING} }}
    ... {{ myNextGame {{ matchId first {{ name }} }} }}
    rounds(number: 1) {{ number }} rounds(number: 1) {{ pairings {{ matchId }} }}
    crosstable @include(if: true) {{ cells {{ games {{ matchId }} }} }}
"""


def follow(event, client, fields, code=None):
    query = f"""subscription($id: ID!, $code: String) {{
        tournamentUpdates(tournamentId: $id, inviteCode: $code) {{ ...Fields }}
    }} fragment Fields on Tournament {{ {fields} }}"""
    return client.socket().subscribe(query, id=event.id, code=code)


@pytest.mark.parametrize("fields", [PAGE, EVERYTHING], ids=["page", "everything"])
@pytest.mark.parametrize("private", [False, True], ids=["public", "private"])
def test_each_follower_gets_what_their_own_query_gets(site, online, fields, private):
    event = online("ABCDE", isPrivate=private)
    code = event.read("inviteCode")["inviteCode"]
    viewers = [*event.people.values(), event.organiser, site.guest(), site.client()]
    streams = [follow(event, viewer, fields, code) for viewer in viewers]
    for change in (lambda: None, lambda: event.resign("B")):
        change()
        for viewer, stream in zip(viewers, streams, strict=True):
            assert repr(next(stream)) == repr(event.read(fields, by=viewer, code=code))


def test_an_event_stream_gives_each_what_their_own_request_gets(site, online):
    event = online("ABCD", isPrivate=True)
    path = f"/api/v1/tournaments/{event.id}"
    for viewer in (event.organiser, *event.people.values()):
        with site.http.stream("GET", f"{path}/events", headers=viewer.headers) as stream:
            data = next(line for line in stream.iter_lines() if line.startswith("data:"))
        assert json.loads(data[5:]) == viewer.request("GET", path).json()


def test_a_result_takes_no_query_for_each_entrant_who_watches(online, count_queries):
    counts = []
    for watching in (1, 6):
        event = online("ABCDEF", isPrivate=True)
        streams = [follow(event, each, PAGE) for each in list(event.people.values())[:watching]]
        for stream in streams:
            next(stream)
        event.resign("A", then=lambda: None)
        with count_queries() as queries:
            run_tasks()
            for stream in streams:
                next(stream)
        counts.append(len(queries))
    assert counts[1] - counts[0] < 5
