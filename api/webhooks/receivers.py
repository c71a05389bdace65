"""Turns what happens in the layers below into events. No payload has a move, a view or a code."""

from typing import Any

from django.dispatch import receiver

from api.webhooks import outbox, services, subscribers
from api.webhooks.models import Delivery, Event, Webhook
from foundation import steps
from foundation.times import write_time
from games.friends.signals import friendship_accepted, friendship_requested
from games.lobby.models import Challenge, ChallengeStatus
from games.lobby.signals import challenge_sent, challenge_settled
from games.models import Match, Seat
from games.signals import draw_offered, match_ended, match_started, rematch_offered, turn_began
from notifications.services.matches import asked_by_offer, bits
from notifications.signals import time_ran_low, turn_missed
from players.models import GuestMerge, Player
from players.services.app_deletion import LossKind
from players.services.apps import App
from players.services.leaving import DELETED_NAME
from players.signals import (
    access_changed,
    counting_losses,
    gathering_data,
    player_deleting,
    player_leaving,
)
from tournaments.models import Entrant, Pairing, Tournament
from tournaments.signals import game_finished, game_ready, tournament_finished


@receiver(turn_began)
def on_turn(match: Match, seats: list[Seat], **_kwargs: object) -> None:
    players = (seat.player for seat in seats if seat.player)

    def is_due(webhook: Webhook, player: Player) -> bool:
        return not (webhook.skips_watched_turns and match.untold_bits & bits(match, [player]))

    outbox.record_event(players, Event.YOUR_TURN, lambda: {"match": _match(match)}, only=is_due)


@receiver(turn_missed)
def on_missed_turn(match: Match, players: list[Player], **_kwargs: object) -> None:
    outbox.record_event(
        players,
        Event.YOUR_TURN,
        lambda: {"match": _match(match)},
        only=lambda webhook, _player: webhook.skips_watched_turns,
    )


@receiver(match_started)
def on_start(match: Match, **_kwargs: object) -> None:
    outbox.record_event(match.players, Event.MATCH_STARTED, lambda: {"match": _match(match)})


@receiver(time_ran_low)
def on_low_time(match: Match, players: list[Player], **_kwargs: object) -> None:
    outbox.record_event(players, Event.TIME_LOW, lambda: {"match": _match(match)})


@receiver([draw_offered, rematch_offered])
def on_offer(match: Match, by: Player, **_kwargs: object) -> None:
    outbox.record_event(
        asked_by_offer(match),
        Event.REMATCH_OFFERED if match.is_over else Event.DRAW_OFFERED,
        lambda: {"match": _match(match), "by": outbox.describe(by)},
    )


@receiver(match_ended)
def on_result(match: Match, **_kwargs: object) -> None:
    outbox.record_event(match.players, Event.MATCH_FINISHED, lambda: {"match": _match(match)})


@receiver(challenge_sent)
def on_challenge(challenge: Challenge, **_kwargs: object) -> None:
    facts = _challenge(challenge)
    outbox.record_event([challenge.opponent], Event.CHALLENGE, lambda: {"challenge": facts})


@receiver(challenge_settled)
def on_answer(challenge: Challenge, **_kwargs: object) -> None:
    def about() -> dict[str, Any]:
        answer = {
            "opponent": outbox.describe(challenge.opponent),
            "status": challenge.status,
            "matchId": str(challenge.match_id) if challenge.match_id else None,
        }
        return {"challenge": _challenge(challenge) | answer}

    if challenge.status in (ChallengeStatus.ACCEPTED, ChallengeStatus.DECLINED):
        outbox.record_event([challenge.challenger], Event.CHALLENGE_ANSWERED, about)


@receiver(friendship_requested)
def on_friend_request(by: Player, to: Player, **_kwargs: object) -> None:
    outbox.record_event([to], Event.FRIEND_REQUEST, lambda: {"by": outbox.describe(by)})


@receiver(friendship_accepted)
def on_new_friend(by: Player, to: Player, **_kwargs: object) -> None:
    outbox.record_event([to], Event.FRIEND_ACCEPTED, lambda: {"by": outbox.describe(by)})


@receiver(game_ready)
def on_game(tournament: Tournament, pairing: Pairing, match: Match, **_kwargs: object) -> None:
    def about() -> dict[str, Any]:
        return {
            "tournament": _tournament(tournament),
            "pairing": {"id": str(pairing.pk), "round": pairing.round.number},
            "match": _match(match),
        }

    outbox.record_event(match.players, Event.TOURNAMENT_GAME_READY, about)


