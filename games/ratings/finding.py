"""Finds the player that a client has named."""

from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Id, Refusal, invalid, read_id
from foundation.text import clean_line, fold
from players.models import NAME_LENGTH, Player


def find_player(*, id: Id | None = None, name: str | None = None, field: str) -> Player | None:
    """Any player by id, or an account by name. `field` is the argument to blame."""
    present = Player.objects.filter(is_active=True)
    if id is not None and name is None:
        return present.filter(pk=read_id(id)).first()
    if name is not None and id is None:
        name = clean_line(name, field=field, max_length=NAME_LENGTH)
        return present.filter(username=fold(name)).first()
    raise invalid(field, _("Give either the player's id or their name."))


def get_player(*, id: Id | None = None, name: str | None = None, field: str) -> Player:
    player = find_player(id=id, name=name, field=field)
    if player is None:
        raise Refusal(ErrorCode.NOT_FOUND, _("There is no such player."), field=field)
    return player
