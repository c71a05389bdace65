"""Tells a tournament's players of an organiser's forfeits and corrections, and of the end."""

from notifications.models import Kind, Notification, topic
from notifications.services import inbox
from players.models import Player
from stolik import Result
from tournaments.models import Pairing, Seat, Tournament


def tell_of_result(tournament: Tournament, pairing: Pairing, by: Player | None) -> None:
    """A correction of an online game takes the place of what its match said. It leads to the
    tournament, as the match still shows the result that was played."""
    on = topic("match", pairing.match_id) if pairing.match_id else topic("pairing", pairing.pk)
    inbox.send(
        Notification(
            player=player,
            topic=on,
            kind=Kind.TOURNAMENT_GAME_FINISHED,
            other=_opponent(pairing, seat),
            game=tournament.game,
            tournament=tournament,
            result=_result(tournament, pairing, seat),
        )
        for seat in pairing.seating
        if (player := seat.entrant.player) and player != by
    )


def tell_of_end(tournament: Tournament, by: Player | None) -> None:
    winner_id = tournament.winner.player_id if tournament.winner else None
    entered = Player.objects.filter(entries__tournament=tournament).only(*Player.SEATED_FIELDS)
    inbox.send(
        Notification(
            player=player,
            topic=topic("tournament", tournament.pk),
            kind=Kind.TOURNAMENT_FINISHED,
            game=tournament.game,
            tournament=tournament,
            result=Result.WON if player.pk == winner_id else "",
        )
        for player in entered
        if player != by
    )


def take_back_end(tournament: Tournament) -> None:
    inbox.mark(Notification.objects.filter(tournament=tournament, kind=Kind.TOURNAMENT_FINISHED))


def _opponent(pairing: Pairing, seat: Seat) -> Player | None:
    return pairing.entrants[1 - seat.index].player if len(pairing.seating) == 2 else None


def _result(tournament: Tournament, pairing: Pairing, seat: Seat) -> Result:
    """A loser may have points too, even half of the winner's."""
    if not seat.points or seat.points < max(each.points or 0 for each in pairing.seating):
        return Result.LOST
    return Result.WON if seat.points == tournament.terms.game.max_points else Result.DRAWN
