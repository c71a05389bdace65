"""How friendships tell the layers above. Each is sent inside the change's transaction."""

from django.dispatch import Signal

#: `by` has asked `to` to be friends. It is not sent again for a request that stands, nor for one
#: that `to` is not shown.
friendship_requested = Signal()

#: `by` has accepted the request of `to`.
friendship_accepted = Signal()

#: `by` has ended the friendship with `to`, or has declined, taken back or blocked a request. `to`
#: must not be told.
friendship_ended = Signal()
