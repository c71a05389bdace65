"""Whom a player has played, and how they did against each."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from uuid import UUID

from django.db.models import Count, Exists, F, Max, OuterRef, Q

from games.friends.reading import others_among
from games.lobby.reading import my_blocks
from games.models import Seat
from games.models.match import in_statistics
from players.models import Player
from stolik import Result


@dataclass(frozen=True)
class Score:
    wins: int = 0
    draws: int = 0
    losses: int = 0


def scores(
    players: Sequence[Player], *, viewer: Player | None, game: str | None = None
) -> dict[UUID, Score | None]:
    """The viewer's score against each, in one query. None where there can be none.

    Whoever has the better result wins. Two with the same result may have been partners, so that
    counts only if it is a draw at a table of two.
    """
    others = others_among(players, viewer)
    mine = Seat.objects.filter(in_statistics("match__"), player=viewer).exclude(result="")
    shared = (mine.filter(match__game=game) if game else mine).annotate(
        other=F("match__seats__player"), theirs=F("match__seats__result")
    )
    is_larger = Exists(Seat.objects.filter(match=OuterRef("match"), index=2))
    rows: Any = (
        shared.filter(other__in=others)
        .values("other")
        .annotate(
            wins=Count("pk", filter=_is_better("result", "theirs")),
            draws=Count("pk", filter=Q(~is_larger, result=Result.DRAWN, theirs=Result.DRAWN)),
            losses=Count("pk", filter=_is_better("theirs", "result")),
        )
    )
    found = {row.pop("other"): row for row in rows}
    return {player.pk: None for player in players} | {
        id: Score(**found.get(id, {})) for id in others
    }


def _is_better(one: str, other: str) -> Q:
    has_won = Q((one, Result.WON)) & Q((f"{other}__in", [Result.DRAWN, Result.LOST]))
    return has_won | Q((one, Result.DRAWN), (other, Result.LOST))


def recent_opponents(*, player: Player, count: int) -> dict[Player, datetime]:
    """When each last finished a match with the player, latest first.

    One who has blocked the player stays on the list, or their going would give the block away.
    """
    finished = Seat.objects.filter(player=player).exclude(result="").values("match")
    seats = (
        Seat.objects.filter(match__in=finished, player__is_active=True, player__bot_level="")
        .exclude(player=player)
        .exclude(player__in=my_blocks(player=player).values("blocked"))
    )
    latest = seats.values_list("player").annotate(at=Max("match__ended_at"))
    times = dict(latest.order_by("-at", "player")[:count])
    found = Player.objects.in_bulk(times)
    return {found[id]: at for id, at in times.items()}
