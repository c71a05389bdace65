"""Who may see and change a tournament, and what reading one costs."""

from uuid import uuid4

import pytest
from django.contrib.auth.models import Group, Permission

from players.models import Player
from tests.tournaments.event import EVERYTHING, Event, mutate


def changes(event):
    pairing, entrant = event.pairings()[0]["id"], event.entrant_id("A")
    return {
        "updateTournament": {"input": {"name": "Mine", "game": "KOD"}},
        "addBotEntrant": {"level": "EASY"},
        "addNamedEntrant": {"name": "Z"},
        "renameEntrant": {"entrantId": entrant, "name": "Z"},
        "shuffleSeeds": {},
        "startTournament": {},
        "recordResult": {"pairingId": pairing, "forfeit": "BOTH"},
        "clearResult": {"pairingId": pairing, "reason": "Too soon"},
        "withdrawEntrant": {"entrantId": entrant},
        "cancelTournament": {},
    }


def listed(client, field="tournaments", arguments=""):
    page = client.query(f"{{ {field}{arguments} {{ nodes {{ name }} }} }}")[field]
    return [node["name"] for node in page["nodes"]]


def follow(client, event, fields="status", code=None):
    query = f"""subscription($id: ID!, $code: String) {{
        tournamentUpdates(tournamentId: $id, inviteCode: $code) {{ {fields} }}
    }}"""
    return client.socket().subscribe(query, id=event.id, code=code)


@pytest.mark.parametrize(("is_private", "code"), [(False, "FORBIDDEN"), (True, "NOT_FOUND")])
def test_a_stranger_can_change_nothing(site, over_the_board, is_private, code):
    event, stranger = over_the_board("AB", isPrivate=is_private), site.guest()
    before = event.read(EVERYTHING)
    for mutation, arguments in changes(event).items():
        assert event.attempt(mutation, stranger, **arguments)["code"] == code
        assert event.attempt(mutation, site.client(), **arguments)["code"] == "UNAUTHENTICATED"
    assert event.read(EVERYTHING) == before


@pytest.mark.parametrize("id", ["", "1", "\0", str(uuid4())], ids=["empty", "1", "NUL", "unknown"])
def test_an_id_that_nothing_has_is_not_found(site, id):
    guest = site.guest()
    assert Event(guest, id).read("id") is None
    for mutation, name in [
        ("joinTournament", "tournamentId"),
        ("recordResult", "pairingId"),
        ("withdrawEntrant", "entrantId"),
    ]:
        error = mutate(guest, mutation, **{name: id})["error"]
        assert (error["code"], error["field"]) == ("NOT_FOUND", name)


def test_staff_who_oversee_may_change_any_tournament_and_organisers_may_not(site, over_the_board):
    event, client = over_the_board("AB"), site.account("Olga")
    player = Player.objects.get(pk=client.id)
    player.groups.add(Group.objects.get(name="Organisers"))
    assert event.attempt("cancelTournament", client)["code"] == "FORBIDDEN"
    player.user_permissions.add(Permission.objects.get(codename="oversee_tournament"))
    event.do("cancelTournament", client)


def test_a_private_tournament_is_seen_and_joined_only_by_its_code(site, online):
    event, guest = online("", start=False, isPrivate=True), site.guest()
    code = event.read("inviteCode")["inviteCode"].lower().replace("-", " ")
    assert (listed(guest), event.read("id", guest), event.read("id", guest, "CCC")) == (
        [],
        None,
        None,
    )
    assert event.attempt("joinTournament", guest)["code"] == "NOT_FOUND"
    assert follow(guest, event).error()["code"] == "NOT_FOUND"
    by_code = "query($code: String!) { tournamentByCode(inviteCode: $code) { id } }"
    assert guest.query(by_code, code="\0")["tournamentByCode"] is None
    assert guest.query(by_code, code=code)["tournamentByCode"] == {"id": event.id}
    assert next(follow(site.client(), event, code=code)) == {"status": "REGISTRATION"}
    event.do("joinTournament", guest, inviteCode=code)
    assert listed(guest, "myTournaments") == ["Club evening"]

    updates = follow(guest, event)
    next(updates)
    event.do("leaveTournament", guest)
    assert updates.error()["code"] == "NOT_FOUND"


