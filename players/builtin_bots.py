"""The players that stand for the server's own bots."""

from uuid import UUID, uuid5

from django.contrib.auth.hashers import make_password

from players.models import Player

_NAMESPACE = UUID("5d0c1b0e-7a55-4d0e-9b6f-3f6b1d2a9c41")


def builtin_bot(level: str, number: int = 1) -> Player:
    """Bots of one level in the same match or tournament are told apart by their number."""
    name = f"{level.capitalize()} bot" + (f" {number}" if number > 1 else "")
    bot, _created = Player.objects.get_or_create(
        pk=uuid5(_NAMESPACE, f"{level} {number}"),
        defaults={
            "name": name,
            "is_bot": True,
            "bot_level": level,
            "password": make_password(None),
        },
    )
    return bot
