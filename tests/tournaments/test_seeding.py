"""Putting the field in order before the start."""

from games.ratings.models import Rating
from tests.api.rest.calls import post, put
from tests.tournaments.test_namesakes import names


def order(event, by):
    types, arguments = "tournamentId: ID!, by: SeedOrder!", {"tournamentId": event.id, "by": by}
    return event.organiser.call("orderSeeds", "", types, **arguments)["error"]


def ids(event, letters):
    return [event.entrant_id(name) for name in letters]


def test_the_order_of_the_list_outlasts_shuffles_removals_and_additions(over_the_board):
    event = over_the_board("ABCDEF", start=False)
    event.do("shuffleSeeds")
    event.withdraw("B")
    event.do("addNamedEntrant", name="G")
    event.do("setSeeds", entrantIds=ids(event, "GFEDCA"))
    assert names(event) == list("GFEDCA")
    assert order(event, "LIST") is None
    assert names(event) == list("ACDEFG")


def test_players_are_seeded_by_their_rating_in_this_game_and_the_unrated_keep_their_order(online):
    event = online("ABCDE", start=False)
    assert "No entrant has a rating" in order(event, "RATING")["message"]
    for name, game, value in [("A", "KOD", 2000), ("C", "FLOTYLLA", -5), ("E", "FLOTYLLA", 1600)]:
        id = event.people[name].id
        Rating.objects.create(player_id=id, game=game, mean=value, deviation=50, value=value)
    event.do("setSeeds", entrantIds=ids(event, "DCBAE"))
    assert order(event, "RATING") is None
    assert names(event) == list("ECDBA")


def test_over_the_board_the_ratings_are_those_entered(over_the_board):
    event = over_the_board("A", start=False)
    assert "a column of the list" in order(event, "RATING")["message"]
    assert event.attempt("addNamedEntrant", name="B", rating=10_000)["field"] == "rating"
    for name, rating in [("B", 1200), ("C", 1900), ("D", 1200)]:
        event.do("addNamedEntrant", name=name, rating=rating)
    post(event.organiser, f"/tournaments/{event.id}/seeds/order", by="RATING")
    assert names(event) == list("CBDA")
    put(event.organiser, f"/tournaments/{event.id}/seeds", entrantIds=ids(event, "ABDC"))
    assert names(event) == list("ABDC")


def test_an_order_must_come_from_the_organiser_before_the_start_and_name_everyone_once(
    site, over_the_board
):
    event = over_the_board("ABC", start=False)
    backwards = ids(event, "CBA")
    for given in ([], backwards[:2], [*backwards, "nobody"]):
        assert event.attempt("setSeeds", entrantIds=given)["code"] == "STALE"
    assert "only once" in event.attempt("setSeeds", entrantIds=backwards * 2)["message"]
    assert event.attempt("setSeeds", site.guest(), entrantIds=backwards)["code"] == "FORBIDDEN"
    event.do("startTournament")
    assert "has started" in event.attempt("setSeeds", entrantIds=backwards)["message"]
    assert "has started" in order(event, "LIST")["message"]
    assert names(event) == list("ABC")
