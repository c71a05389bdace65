"""What a match does to ratings."""

from functools import partial
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games import services, signals
from games.models import Match
from games.ratings.models import Rating
from games.ratings.skill import Skill, after_match
from games.services.sweep import sweep
from stolik import EndReason
from tests.api.rest.calls import get
from tests.games.lobby.calls import answer, challenge
from tests.support.database import at_once
from tests.tournaments.event import Event

CHANGES = "seats { ratingChange { before after } }"


def changes(match):
    return [seat["ratingChange"] and (*seat["ratingChange"].values(),) for seat in match["seats"]]


def gains(client, id):
    return [after - before for before, after in changes(client.match(id, CHANGES))]


def test_a_first_win_moves_both_ratings_from_1500_in_that_game_alone(players, beat):
    ala, ola, *_ = players
    for game in ("KOD", "FLOTYLLA"):
        assert changes(ala.match(beat(ala, ola, game=game), CHANGES)) == [
            (1500, 1617),
            (1500, 1383),
        ]


def test_the_final_update_carries_the_change(site, players, start):
    id = start(*players[:2])
    stream = site.client().follow(id, fields=CHANGES)
    assert changes(next(stream)["match"]) == [None, None]
    players[0].act("resign", id)
    assert changes(next(stream)["match"]) == [(1500, 1383), (1500, 1617)]


def test_at_a_table_of_four_whoever_went_out_later_does_better(players, start):
    id = start(*players)
    for seat in (2, 0, 3):
        players[seat].act("resign", id)
    gain = gains(players[0], id)
    assert gain[1] > gain[3] > 0 > gain[0] > gain[2]


def test_a_draw_is_shared_by_those_still_in(players, start):
    id = start(*players[:3])
    players[1].act("resign", id), players[0].act("offerDraw", id), players[2].act("offerDraw", id)
    gain = gains(players[0], id)
    assert gain[0] == gain[2] > 0 > gain[1]


def test_guests_bots_house_rules_aborts_and_forfeits_change_nothing(site, players, start, beat):
    ala, ola, *_ = players
    ids = [beat(ala, site.guest()), beat(ala, ola, kod={"mustClaim": True})]
    ids += [ala.create(bots=["EASY"])["match"]["id"], start(ala, ola, movers=1), start(ala, ola)]
    ala.act("resign", ids[2]), ala.act("abortMatch", ids[3])
    services.put_out(match_id=ids[4], seats=[1], reason=EndReason.FORFEIT)
    assert not Match.objects.unfinished().exists()
    assert [changes(ala.match(id, CHANGES)) for id in ids] == [[None, None]] * 5
    assert not Rating.objects.exists()


@pytest.mark.parametrize("movers", [0, 1])
@pytest.mark.parametrize("game", ["KOD", "FLOTYLLA"])
def test_a_resignation_before_every_seat_has_moved_changes_nothing(players, beat, game, movers):
    id = beat(*players[:2], game=game, movers=movers)
    assert players[0].match(id)["outcome"] == {"reason": "RESIGNATION", "winner": 0}
    assert not Rating.objects.exists()


def test_a_player_who_never_came_loses_no_rating_on_time(clock, players, start):
    id = start(*players[:2], movers=1, clock={"perMoveSeconds": 30})
    clock.advance(31)
    sweep()
    assert players[0].match(id)["outcome"] == {"reason": "TIMEOUT", "winner": 0}
    assert not Rating.objects.exists()


def test_a_match_can_ask_to_be_unrated_and_so_is_its_rematch(players, beat):
    ala, ola, *_ = players
    id = beat(ala, ola, isRated=False)
    ala.act("offerRematch", id)
    rematch = ola.act("acceptRematch", id)["match"]["rematchId"]
    assert [ala.match(each)["isRated"] for each in (id, rematch)] == [False, False]
    assert not Rating.objects.exists()


@pytest.mark.parametrize("is_rated", [True, False])
def test_a_challenge_says_whether_its_match_will_be_rated(players, is_rated):
    ala, ola, *_ = players
    id = challenge(ala, ola, isRated=is_rated)["challenge"]["id"]
    assert get(ola, f"/challenges/{id}")["isRated"] is is_rated
    assert answer(ola, "accept", id)["match"]["isRated"] is is_rated


def test_a_match_counts_once(players, beat):
    ala, ola, *_ = players
    id = beat(ala, ola)
    ola.act("resign", id), ala.act("offerRematch", id)
    signals.match_ended.send(Match, match=Match.objects.get(pk=id))
    assert sorted(Rating.objects.values_list("value", flat=True)) == [1383, 1617]


def test_matches_that_end_at_once_are_rated_one_after_another(players, start):
    ala, *others = players
    ids = [start(ala, other) for other in others]
    at_once(*[partial(other.act, "resign", id) for other, id in zip(others, ids, strict=True)])
    steps = sorted(changes(ala.match(id, CHANGES))[0] for id in ids)
    assert all(one[1] == following[0] for one, following in pairwise(steps))
    assert Rating.objects.get(player=ala.id).value == steps[-1][1]


skills = st.builds(Skill, st.floats(0, 3000), st.floats(30, 350))


@given(st.lists(skills, min_size=2, max_size=4))
def test_the_winner_never_loses_rating_and_the_last_never_gains(before):
    after = after_match(before, range(len(before)))
    assert after[0].rating >= before[0].rating
    assert after[-1].rating <= before[-1].rating


def test_a_rating_stops_being_provisional_after_a_few_even_matches():
    pair, provisional = [Skill(), Skill()], []
    for number in range(15):
        pair = after_match(pair, [number % 2, 1 - number % 2])
        provisional.append(pair[0].is_provisional)
    assert (provisional[0], provisional[-1]) == (True, False)


def test_a_seat_shows_its_players_rating_in_that_game(site, players, start, beat):
    ala, ola, ela, _ = players
    beat(ala, ola)
    for game, ratings in {"KOD": [1383, None], "FLOTYLLA": [None, None]}.items():
        seats = site.client().match(start(ola, ela, game=game), "seats { rating }")["seats"]
        assert [seat["rating"] for seat in seats] == ratings


def test_a_tournament_is_rated_but_for_the_games_of_its_organiser(players):
    event = Event.create(players[0])
    for player in players:
        event.do("joinTournament", by=player)
    event.do("startTournament")
    games = [event.read("myNextGame { match { isRated } }", by=each) for each in players]
    assert [game["myNextGame"]["match"]["isRated"] for game in games] == [False, True, True, False]
