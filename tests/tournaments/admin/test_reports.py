"""A result reported from a score slip counts only once it is accepted."""

import re

import pytest
from django.test import Client

from tests.api.rest.calls import call, get, post
from tests.support.browser import PHONE
from tests.tournaments.test_following import follow
from tournaments.models.pairing import Seat

WAITING = "reportedGames { hasConflict pairing { table } reports { id points } }"


def codes(event):
    """Those of round 1, by table."""
    rounds = event.read("rounds(number: 1) { pairings { reportCode } }")["rounds"]
    return [pairing["reportCode"] for pairing in rounds[0]["pairings"]]


def report(site, code, points):
    types = "reportCode: String!, points: [Int!]"
    fields = "report { id status }"
    answer = site.client().call("reportResult", fields, types, reportCode=code, points=points)
    return answer["report"] or answer["error"]


def decide(client, verb, sent):
    answer = client.call(f"{verb}ResultReport", "", "reportId: ID!", reportId=sent["id"])
    return answer["error"] and answer["error"]["code"]


def statuses(site, code):
    return [
        each["status"] for each in get(site.client(), "/score-slip", reportCode=code)["reports"]
    ]


def test_a_report_counts_only_once_it_is_accepted(site, over_the_board):
    event = over_the_board("ABCD", isPrivate=True)
    code, before = codes(event)[0], event.standings
    slip = site.client().query(
        "query($code: String!) { scoreSlip(reportCode: $code) { names round table } }", code=code
    )
    assert slip["scoreSlip"] == {"names": ["A", "D"], "round": 1, "table": 1}
    sent = report(site, code, [17, 5])
    assert (sent["status"], report(site, code, [17, 5])) == ("WAITING", sent)
    assert event.standings == before
    assert decide(site.guest(), "accept", sent) == "NOT_FOUND"
    assert [decide(event.organiser, "accept", sent) for _ in range(2)] == [None, None]
    assert (event.pairing("A", "D")["points"], statuses(site, code)) == ([17, 5], ["ACCEPTED"])
    assert decide(event.organiser, "dismiss", sent) == "STALE"
    assert report(site, code, [17, 5])["status"] == "ACCEPTED"
    assert "already has a result: 17–5" in report(site, code, [5, 17])["message"]


@pytest.mark.parametrize("is_private", [False, True])
def test_a_used_slip_leads_on_to_a_public_tournament(over_the_board, is_private):
    event = over_the_board("ABCD", isPrivate=is_private)
    code = codes(event)[0]
    event.score("A 17-5 D")
    page = Client().get("/report/", {"code": code})
    assert (f"/tournaments/{event.id}/" in page.text) is not is_private


def test_conflicts_wait_while_the_rest_are_accepted_together(site, over_the_board):
    event = over_the_board("ABCDEF")
    disputed, *others = codes(event)
    one, other = report(site, disputed, [17, 5]), report(site, disputed, [5, 17])
    for code in others:
        post(site.client(), "/result-reports", reportCode=code, forfeit="FIRST")
    answer = post(event.organiser, f"/tournaments/{event.id}/result-reports/accept")
    assert [game["hasConflict"] for game in answer["reportedGames"]] == [True]
    assert len(event.pairings("FORFEITED")) == 2
    post(event.organiser, f"/result-reports/{other['id']}/accept")
    assert statuses(site, disputed) == ["SUPERSEDED", "ACCEPTED"]
    assert decide(event.organiser, "accept", one) == "STALE"


def test_a_dismissed_report_cannot_be_accepted_until_it_is_sent_again(site, over_the_board):
    event = over_the_board("ABC")
    sent = report(site, code := codes(event)[0], [17, 5])
    assert [decide(event.organiser, "dismiss", sent) for _ in range(2)] == [None, None]
    assert (statuses(site, code), event.read(WAITING)["reportedGames"]) == (["DISMISSED"], [])
    assert decide(event.organiser, "accept", sent) == "STALE"
    assert decide(event.organiser, "accept", report(site, code, [17, 5])) is None


def test_a_result_that_is_taken_back_does_not_bring_old_reports_back(site, over_the_board):
    event = over_the_board("ABCD")
    report(site, codes(event)[0], [17, 5])
    event.score("A 17-9 D")
    event.do("clearResult", pairingId=event.pairing("A", "D")["id"], reason="Too soon")
    assert event.read(WAITING)["reportedGames"] == []


def test_a_code_and_its_reports_lapse_when_the_entrants_change(site, over_the_board):
    event = over_the_board("ABCD")
    sent = report(site, code := codes(event)[0], [17, 5])
    Seat.objects.filter(pairing=event.pairing("A", "D")["id"], index=1).update(
        entrant=event.entrant_id("C")
    )
    assert report(site, code, [17, 5])["code"] == "NOT_FOUND"
    assert event.read(WAITING)["reportedGames"] == []
    assert decide(event.organiser, "accept", sent) == "STALE"
    assert statuses(site, codes(event)[0]) == []


