"""The leaderboards around a player and of their friends, and the history of a rating."""

import pytest

from games.ratings.models import Rating
from players.models import Player
from tests.api.rest.calls import call, get, problem
from tests.games.friends.calls import about, befriend
from tests.games.ratings.test_profiles import rate


def place(client, value):
    Rating.objects.create(player_id=client.id, game="KOD", mean=value, deviation=50, value=value)


@pytest.mark.parametrize("mine", [1800, 1600, 1450, 1300])
def test_around_me_is_a_slice_of_the_leaderboard(site, mine):
    ala = site.account("Ala")
    assert get(ala, "/leaderboards/KOD/around-me") == []
    rate(1700, 1600, 1600, 1400), place(ala, mine), rate(1600, 1500, 1400, 1600)
    rate(1650, game="FLOTYLLA"), rate(1650, 1600, is_active=False)
    board = get(ala, "/leaderboards/KOD")["nodes"]
    ratings = [each["rating"] for each in board]
    assert [each["rank"] for each in board] == [ratings.index(each) + 1 for each in ratings]
    at = [each["player"]["id"] for each in board].index(ala.id)
    for span in (0, 1, 3, 50):
        found = get(ala, "/leaderboards/KOD/around-me", span=span)
        assert found == board[max(0, at - span) : at + span + 1]


@pytest.mark.parametrize("span", [-1, 51])
def test_a_span_is_bounded(site, span):
    refused = call(site.guest(), "GET", "/leaderboards/KOD/around-me", span=span)
    assert problem(refused) == (400, "INVALID_INPUT", "span")


def test_friends_keep_their_ranks_of_the_whole_leaderboard(site, players):
    ala, ola, ela, ula = players
    rate(1900, 1600, 1550, 1550), befriend(ala, ola, ela, site.guest())
    for player, value in zip(players, (1500, 1600, 1700, 1800), strict=True):
        place(player, value)
    Player.objects.filter(pk=ela.id).update(is_active=False)
    found = get(ala, "/leaderboards/KOD/friends")["nodes"]
    assert [(each["rank"], each["player"]["name"]) for each in found] == [(3, "Ola"), (7, "Ala")]
    assert all(each in get(ula, "/leaderboards/KOD")["nodes"] for each in found)


def test_a_ratings_history_has_the_latest_matches_that_the_viewer_may_see(
    site, players, beat, monkeypatch
):
    ala, ola, ela, _ = players
    ids = [beat(ala, ola), beat(ola, ala, isPrivate=True), beat(ala, ola)]
    beat(ala, ola, isRated=False)

    def history(viewer, game="KOD"):
        return get(viewer, f"/players/{ala.id}/rating-history", game=game)

    first, private, last = history(ola)
    assert [each["matchId"] for each in history(ala)] == ids
    assert (first["rating"], first["change"]) == (1617, 117)
    assert private["rating"] == first["rating"] + private["change"] < first["rating"]
    assert last["rating"] == Rating.objects.get(player=ala.id).value
    assert history(ela) == history(site.client()) == [first, last]
    assert history(ala, "FLOTYLLA") == []
    monkeypatch.setattr("games.ratings.profiles.RATING_POINTS", 2)
    fields = "ratingHistory(game: KOD) { rating change at matchId }"
    assert about(ala, ala, fields)["ratingHistory"] == [private, last]
