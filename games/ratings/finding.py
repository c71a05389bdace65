"""Finds the player that a client has named."""

from django.utils.translation import gettext as _

from foundation.refusals import ErrorCode, Id, Refusal, invalid, read_id
from foundation.text import clean_line
from players import spaces
from players.models import NAME_LENGTH, Player


def find_player(
    *, viewer: Player | None = None, id: Id | None = None, name: str | None = None, field: str
) -> Player | None:
    """Any player by id, or an account by name, if the viewer may see them. `field` is the argument
    to blame."""
    if id is not None and name is None:
        found = Player.objects.filter(pk=read_id(id), is_app_server=False).first()
    elif name is not None and id is None:
        name = clean_line(name, field=field, max_length=NAME_LENGTH)
        found = Player.objects.named(name, spaces.space_of(viewer))
    else:
        raise invalid(field, _("Give either the player's id or their name."))
    return found if found and found.is_active and spaces.may_see(viewer, found) else None


def get_player(
    *, viewer: Player | None = None, id: Id | None = None, name: str | None = None, field: str
) -> Player:
    player = find_player(viewer=viewer, id=id, name=name, field=field)
    if player is None:
        raise no_such_player(field)
    return player


def no_such_player(field: str) -> Refusal:
    return Refusal(ErrorCode.NOT_FOUND, _("There is no such player."), field=field)
