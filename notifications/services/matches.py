"""Decides what a change to a match means for each player's inbox.

Nobody is told of a turn that they watched come, or brought about themselves. Their seat goes into
the match's `untold_bits` instead, so such a move needs no statement of its own.
"""

from collections.abc import Collection, Iterable
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from foundation import presence
from games.changes import Change
from games.models import Match, MatchStatus
from notifications.models import Kind, Notification, topic
from notifications.services import inbox
from players.models import Player
from tournaments.reading import tournament_ids

#: An offer that is taken back and made again within this time is not pushed again.
OFFER_PAUSE = timedelta(minutes=10)


def follow(change: Change) -> None:
    match = change.match
    if change.has_ended:
        match.untold_bits = match.warned_bits = 0
        _tell_of_end(match, change.actor)
    elif match.is_over:
        if change.earlier_offers and (match.rematch_id or not match.rematch_offers):
            _outdate(match, match.people, Kind.REMATCH_OFFERED)
    elif match.status == MatchStatus.ACTIVE:
        _close_turns(change)
        if change.earlier_offers and not match.draw_offers:
            _close_draw_offers(change)
        _open_turns(change)


def tell_of_start(match: Match, players: Iterable[Player], kind: Kind, **facts: Any) -> None:
    first = people_at(match, match.to_move)
    _send(match, [about(match, p, kind, is_first_turn=p in first, **facts) for p in players])


def tell_of_offer(match: Match, kind: Kind, by: Player) -> None:
    asked = asked_by_offer(match)
    since = timezone.now() - OFFER_PAUSE
    pestered = _told(match, asked, Q(created_at__gt=since), Q(kind=kind) | Q(follows_offer=True))
    _outdate(match, [by], kind)
    facts = {"other": by, "expires_at": match.rematch_offers_expire_at}
    _send(match, [about(match, player, kind, **facts) for player in asked], no_push_to=pestered)


def asked_by_offer(match: Match) -> list[Player]:
    """Those who have yet to answer the offer that stands."""
    offers = match.rematch_offers if match.is_over else match.draw_offers
    seats = [seat.index for seat in match.seating if match.is_over or not match.is_out(seat.index)]
    return people_at(match, (seat for seat in seats if seat not in offers))


def tell(match: Match, players: Iterable[Player], kind: Kind) -> None:
    _send(match, [about(match, player, kind) for player in players])


def about(match: Match, player: Player, kind: Kind, **facts: Any) -> Notification:
    others = [other for other in match.players if other != player]
    opponent = others[0] if len(others) == 1 else None
    facts = {"other": opponent, "game": match.game, "match_id": match.pk, **facts}
    return Notification(player=player, topic=_topic(match), kind=kind, **facts)


def people_at(match: Match, seats: Iterable[int]) -> list[Player]:
    players = (match.seating[seat].player for seat in seats)
    return [player for player in players if player and not player.bot_level]


def bits(match: Match, players: Collection[Player]) -> int:
    return sum(1 << seat.index for seat in match.seating if seat.player in players)


def _close_turns(change: Change) -> None:
    """Only a seat that may have something unread costs a statement."""
    match, movers = change.match, [move.seat for move in change.moves]
    told = []
    for seat in change.was_to_move:
        if seat in movers or not match.to_move_bits >> seat & 1:
            is_first = match.position is not None and match.position.moves_made[seat] <= 1
            if is_first or (match.warned_bits | ~match.untold_bits) >> seat & 1:
                told.append(seat)
            match.untold_bits &= ~(1 << seat)
            match.warned_bits &= ~(1 << seat)
    if told:
        _outdate(match, people_at(match, told))


def _close_draw_offers(change: Change) -> None:
    """An unread offer took the place of the news of a turn. That comes back, with no new push."""
    match = change.match
    asked = set(match.to_move) - {*change.earlier_offers, *change.new_turns}
    waiting = [player for player in people_at(match, asked) if player != change.actor]
    unaware = _told(match, waiting, Q(kind=Kind.DRAW_OFFERED, is_read=False))
    _outdate(match, match.people, Kind.DRAW_OFFERED)
    again = [
        about(match, p, Kind.YOUR_TURN, follows_offer=True) for p in waiting if p.pk in unaware
    ]
    inbox.send(again, no_push_to=unaware)


def _open_turns(change: Change) -> None:
    match = change.match
    on_turn = people_at(match, change.new_turns)
    others = [player for player in on_turn if player != change.actor]
    watchers = _watching(match, others)
    away = [player for player in others if player.pk not in watchers]
    match.untold_bits |= bits(match, [player for player in on_turn if player not in away])
    if not change.has_started:
        inbox.send(about(match, player, Kind.YOUR_TURN) for player in away)
    elif not change.is_arranged:
        tell_of_start(match, (p for p in match.people if p != change.actor), Kind.MATCH_STARTED)


def _tell_of_end(match: Match, actor: Player | None) -> None:
    kind, tournament_id = Kind.MATCH_FINISHED, None
    if match.in_tournament:
        tournament_id = tournament_ids([match]).get(match.pk)
        if match.status == MatchStatus.FINISHED:
            kind = Kind.TOURNAMENT_GAME_FINISHED
    _outdate(match, [player for player in match.people if player == actor])
    _send(
        match,
        [
            about(match, seat.player, kind, result=seat.result, tournament_id=tournament_id)
            for seat in match.seating
            if seat.player and seat.player != actor
        ],
    )


def _send(match: Match, rows: list[Notification], no_push_to: Collection[UUID] = ()) -> None:
    watchers = _watching(match, [row.player for row in rows])
    inbox.send(rows, no_push_to={*watchers, *no_push_to})


def _told(match: Match, players: list[Player], *how: Q) -> set[UUID]:
    """Those of the players who hold such a notification about the match."""
    held = Notification.objects.filter(*how, player__in=players, topic=_topic(match))
    return set(held.values_list("player", flat=True))


def _watching(match: Match, players: list[Player]) -> set[UUID]:
    ids = [player.pk for player in players if not player.bot_level]
    return presence.watching(match.pk, ids) if ids else set()


def _outdate(match: Match, players: Iterable[Player], kind: Kind | None = None) -> None:
    inbox.outdate([player.pk for player in players], _topic(match), kind)


def _topic(match: Match) -> str:
    return topic("match", match.pk)
