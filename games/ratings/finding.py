"""Finds the player that a client has named."""

from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Id, Refusal, invalid, read_id
from foundation.text import clean_line
from players.models import NAME_LENGTH, Player


def find_player(*, id: Id | None = None, name: str | None = None, field: str) -> Player | None:
    """Any player by id, or an account by name. `field` is the argument to blame."""
    if id is not None and name is None:
        return Player.objects.filter(pk=read_id(id), is_active=True).first()
    if name is not None and id is None:
        name = clean_line(name, field=field, max_length=NAME_LENGTH)
        account = Player.objects.named(name)
        return account if account and account.is_active else None
    raise invalid(field, _("Give either the player's id or their name."))


def get_player(*, id: Id | None = None, name: str | None = None, field: str) -> Player:
    player = find_player(id=id, name=name, field=field)
    if player is None:
        raise Refusal(ErrorCode.NOT_FOUND, _("There is no such player."), field=field)
    return player
