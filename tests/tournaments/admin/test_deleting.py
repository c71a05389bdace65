"""A tournament that never started can be deleted."""

import pytest

from tests.api.rest.calls import get
from tournaments.models import Tournament
from tournaments.tasks import advance_tournament


def delete(event, by=None):
    client = by or event.organiser
    return client.call("deleteTournament", "done", "tournamentId: ID!", tournamentId=event.id)


def test_only_its_organiser_deletes_it_and_only_before_the_start(online):
    started, waiting = online("AB"), online("AB", start=False)
    assert delete(started)["error"]["code"] == "WRONG_STATE"
    assert delete(waiting, by=waiting.people["A"])["error"]["code"] == "FORBIDDEN"
    assert delete(waiting) == {"done": True, "error": None}
    assert delete(waiting)["error"]["code"] == "NOT_FOUND"
    assert get(waiting.people["A"], "/me/tournaments")["nodes"] == []
    advance_tournament(waiting.id)  # a task that was already queued


def test_one_cancelled_before_its_start_can_be_deleted_too(over_the_board):
    event = over_the_board("AB", start=False)
    event.do("cancelTournament")
    assert event.organiser.request("DELETE", f"/api/v1/tournaments/{event.id}").status_code == 204
    assert event.read("name") is None


@pytest.mark.parametrize("notice", ["sent", "lost"])
def test_an_open_stream_ends_with_not_found(site, over_the_board, notice):
    event = over_the_board("AB", start=False)
    with site.http.stream("GET", f"/api/v1/tournaments/{event.id}/events") as stream:
        data = (line for line in stream.iter_lines() if line.startswith("data:"))
        next(data)
        if notice == "sent":
            delete(event)
        else:
            Tournament.objects.filter(pk=event.id).delete()
        assert ["NOT_FOUND" in line for line in data] == [True]


def test_the_admin_asks_first(over_the_board, desk):
    event = over_the_board("ABC", start=False)
    organiser = desk(event)
    assert f"{organiser.url}delete/" in organiser.get("change/").text
    assert "removed with it: 3." in organiser.get("delete/").text
    assert "has been deleted." in organiser.post("delete/").text
    assert organiser.post("delete/").status_code == 404
