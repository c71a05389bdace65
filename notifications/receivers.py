"""Turns what happens in the layers below into notifications."""

from typing import Any
from uuid import UUID

from django.dispatch import receiver

from foundation.presence import stopped_watching
from foundation.times import write_time
from games.changes import Change
from games.friends.signals import friendship_accepted, friendship_ended, friendship_requested
from games.lobby.models import Challenge, ChallengeStatus
from games.lobby.signals import challenge_sent, challenge_settled
from games.models import Match
from games.signals import draw_offered, match_changing, rematch_offered
from notifications import reading, wording
from notifications.models import Kind, Notification, topic
from notifications.services import clearing, inbox, matches, reminders, tournaments
from players.models import Player
from players.signals import gathering_data, guest_merging, player_leaving
from tournaments.models import Pairing, Tournament
from tournaments.signals import (
    game_ready,
    result_entered,
    tournament_finished,
    tournament_reopened,
)


@receiver(match_changing)
def on_change(change: Change, **_: object) -> None:
    matches.follow(change)


@receiver(draw_offered)
def on_draw_offer(match: Match, by: Player, **_: object) -> None:
    matches.tell_of_offer(match, Kind.DRAW_OFFERED, by)


@receiver(rematch_offered)
def on_rematch_offer(match: Match, by: Player, **_: object) -> None:
    matches.tell_of_offer(match, Kind.REMATCH_OFFERED, by)


@receiver(stopped_watching)
def on_leaving_the_board(match_id: UUID, **_: object) -> None:
    reminders.tell_of_missed_turns(match_id)


@receiver(challenge_sent)
def on_challenge(challenge: Challenge, **_: object) -> None:
    _tell_of_challenge(challenge, Kind.CHALLENGE, to=challenge.opponent, by=challenge.challenger)


@receiver(challenge_settled)
def on_answer(challenge: Challenge, **_: object) -> None:
    inbox.outdate([challenge.opponent_id], topic("challenge", challenge.pk))
    kind = Kind.CHALLENGE_ANSWERED
    if match := challenge.match:
        matches.tell_of_start(match, [challenge.challenger], kind, challenge_id=challenge.pk)
    elif challenge.status == ChallengeStatus.DECLINED:
        _tell_of_challenge(challenge, kind, to=challenge.challenger, by=challenge.opponent)


@receiver(game_ready)
def on_game(tournament: Tournament, match: Match, **_: object) -> None:
    matches.tell_of_start(match, match.people, Kind.TOURNAMENT_GAME_READY, tournament=tournament)


@receiver(result_entered)
def on_result(tournament: Tournament, pairing: Pairing, by: Player | None, **_: object) -> None:
    tournaments.tell_of_result(tournament, pairing, by)


@receiver(tournament_finished)
def on_winner(tournament: Tournament, by: Player | None, **_: object) -> None:
    tournaments.tell_of_end(tournament, by)


@receiver(tournament_reopened)
def on_reopening(tournament: Tournament, **_: object) -> None:
    tournaments.take_back_end(tournament)


@receiver(friendship_requested)
def on_friend_request(by: Player, to: Player, **_: object) -> None:
    _tell_of_friend(Kind.FRIEND_REQUEST, to=to, by=by)


@receiver(friendship_accepted)
def on_new_friend(by: Player, to: Player, **_: object) -> None:
    inbox.outdate([by.pk], topic("player", to.pk))
    _tell_of_friend(Kind.FRIEND_ACCEPTED, to=to, by=by)


@receiver(friendship_ended)
def on_parting(by: Player, to: Player, **_: object) -> None:
    inbox.outdate([by.pk], topic("player", to.pk))
    inbox.outdate([to.pk], topic("player", by.pk))


@receiver(guest_merging)
def hand_over_inbox(guest: Player, into: Player, **_: object) -> None:
    clearing.hand_over(guest=guest, into=into)


@receiver(player_leaving)
def forget_inbox(player: Player, **_: object) -> None:
    clearing.forget(player=player)


@receiver(gathering_data)
def gather_inbox(player: Player, **_: object) -> dict[str, Any]:
    return {
        "notifications": [
            {
                "kind": each.kind,
                "title": wording.title(each),
                "text": wording.text(each),
                "link": wording.link(each),
                "isRead": each.is_read,
                "createdAt": write_time(each.created_at),
            }
            for each in reading.with_names().filter(player=player).order_by("-created_at")
        ],
        "notificationSettings": [
            {"kind": each.kind, "inbox": each.inbox, "push": each.push}
            for each in reading.my_settings(player=player)
        ],
    }


def _tell_of_challenge(challenge: Challenge, kind: Kind, *, to: Player, by: Player) -> None:
    on = topic("challenge", challenge.pk)
    facts = {"game": challenge.game, "challenge_id": challenge.pk}
    expiry = challenge.expires_at if challenge.is_pending else None
    inbox.send([Notification(player=to, topic=on, kind=kind, other=by, expires_at=expiry, **facts)])


def _tell_of_friend(kind: Kind, *, to: Player, by: Player) -> None:
    inbox.send([Notification(player=to, topic=topic("player", by.pk), kind=kind, other=by)])
