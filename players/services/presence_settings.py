"""What a player shows of their presence, and whether they get emotes."""

from players.models import Player


def change_settings(
    *, player: Player, hides_online: bool | None = None, mutes_emotes: bool | None = None
) -> Player:
    """One that is None stays as it is."""
    given = {"hides_online": hides_online, "mutes_emotes": mutes_emotes}
    changes = {name: value for name, value in given.items() if value is not None}
    Player.objects.filter(pk=player.pk, deleted_at=None).update(**changes)
    player.refresh_from_db(fields=list(given))
    return player


def hand_over(*, guest: Player, into: Player) -> None:
    """What either has turned on stays on."""
    change_settings(
        player=into,
        hides_online=guest.hides_online or None,
        mutes_emotes=guest.mutes_emotes or None,
    )
