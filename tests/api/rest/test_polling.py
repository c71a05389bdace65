"""`ETag` and 304."""

from games.models import Match
from stolik_kod.rules import STANDARD_DECK
from tests.api.rest.calls import call
from tests.support.client import FLEET


def tag(client, path):
    return call(client, "GET", path).headers["ETag"]


def poll(client, path, known):
    return call(client, "GET", path, headers={"If-None-Match": known})


def test_a_poll_is_answered_304_until_something_but_the_time_changes(site, clock):
    id, host, guest = site.match(clock={"initialSeconds": 600})
    paths = [f"/matches/{id}", f"/matches/{id}/moves", "/me/matches"]
    tags = [tag(host, path) for path in paths]
    clock.advance(60)
    for path, known in zip(paths, tags, strict=True):
        same = poll(host, path, f'"another", {known}')
        assert (same.status_code, same.content, same.headers["ETag"]) == (304, b"", known)
    guest.play(id, FLEET)
    assert [poll(host, *pair).status_code for pair in zip(paths, tags, strict=True)] == [200] * 3


def test_each_viewer_has_a_tag_of_their_own(site):
    id, *players = site.match()
    viewers = [*players, site.guest(), site.client()]
    assert len({tag(viewer, f"/matches/{id}") for viewer in viewers}) == 4


def test_a_tag_does_not_depend_on_a_hidden_card(site):
    id, host, _guest = site.match("KOD")
    before = tag(host, f"/matches/{id}"), tag(site.client(), f"/matches/{id}")
    match = Match.objects.get(pk=id)
    match.state["cards"][1] = next(
        str(card) for card in STANDARD_DECK.cards if str(card) not in match.state["cards"]
    )
    match.save()
    assert (tag(host, f"/matches/{id}"), tag(site.client(), f"/matches/{id}")) == before


def test_a_known_tag_does_not_stand_in_for_permission(site):
    id, host, _guest = site.match(isPrivate=True)
    for known in (tag(host, f"/matches/{id}"), "*"):
        assert poll(site.guest(), f"/matches/{id}", known).status_code == 404


def test_head_gives_the_tag_alone_and_nothing_is_to_be_stored(site):
    head = site.http.head("/api/v1/games")
    assert (head.status_code, head.content) == (200, b"")
    assert head.headers["ETag"] == tag(site.client(), "/games")
    assert head.headers["Cache-Control"] == "no-store"
