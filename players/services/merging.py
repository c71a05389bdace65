"""Gives a player what they did as a guest, and erases that guest."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from foundation.rates import Rate
from foundation.refusals import Refusal, invalid
from players import signals, tokens
from players.callers import Caller
from players.models import GuestMerge, IdentityKind, Player, Token
from players.services import apps, leaving, presence_settings
from players.suspensions import check_not_suspended
from players.tokens import Scope

GUEST_MERGES = Rate("GUEST_MERGES", gettext_lazy("tries to bring a guest along"), 20, 3600)


def merge_guest(*, caller: Caller, guest_token: str) -> None:
    """Asking again is harmless, though the guest's token no longer works for anything else."""
    player = caller.account()
    check_not_suspended(player)
    GUEST_MERGES.use(player.pk)
    _finish(_begin(caller, player, guest_token))


def anyone_merging(_by: datetime) -> bool:
    return GuestMerge.objects.filter(is_done=False).exists()


def finish_merging() -> None:
    """Complete the merges that a crash or a fault cut short."""
    a_while_ago = timezone.now() - timedelta(seconds=15)
    for merge in GuestMerge.objects.filter(is_done=False, created_at__lt=a_while_ago):
        _finish(merge)


@transaction.atomic
def _begin(caller: Caller, player: Player, guest_token: str) -> GuestMerge:
    """Shut the guest out, so that nothing more becomes theirs while the rest is moved."""
    if seen := tokens.stored(guest_token):
        for each in sorted({player, seen.player}, key=lambda each: each.pk):
            tokens.lock(each)
    digest = tokens.digest(guest_token)
    if earlier := player.guest_merges.filter(digest=digest).first():
        return earlier
    # Either may have been revoked while we waited for the locks.
    mine = player.tokens.filter(pk=caller.signed_in().token_id).first()
    if mine is None:
        raise tokens.bad_token()
    theirs = tokens.stored(guest_token)
    if theirs is None or not _may_merge(theirs, into=mine):
        raise _no_such_guest()
    Player.objects.filter(pk=theirs.player_id).update(is_active=False)
    tokens.revoke_all(player=theirs.player)
    return GuestMerge.objects.create(guest=theirs.player, into=player, digest=digest)


def _may_merge(token: Token, *, into: Token) -> bool:
    guest = token.player
    # A guest from before apps made players has the app only on their token.
    app = guest.made_by.client_id if guest.made_by else token.client_id
    return (
        guest != into.player
        and (guest.is_guest or _is_as_good_as_a_guest(guest))
        and guest.may_play  # or a suspension could be shed
        and Scope.ACCOUNT in token.scopes.split()  # as for any deletion
        and guest.space == into.player.space
        and into.client_id in ("", app)
    )


def _is_as_good_as_a_guest(player: Player) -> bool:
    """A second device makes a player at its first launch, before its owner has signed in."""
    return not (
        player.has_usable_password()
        or player.identities.exclude(kind=IdentityKind.DEVICE).exists()
        or player.is_bot
        or player.is_staff
        or apps.apps_of(player)
        or any(answer for _receiver, answer in signals.checking_merge.send(Player, player=player))
    )


def _finish(merge: GuestMerge) -> None:
    """Twin requests and the sweep may do this at once."""
    if merge.is_done:
        return
    answers = signals.guest_merging.send_robust(Player, guest=merge.guest, into=merge.into)
    if any(isinstance(answer, Exception) for _receiver, answer in answers):
        return  # it is logged, and the sweep tries again
    presence_settings.hand_over(guest=merge.guest, into=merge.into)
    leaving.erase(player=merge.guest)
    GuestMerge.objects.filter(pk=merge.pk).update(is_done=True)
    for gone in Player.objects.filter(pk=merge.into_id, deleted_at__isnull=False):
        leaving.erase(player=gone)  # they left meanwhile, and have been given more since


def _no_such_guest() -> Refusal:
    """The same whatever is wrong, so that it tells nothing about a token."""
    return invalid("guestToken", _("This guest's matches cannot be brought along."))