def test_wrong_codes_and_impossible_scores_are_refused(site, over_the_board):
    event = over_the_board("ABCD")
    one, other = codes(event)
    for code in ("", "żółw", one[:-1], one[:22] + other[22:], one + "A", f" {one}"):
        assert call(site.client(), "GET", "/score-slip", reportCode=code).status_code == 404
        assert Client().get("/report/", {"code": code}).status_code == 404
    assert "cannot end 17–1" in report(site, one, [17, 1])["message"]
    event.do("cancelTournament")
    assert report(site, one, [17, 5])["message"] == "The tournament has been cancelled."


def test_one_game_takes_only_so_many_reports(site, over_the_board, settings):
    settings.RATE_LIMITS = True
    event = over_the_board("AB")
    sent = [report(site, codes(event)[0], [17, points]) for points in range(2, 7)]
    assert [each.get("rule") for each in sent] == [None] * 4 + ["WAITING_REPORTS"]


def test_only_those_who_run_it_get_codes_and_reports(site, over_the_board, online):
    event, fields = over_the_board("AB"), f"{WAITING} nextGames {{ reportCode }}"
    own, spectator = (follow(event, each, fields) for each in (event.organiser, site.guest()))
    nothing = {"reportedGames": None, "nextGames": [{"reportCode": None}]}
    assert next(spectator) == nothing
    report(site, next(own)["nextGames"][0]["reportCode"], [17, 5])
    assert next(own)["reportedGames"][0]["reports"][0]["points"] == [17, 5]
    assert next(spectator) == nothing
    assert codes(online("AB")) == [None]


def send(phone, code, **picked):
    path = f"/report/?code={code}"
    prefix = re.search(r'name="([\w-]+)-version"', page := phone.get(path).text)[1]
    assert "Send the result" in page
    data = {f"{prefix}-{name}": value for name, value in {"version": 0, **picked}.items()}
    return phone.post(path, data, follow=True)


def buttons(page, name):
    return re.findall(f'name="{name}" value="(.*?)"', page.text)


def test_the_slips_page_follows_a_report_to_the_organisers_tap(over_the_board, desk):
    event, phone = over_the_board("ABCD", isPrivate=True), Client(enforce_csrf_checks=True)
    organiser, code = desk(event), codes(event)[0]
    assert organiser.get("print/slips/?round=1").text.count("<svg") == 2
    assert "Pick a winner first" in send(phone, code).text
    assert "cannot end 17–1" in send(phone, code, first_points=17, second_points=1).text
    sent = send(phone, code, outcome="first", prizes=[0])
    assert "Received" in sent.text
    assert event.id not in sent.text
    organiser.post("reports/", accept=buttons(organiser.get("change/"), "accept")[0])
    assert event.pairing("A", "D")["points"] == [17, 5]
    assert "Accepted" in phone.get(sent.redirect_chain[0][0]).text
    assert "This game has a result" in phone.get(f"/report/?code={code}").text
    assert "Reported from the score slip." in organiser.get("history/").text


@pytest.mark.parametrize("button", ["accept", "accept_all"])
def test_a_stale_tab_accepts_nothing_that_is_now_disputed(site, over_the_board, desk, button):
    event = over_the_board("ABCDEF")
    organiser, (disputed, calm, unseen) = desk(event), codes(event)
    report(site, disputed, [17, 5]), report(site, calm, [17, 5])
    value = buttons(organiser.get("change/"), button)[0]
    report(site, disputed, [5, 17]), report(site, unseen, [17, 5])
    assert "These disagree" in organiser.post("reports/", {button: value}).text
    assert [game["names"] for game in event.pairings("PLAYED")] == (
        [("B", "E")] if button == "accept_all" else []
    )


def test_a_phone_reports_and_the_open_overview_picks_it_up(site, over_the_board, desk, open_page):
    event = over_the_board("ABCD")
    organiser, overview, phone = desk(event), open_page(), open_page(**PHONE)
    session = organiser.browser.cookies["sessionid"].value
    overview.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    for page in (overview, phone):
        page.clock.install()
    overview.goto(f"{site.url}{organiser.url}change/")
    phone.goto(f"{site.url}/report/?code={codes(event)[0]}")
    phone.get_by_role("radio", name="D").first.check()
    phone.get_by_role("button", name="Send the result").click()
    phone.get_by_role("heading", name="Received").wait_for()

    overview.clock.run_for(4000)
    accept = overview.get_by_role("button", name="Accept")
    accept.wait_for()
    overview.clock.run_for(1000)
    accept.click()
    overview.get_by_text("1 result saved.").wait_for()
    phone.clock.run_for(4000)
    phone.get_by_role("heading", name="Accepted").wait_for()
    assert event.pairing("A", "D")["points"] == [0, 17]
