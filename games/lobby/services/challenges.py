"""Challenging a named player, and answering."""

from uuid import uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation import pubsub
from foundation.rates import Quota, Rate
from foundation.refusals import ErrorCode, Id, Refusal, invalid, read_id, wrong_state
from games import seeds
from games.clocks import DAY
from games.lobby import reading
from games.lobby.models import Challenge, ChallengeStatus
from games.lobby.services.proposals import locked, timing
from games.lobby.signals import challenge_sent
from games.ratings.finding import get_player
from games.refusing import refusing
from games.services import checks, start_match
from games.services.seating import unrated
from games.terms import TermsRequest
from players import keys
from players.models import Player

USUAL_WAIT = DAY
LONGEST_WAIT = 14 * DAY

PENDING_CHALLENGES = Quota(
    "PENDING_CHALLENGES", gettext_lazy("unanswered challenges from one player"), 20
)
NEW_CHALLENGES = Rate("NEW_CHALLENGES", gettext_lazy("new challenges from one player"), 200, 3600)


@transaction.atomic
def create_challenge(
    *,
    player: Player,
    terms: TermsRequest,
    opponent_id: Id | None = None,
    opponent_name: str | None = None,
    first_seat: int | None = None,
    is_private: bool = False,
    may_be_rated: bool = True,
    seed: int | None = None,
    wait_seconds: int = USUAL_WAIT,
    key: str | None = None,
) -> Challenge:
    challenge_id = uuid4()
    request = ("challenge", terms, opponent_id, opponent_name, first_seat, is_private, wait_seconds)
    options = (*unrated(may_be_rated), *seeds.for_digest(seed))
    if earlier := keys.claim(
        player=player, key=key, request=(*request, *options), result=challenge_id
    ):
        return reading.challenges_of(player).get(pk=earlier)

    checked = terms.checked()
    with refusing(field="game"):
        checked.game.check_seats(2)
    with refusing(field="firstSeat"):
        checked.game.check_first_seat(2, first_seat or 0)
    seeds.check(seed, space=player.space, people=2)
    times = timing(wait_seconds, longest=LONGEST_WAIT)
    opponent = _opponent(player, opponent_id, opponent_name)
    PENDING_CHALLENGES.check(reading.my_challenges(player=player, incoming=False).count)
    NEW_CHALLENGES.use(player.pk)

    challenge = Challenge.objects.create(
        pk=challenge_id,
        challenger=player,
        opponent=opponent,
        first_seat=first_seat,
        is_private=is_private,
        may_be_rated=may_be_rated,
        given_seed=seed,
        **times,
        **checked.columns(),
    )
    pubsub.publish(challenge.notice())
    challenge_sent.send(Challenge, challenge=challenge)
    return challenge


@transaction.atomic
def accept_challenge(*, player: Player, challenge_id: Id) -> Challenge:
    """Start the match. Like the other answers, giving it twice is harmless."""
    challenge = _received(player, challenge_id)
    if challenge.status == ChallengeStatus.ACCEPTED:
        return challenge
    _check_pending(challenge)
    _check_they_may_meet(player, challenge.challenger, field="challengeId")
    checks.still_in_sandbox(challenge.given_seed, player.space)
    match = start_match(
        terms=challenge.terms,
        players=[challenge.challenger, challenge.opponent],
        first_seat=challenge.first_seat,
        is_private=challenge.is_private,
        may_be_rated=challenge.may_be_rated,
        seed=challenge.given_seed,
        by=player,
        is_arranged=True,
    )
    return challenge.settle(ChallengeStatus.ACCEPTED, match)


@transaction.atomic
def decline_challenge(*, player: Player, challenge_id: Id) -> Challenge:
    return _close(_received(player, challenge_id), ChallengeStatus.DECLINED)


@transaction.atomic
def cancel_challenge(*, player: Player, challenge_id: Id) -> Challenge:
    challenge = _lock(player, challenge_id)
    if player != challenge.challenger:
        message = _("Only its sender can cancel a challenge. Decline it instead.")
        raise Refusal(ErrorCode.FORBIDDEN, message)
    return _close(challenge, ChallengeStatus.CANCELLED)


def _opponent(player: Player, id: Id | None, name: str | None) -> Player:
    field = "opponentId" if name is None else "opponentName"
    opponent = get_player(viewer=player, id=id, name=name, field=field)
    if opponent == player:
        raise invalid(field, _("You cannot challenge yourself. Choose another player."))
    if opponent.bot_level:
        raise invalid(field, _("This bot needs no challenge. Create a match with it instead."))
    _check_they_may_meet(player, opponent, field=field)
    return opponent


def _check_they_may_meet(player: Player, other: Player, *, field: str) -> None:
    if not other.may_play or reading.kept_apart([player.pk, other.pk]):
        message = _("You cannot play this player. Choose another one.")
        raise Refusal(ErrorCode.FORBIDDEN, message, field=field)


def _lock(player: Player, challenge_id: Id) -> Challenge:
    challenge = locked(reading.challenges_of(player).filter(pk=read_id(challenge_id))).first()
    if challenge is None:
        raise reading.no_such_challenge()
    return challenge


def _received(player: Player, challenge_id: Id) -> Challenge:
    challenge = _lock(player, challenge_id)
    if player != challenge.opponent:
        message = _("Only the challenged player can answer. You can cancel the challenge.")
        raise Refusal(ErrorCode.FORBIDDEN, message)
    return challenge


def _close(challenge: Challenge, status: ChallengeStatus) -> Challenge:
    if challenge.status == status:
        return challenge
    _check_pending(challenge)
    return challenge.settle(status)


def _check_pending(challenge: Challenge) -> None:
    if challenge.is_pending and timezone.now() < challenge.expires_at:
        return
    reasons: dict[str, str] = {
        ChallengeStatus.ACCEPTED: _("The challenge has been accepted, and its match has begun."),
        ChallengeStatus.DECLINED: _("The challenge has been declined."),
        ChallengeStatus.CANCELLED: _("The challenge has been cancelled."),
    }
    raise wrong_state(reasons.get(challenge.status, _("The challenge has expired.")))
