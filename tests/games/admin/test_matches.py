"""Matches in the admin."""

import re
from dataclasses import replace

import pytest

from games import services
from games.models import Match, Move, Seat
from games.terms import TermsRequest
from players.models import Player
from tests.support.background import run_tasks
from tests.support.client import FLEET

MATCHES = "/admin/games/match/"
OTHER_FLEET = "fleet A1-E1 J4-J7 C5-C7 E9-G9 A2-A3"


def listed(browser, **parameters):
    page = browser.get(MATCHES, params=parameters)
    assert page.status_code == 200
    return list(dict.fromkeys(re.findall(rf"{MATCHES}([0-9a-f-]{{36}})/change/", page.text)))


def start(*names, game="FLOTYLLA", **options):
    players = [Player.objects.create(name=name, is_guest=True) for name in names]
    return services.start_match(terms=TermsRequest(game=game).checked(), players=players, **options)


def end(browser, match, way, reason="stuck"):
    return browser.submit(f"{MATCHES}{match.pk}/end/", way=way, reason=reason)


def test_matches_are_found_by_name_id_and_filter(site, admin):
    first, second = start("Łucja Żółć", "Ola"), start("Ela", "Ula", game="KOD", is_private=True)
    older, newer = str(first.pk), str(second.pk)
    newest = site.account("Ola K").create()["match"]["id"]
    assert listed(admin) == [newest, newer, older]
    assert (
        listed(admin, q="Żółć") == listed(admin, q=older[:8]) == listed(admin, q=older) == [older]
    )
    assert listed(admin, q="ola") == [newest, older]
    assert listed(admin, q=str(second.players[1].pk)) == [newer]
    assert listed(admin, game__exact="KOD") == listed(admin, is_private__exact=1) == [newer]
    assert listed(admin, status__exact="OPEN") == [newest]
    assert listed(admin, q="%") == listed(admin, q="0" * 32) == []


def test_the_list_counts_nothing_and_takes_the_same_queries_at_any_length(admin, count_queries):
    counts = []
    for more in (1, 8):
        for _ in range(more):
            services.call_off(match_id=start("Ala", "Ola").pk)
        with count_queries() as queries:
            listed(admin)
        counts.append(len(queries))
    assert counts[0] == counts[1] > 0
    assert not any("COUNT(" in query for query in queries)


def test_the_page_draws_the_boards_and_lists_the_moves(site, admin):
    id, host, guest = site.match()
    host.play(id, FLEET), guest.play(id, FLEET), host.play(id, "A1"), guest.play(id, "J10")
    for ships in (0, 33):
        page = admin.get(f"{MATCHES}{id}/change/").text
        marks = re.findall('data-mark="(.)"', page)
        assert [marks.count(mark) for mark in "xo#"] == [1, 1, ships]
        assert "J10</code> miss" in page
        assert (FLEET in page) == bool(ships)
        guest.act("resign", id)


def test_names_stay_text(admin):
    match = start("<b>Ala</b>", "Ola")
    for path in ("", f"{match.pk}/change/", f"{match.pk}/end/"):
        page = admin.get(MATCHES + path).text
        assert "&lt;b&gt;Ala" in page
        assert "<b>Ala" not in page


@pytest.mark.parametrize("game", ["FLOTYLLA", "KOD"])
def test_no_page_of_a_running_match_depends_on_its_secrets(admin, game):
    match = start("Ala", "Ola", game=game)
    if game == "FLOTYLLA":
        match = services.play(player=match.players[0], match_id=match.pk, move=FLEET).match

    def pages():
        paths = [f"{match.pk}/{page}/" for page in ("change", "history", "end", "delete")]
        paths += ["", "?q=A1-A5", "?q=RED", "?o=1.2.3.4.5", "?_popup=1", "../../players/player/"]
        answers = [admin.get(MATCHES + path, follow_redirects=True) for path in paths]
        return [(page.status_code, re.sub(r'"\w{64}"', "", page.text)) for page in answers]

    before, position = pages(), match.position
    if game == "FLOTYLLA":
        other = replace(position, fleets=(position.parse(OTHER_FLEET).fleet, ()))
    else:
        other = replace(position, cards=position.cards[::-1])
    Match.objects.update(state=other.dump())
    Move.objects.update(notation=OTHER_FLEET)
    Seat.objects.update(secret=f"{'0' * 32}:{other.secret(0)}")
    assert pages() == before


