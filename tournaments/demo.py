"""Two made-up tournaments, so that a newcomer has something to look at."""

from django.db import transaction

from games.registry import FIRST_GAME
from games.terms import TermsRequest
from players.models import Player
from stolik import Level
from tournaments import services
from tournaments.models import Tournament
from tournaments.setups import Setup
from tournaments.snapshots import Snapshot

_TERMS = TermsRequest(game=FIRST_GAME.name)
BOT_LEAGUE = Setup(name="Demo: bot league", terms=_TERMS, cycles=4)
CLUB_EVENING = Setup(name="Demo: club evening", terms=_TERMS, over_the_board=True)

_NAMES = ("Łucja", "Marek", "Zofia", "Staś", "Hania")
#: What the row scored against the column. The first three end level, on 62.
_POINTS = (
    (0, 17, 11, 17, 17),
    (11, 0, 17, 17, 17),
    (17, 11, 0, 17, 17),
    (9, 12, 14, 0, 17),
    (5, 10, 7, 13, 0),
)


@transaction.atomic
def bot_league(organiser: Player) -> Tournament:
    if running := _unfinished(organiser, BOT_LEAGUE):
        return running
    id = services.create_tournament(player=organiser, setup=BOT_LEAGUE).pk
    for level in 2 * [*Level]:
        services.add_bot_entrant(player=organiser, tournament_id=id, level=level.value)
    return services.start_tournament(player=organiser, tournament_id=id)


@transaction.atomic
def club_evening(organiser: Player) -> Tournament:
    if running := _unfinished(organiser, CLUB_EVENING):
        return running
    id = services.create_tournament(player=organiser, setup=CLUB_EVENING).pk
    services.add_named_entrants(player=organiser, tournament_id=id, names=_NAMES)
    tournament = services.start_tournament(player=organiser, tournament_id=id)
    for pairing in Snapshot(tournament).with_entrants(tournament.pairings.in_order()):
        first, second = pairing.first.seed - 1, pairing.second.seed - 1
        points = (_POINTS[first][second], _POINTS[second][first])
        services.record_result(player=organiser, pairing_id=pairing.pk, points=points)
    opener = tournament.pairings.open().in_order()[0]
    return services.record_result(player=organiser, pairing_id=opener.pk, points=(17, 12))


def _unfinished(organiser: Player, setup: Setup) -> Tournament | None:
    return Tournament.objects.filter(organiser=organiser, name=setup.name).unfinished().first()
