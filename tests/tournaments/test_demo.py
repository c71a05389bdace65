"""`stolik demo`."""

from io import StringIO

from django.core.management import call_command

from players.models import Player
from tournaments.models import Tournament


def demo():
    call_command("demo", stdout=(out := StringIO()))
    return out.getvalue()


def test_the_demo_has_bots_playing_and_a_playoff_and_is_safe_to_run_twice(db):
    Player.objects.create_superuser("admin")
    printed = demo()
    assert demo() == printed
    bots, club = Tournament.objects.order_by("over_the_board")
    assert (bots.status, bots.pairings.filter(status="PLAYING").count()) == ("RUNNING", 3)
    assert (club.status, club.playoffs.get().seeds) == ("PLAYOFFS", [1, 2, 3])
    assert all(f"http://stolik.test/tournaments/{each.pk}/\n" in printed for each in (bots, club))