@receiver(game_finished)
def on_score(tournament: Tournament, pairing: Pairing, **_kwargs: object) -> None:
    def about() -> dict[str, Any]:
        game = {
            "id": str(pairing.pk),
            "round": pairing.round.number,
            "version": pairing.version,
            "matchId": str(pairing.match_id) if pairing.match_id else None,
            "seats": [
                {
                    "entrant": _entrant(seat.entrant),
                    "points": seat.points,
                    "isAbsent": seat.is_absent,
                }
                for seat in pairing.seating
            ],
        }
        return {"tournament": _tournament(tournament), "pairing": game}

    players = (entrant.player for entrant in pairing.entrants if entrant.player)
    outbox.record_event(players, Event.TOURNAMENT_GAME_FINISHED, about)


@receiver(tournament_finished)
def on_winner(tournament: Tournament, **_kwargs: object) -> None:
    players = Player.objects.filter(entries__tournament=tournament, has_webhooks=True)
    outbox.record_event(
        players, Event.TOURNAMENT_FINISHED, lambda: {"tournament": _tournament(tournament)}
    )


@receiver(access_changed)
def recount_cover(player: Player, **_kwargs: object) -> None:
    subscribers.recount(player)


@receiver(player_deleting)
def on_deletion(player: Player, **_kwargs: object) -> None:
    """These deliveries are nobody's, so that they outlive the player's tokens and data."""
    for webhook in subscribers.webhooks_of_apps_knowing(player):
        if Event.PLAYER_DELETED in webhook.events.split():
            merge = GuestMerge.objects.filter(guest=player).first()
            into = str(merge.into_id) if merge else None
            facts = {"player": {"id": str(player.pk), "name": DELETED_NAME}, "mergedIntoId": into}
            outbox.record(webhook, Event.PLAYER_DELETED, facts)


@receiver(player_leaving)
def forget_player(player: Player, **_kwargs: object) -> None:
    steps.delete(Delivery.objects.filter(webhook__owner=player))
    Webhook.objects.filter(owner=player).delete()
    # Any payload with their name has their id. It is read first, as the search locks nothing.
    for delivery in Delivery.objects.filter(payload__contains=str(player.pk)):
        row = Delivery.objects.filter(pk=delivery.pk)
        if delivery.player_id == player.pk:
            row.delete()
        else:
            row.update(payload=outbox.renamed(delivery.payload, player))


@receiver(gathering_data)
def gather_webhooks(player: Player, **_kwargs: object) -> dict[str, Any]:
    webhooks = services.list_webhooks(player=player)
    return {
        "webhooks": [
            {"url": hook.url, "events": [Event(value).name for value in hook.events.split()]}
            for hook in webhooks
        ]
    }


def _match(match: Match) -> dict[str, Any]:
    return {
        "id": str(match.pk),
        "game": match.game,
        "status": match.status,
        "version": match.version,
        "moveCount": match.move_count,
        "deadline": write_time(match.deadline) if match.deadline else None,
        "seats": [
            {
                "index": seat.index,
                "player": outbox.describe(seat.player) if seat.player else None,
                "points": seat.points,
                "result": seat.result or None,
            }
            for seat in match.seating
        ],
        "outcome": {"reason": match.end_reason, "winner": match.winner} if match.is_over else None,
    }


def _challenge(challenge: Challenge) -> dict[str, Any]:
    return {
        "id": str(challenge.pk),
        "game": challenge.game,
        "challenger": outbox.describe(challenge.challenger),
        "expiresAt": write_time(challenge.expires_at),
    }


def _tournament(tournament: Tournament) -> dict[str, Any]:
    facts = {"id": str(tournament.pk), "name": tournament.name, "game": tournament.game}
    return {**facts, "winner": _entrant(tournament.winner) if tournament.winner else None}


def _entrant(entrant: Entrant) -> dict[str, Any]:
    player_id = str(entrant.player_id) if entrant.player_id else None
    return {"id": str(entrant.pk), "name": entrant.name, "playerId": player_id}


@receiver(counting_losses)
def count_webhooks(app: App, **_: object) -> dict[LossKind, int]:
    return {LossKind.WEBHOOKS: Webhook.objects.filter(app=app).count()}