@pytest.mark.parametrize(
    "query",
    [
        "state__icontains=A1-A5",
        "state__fleets__0__startswith=fleet",
        "seats__secret__contains=RED",
        "moves__notation__contains=A1",
        "invite_code__startswith=A",
        "status__exact=%00",
    ],
)
def test_no_filter_can_guess_at_a_secret(admin, caplog, query):
    assert admin.get(f"{MATCHES}?{query}").status_code == 400
    caplog.clear()  # Django reports the attempt


def test_no_form_adds_edits_or_deletes_a_match(admin):
    match = start("Ala", "Ola")
    admin.get(MATCHES)
    for path in ("add/", f"{match.pk}/change/", f"{match.pk}/delete/"):
        assert admin.submit(MATCHES + path, status="FINISHED", post="yes").status_code == 403
    assert Match.objects.get().version == match.version


def test_an_unknown_match_is_not_found(admin):
    assert {admin.get(f"{MATCHES}x/{page}/").status_code for page in ("change", "end")} == {404}


@pytest.mark.parametrize(
    ("way", "in_tournament", "outcome"),
    [
        ("abort", False, ("ABORTED", None)),
        ("1", False, ("FORFEIT", 0)),
        ("0", True, ("FORFEIT", 1)),
        ("everyone", True, ("FORFEIT", None)),
    ],
)
def test_staff_end_a_stuck_match_and_the_history_says_why(admin, way, in_tournament, outcome):
    match = start("Ala", "Ola", in_tournament=in_tournament)
    assert end(admin, match, way, "<i>no answer").is_redirect
    end(admin, match, way, "again")
    assert Match.objects.values_list("end_reason", "winner").get() == outcome
    history = admin.get(f"{MATCHES}{match.pk}/history/").text
    assert "Reason: &lt;i&gt;no answer" in history
    assert "Reason: again" not in history


def test_ending_needs_a_reason_and_a_seat_of_the_match(admin):
    match = start("Ala", "Ola", in_tournament=True)
    assert "This field is required" in end(admin, match, "0", reason=" ").text
    assert "Select a valid choice" in end(admin, match, "2").text
    assert Match.objects.get().status == "ACTIVE"


@pytest.mark.parametrize(
    ("rights", "statuses"),
    [((), (403, 403)), (["view_match"], (200, 403)), (["change_match"], (200, 302))],
)
def test_looking_and_ending_are_rights_of_their_own(staff, rights, statuses):
    match, browser = start("Ala", "Ola"), staff(*rights)
    looked = browser.get(f"{MATCHES}{match.pk}/change/")
    assert (looked.status_code, end(browser, match, "abort").status_code) == statuses


def test_players_are_found_whatever_their_case_and_accents(site, admin):
    site.account("Żak")
    match, _other = start("Łukasz Żak", "Ola"), start("Ala", "Jan")
    assert [listed(admin, q=term) for term in ("żak", "LUKASZ")] == [[str(match.pk)]] * 2


def test_the_polish_page_has_no_english_answer_rule_or_name(site, admin):
    host = site.guest("שרה")
    match = host.create(bots=["EASY"], firstSeat=0, flotylla={"sunkReport": "SHIP"})["match"]
    host.play(match["id"], FLEET)
    run_tasks()
    host.play(match["id"], "A1")
    admin.headers["Accept-Language"] = "pl"
    page = admin.get(f"{MATCHES}{match['id']}/change/").text
    assert re.search("A1</code> (pudło|trafiony)", page)
    assert not re.search("SHIP|Sunk report|Easy bot|>fleet", page)
    assert "\u2068שרה\u2069 (gość) – Łatwy bot" in admin.get(MATCHES).text
