"""Starting points and checks for tests of matches."""

from tests.support.client import FLEET


def shooting(site, **options):
    """A match of Flotylla with both fleets placed as `FLEET`, and seat 0 to fire."""
    id, host, guest = site.match(**options)
    for player in (host, guest):
        assert player.play(id, FLEET, fields="id")["error"] is None
    return id, host, guest


def assert_replays(match):
    """The stored moves, played from the committed deal, give the stored state."""
    stored = match.position
    secrets = [seat.secret.partition(":")[2] or None for seat in match.seats.all()]
    start = stored.redeal(stored.rules, first_seat=match.first_seat, secrets=secrets)
    replayed = start.replay(match.moves.values_list("seat", "notation"), stored.exits)
    if match.end_reason in ("ABORTED", "AGREEMENT"):
        replayed = replayed.stop(stored.outcome.reason)
    assert replayed == stored
