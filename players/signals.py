"""How an account tells the layers above."""

from django.dispatch import Signal

#: `player`, who is about to be deleted and still has their tokens. It is sent once, inside that
#: transaction.
player_deleting = Signal()

#: `player`, who is deleting their account and already cannot sign in. It is sent outside any
#: transaction or lock, and may be sent again after a failure. Receivers end what the player is
#: part of, and remove any copy of their name.
player_leaving = Signal()

#: `player`, who has asked for their data. Each receiver returns a dict of JSON data, under keys of
#: its own, that holds nothing the player may not see.
gathering_data = Signal()

#: `player`, who has signed in through an app, or has lost tokens that an app may have held. It is
#: sent inside the change's transaction.
access_changed = Signal()

#: `player`, whom staff have just switched off. It is sent after the commit, outside any transaction
#: or lock. Receivers end what would keep others waiting for the player.
player_switched_off = Signal()

#: `player`, who has just been suspended. It is sent like `player_switched_off`, to the same end.
player_suspended = Signal()

#: `player`, who is no guest but may be about to be merged like one. Their row is locked. A receiver
#: answers True if they have something that must not become another player's.
checking_merge = Signal()

#: `guest`, who is becoming part of the player `into` and already cannot sign in. It is sent outside
#: any transaction or lock, and may be sent again after a failure. Receivers give `into` what is the
#: guest's. Then the guest is erased like any leaver, so `player_leaving` follows for what is left.
guest_merging = Signal()

#: `name`, which someone wants for `player`, who is None for a new player or for a tournament, and
#: `is_by_staff`. A receiver refuses it by raising `Refusal`.
choosing_name = Signal()

#: `name` and `space`, with which someone is logging in. Each receiver returns the accounts that had
#: that name until it was taken from them.
finding_former_owners = Signal()

#: `app`, which may be about to be deleted. Receivers answer with `{LossKind: count}`.
counting_losses = Signal()