def test_a_private_tournaments_match_is_hidden_from_all_but_its_players(online):
    event = online("ABC", isPrivate=True)
    match_id = event.read("myNextGame { matchId }", event.people["B"])["myNextGame"]["matchId"]
    assert str(event.read(EVERYTHING, event.people["C"])).count(match_id) == 6
    for outsider in (event.people["A"], event.organiser):
        assert match_id not in str(event.read(EVERYTHING, outsider))
        assert outsider.match(match_id) is None


def test_a_match_reached_from_its_pairing_shows_an_organiser_no_card(online):
    event = online("AB", game="KOD")
    fields = (
        "rounds(number: 1) { pairings { match { view { ... on KodView { cards { pattern } } } } } }"
    )
    (round,) = event.read(fields)["rounds"]
    assert round["pairings"] == [{"match": {"view": {"cards": [None, None]}}}]


def test_tournaments_are_listed_newest_first_by_status_and_by_game(site, over_the_board):
    over_the_board("AB", name="Old")
    new = over_the_board("", start=False, name="New", game="KOD")
    assert listed(site.client()) == ["New", "Old"]
    assert listed(site.client(), arguments="(status: RUNNING)") == ["Old"]
    assert listed(site.client(), arguments="(game: KOD)") == ["New"]
    assert listed(new.organiser, "myTournaments") == ["New"]


def test_reading_takes_as_many_queries_for_a_large_field_as_for_a_small_one(online, count_queries):
    counts = []
    for event in (online("A", bots=1), online("A", bots=7, cycles=2)):
        with count_queries() as queries:
            event.read(EVERYTHING, event.people["A"])
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 16


def test_a_list_takes_as_many_queries_for_many_tournaments_as_for_one(site, online, count_queries):
    query = """{ tournaments { nodes {
        entrantCount currentRound organiser { name } winner { name } standings { rank }
        rounds { pairings { first { name } match { id } } }
    } } }"""
    counts = []
    for _ in range(3):
        online("", bots=2)
        with count_queries() as queries:
            site.client().query(query)
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_a_stream_follows_the_end_and_a_correction_and_completes_on_cancelling(
    site, over_the_board
):
    event = over_the_board("AB", game="KOD", cycles=1)
    updates = follow(site.client(), event)
    assert next(updates) == {"status": "RUNNING"}
    event.score("A 2-0 B")
    assert next(updates) == {"status": "FINISHED"}
    event.score("A 1-1 B", reason="It was a draw")
    assert next(updates) == {"status": "PLAYOFFS"}
    event.do("cancelTournament")
    assert list(updates) == [{"status": "CANCELLED"}]


def test_each_reader_of_a_stream_gets_their_own_next_game(site, online):
    event = online("AB", start=False)
    readers = (site.client(), site.guest(), *event.people.values())
    streams = [follow(reader, event, "myNextGame { match { mySeat } }") for reader in readers]
    for stream in streams:
        next(stream)
    event.do("startTournament")
    games = [next(stream)["myNextGame"] for stream in streams]
    assert games == [None, None, {"match": {"mySeat": 0}}, {"match": {"mySeat": 1}}]


def test_the_crosstable_can_be_read_a_row_at_a_time(over_the_board):
    event = over_the_board("ABC", game="KOD")
    event.score("A 2-0 B", "B 1-1 A", "C 2-0 A")
    row = "{ entrant { name } cells { opponentSeed games { pairingId points movesFirst } } }"
    whole = event.read(f"crosstable {row}")["crosstable"]
    parts = [event.read(f"crosstable(seed: {seed}) {row}")["crosstable"] for seed in range(1, 5)]
    assert parts == [whole[:1], whole[1:2], whole[2:], []]


def test_a_place_in_a_group_is_explained_without_the_finals(over_the_board):
    event = over_the_board("ABCDEF", cycles=1, groups=2, finalists=1)
    event.score("A 17-5 D", "D 17-5 E", "E 17-5 A", "B 17-5 C", "B 17-5 F", "C 17-5 F")
    event.score("A 17-5 D", "A 17-5 E", "D 17-5 E")

    rows = event.read("standings { entrant { name } explanation tableExplanation }")["standings"]

    by_name = {row["entrant"]["name"]: row for row in rows}
    assert by_name["A"]["explanation"].startswith("Still in: Final.")
    assert by_name["A"]["tableExplanation"] == "Decided by a playoff (stage 1, points: 34)."
    assert by_name["B"]["tableExplanation"] is None
