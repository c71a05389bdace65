"""The organiser's forms in a stale tab, and sent twice."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

from django.utils import timezone

from games.models import Deck
from players.models import Player
from tests.players.calls import Browser
from tests.tournaments.admin.conftest import ROOT
from tests.tournaments.admin.forms import fields_of
from tests.tournaments.admin.test_pages import filled
from tests.tournaments.test_changing import CARDS, MORE_CARDS, cards
from tournaments.models import AuditEntry, Tournament

#: How the theme marks an error message.
ERROR = re.compile('class="errornote')


def test_settings_in_a_second_tab_are_told_and_undo_nothing(online, desk, settings):
    settings.TIME_ZONE = "Europe/Warsaw"
    start = timezone.now() + timedelta(days=1)
    event = online("", start=False, startsAt=start.isoformat())
    organiser = desk(event)
    tab = fields_of(organiser.get("settings/"))
    organiser.post("settings/", tab, is_private="on")
    later = start + timedelta(days=1)
    event.change(startsAt=later.isoformat(), clock={"perMoveSeconds": 45})
    told = organiser.post("settings/", tab, name="Liga")
    assert "after you opened it: Clock, Start by itself at, Private." in told.text
    assert event.read("name") == {"name": "Club evening"}
    organiser.post("settings/", fields_of(told))
    saved = Tournament.objects.values_list("name", "is_private", "starts_at", "per_move_seconds")
    assert saved.get() == ("Liga", True, later, 45)


def test_renaming_in_a_second_tab_is_told(over_the_board, desk):
    event = over_the_board("AB")
    organiser = desk(event)
    for page in ("settings/", f"entrants/{event.entrant_id('A')}/"):
        tab = fields_of(organiser.get(page))
        organiser.post(page, tab, name="First")
        assert "changed elsewhere" in organiser.post(page, tab, name="Second").text
    assert event.read("name entrants { name }") == {
        "name": "First",
        "entrants": [{"name": "First"}, {"name": "B"}],
    }


def test_a_removal_does_not_turn_into_a_withdrawal_unasked(over_the_board, desk):
    event = over_the_board("ABC", start=False)
    organiser = desk(event)
    first, second = (f"entrants/{event.entrant_id(name)}/withdraw/" for name in "AB")
    tab = fields_of(organiser.get(first))
    organiser.post(first, tab)
    assert "no longer on the list" in organiser.post(first, tab, reason="Again").text
    event.do("startTournament")
    assert "now a withdrawal" in organiser.post(second, tab).text
    assert event.read("entrants { withdrawn }")["entrants"] == [{"withdrawn": False}] * 2


def test_settings_keep_the_deck_and_say_what_became_of_its_source(online, desk):
    Deck.objects.create(name="Box", cards=CARDS)
    organiser = desk(online("", start=False, game="KOD", kod={"deck": "Box"}))
    tab = fields_of(organiser.get("settings/"))
    Deck.objects.update(name="Old box", cards=MORE_CARDS)
    overview = organiser.post("settings/", tab, name="Liga")
    assert "The settings are saved." in overview.text
    said = "deck “Box”. That deck is now called “Old box”. Its cards have changed since"
    assert all(said in page.text for page in (overview, organiser.get("settings/")))
    assert cards() == CARDS
    organiser.post("settings/", fields_of(organiser.get("settings/")) | {"KOD-deck": "Old box"})
    Deck.objects.all().delete()
    overview = organiser.post("settings/", fields_of(organiser.get("settings/")), name="Cup")
    assert "has since been deleted" in overview.text
    assert cards() == MORE_CARDS


def test_every_form_sent_twice_at_once_and_again_later_acts_once(
    site, over_the_board, online, desk
):
    event, other = over_the_board("ABC", start=False), online("AB", start=False)
    organiser = desk(event)
    Player.objects.filter(pk=organiser.player.pk).update(is_superuser=True)
    browser, cup = Browser(site).sign_in("Olga"), f"{ROOT}{event.id}/"
    token = fields_of(browser.get(cup + "change/"))["csrfmiddlewaretoken"]

    def thrice(page, data=None, **fields):
        """The log's new actions."""
        logged = AuditEntry.objects.count()
        data = {"csrfmiddlewaretoken": token, **(data or {}), **fields}
        with ThreadPoolExecutor() as pool:
            answers = list(pool.map(lambda _: browser.post(page, data=data), range(2)))
        answers.append(browser.post(page, data=data))
        assert [answer.status_code for answer in answers] == [302] * 3
        (target,) = {answer.headers["Location"] for answer in answers}
        assert "login" not in target
        assert not ERROR.search(browser.get(target).text)
        return [entry.action for entry in AuditEntry.objects.all()[logged:]]

    assert thrice(f"{ROOT}add/", name="Cup", game="KOD", place="board") == ["CREATED"]
    assert thrice(cup + "settings/", name="Liga") == ["EDITED"]
    preview = fields_of(organiser.post("import/", pasted="Darek\nEwa"))
    assert thrice(cup + "import/", preview, csrfmiddlewaretoken=token, add="") == ["ENTERED"] * 2
    assert thrice(cup + "shuffle/") == ["SHUFFLED"]
    assert thrice(f"{cup}entrants/{event.entrant_id('A')}/", name="Z") == ["RENAMED"]
    assert thrice(f"{cup}entrants/{event.entrant_id('Ewa')}/withdraw/") == ["REMOVED"]
    assert thrice(cup + "start/") == ["STARTED"]
    assert thrice(cup + "rounds/1/", filled(event.pairings()[0], outcome="BOTH")) == ["RECORDED"]
    game = event.pairings()[0]
    correction = filled(game, outcome="first") | {"reason": "Late", "confirmed": ""}
    assert thrice(f"{cup}games/{game['id']}/", correction) == ["CORRECTED"]
    assert thrice(f"{cup}games/{game['id']}/", correction, reason="From another tab") == []
    assert thrice(cup + "cancel/") == ["CANCELLED"]
    assert ERROR.search(organiser.post("start/").text)

    assert thrice(f"{ROOT}{other.id}/bots/", level="EASY") == ["ENTERED"]
    other.do("startTournament")
    end = f"/admin/games/match/{other.pairings('PLAYING')[0]['matchId']}/end/"
    assert thrice(end, way="abort", reason="Stuck") == ["MATCH_ABORTED"]
    thrice("/admin/games/deck/add/", name="Box", cards=CARDS)
    thrice(f"/admin/games/deck/{Deck.objects.get().pk}/delete/", post="yes")
