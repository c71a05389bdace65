"""A player, as anyone may see them. `api.graphql.fields.players` adds their record."""

from typing import Self

from strawberry import ID, Private

from api.types.describe import enum, field, in_rest
from api.types.node import Node
from api.types.rows import row_output
from players import models
from stolik import Level

enum(
    Level,
    "How well a bot plays.",
    name="BotLevel",
    EASY="A casual player.",
    MEDIUM="A sensible player.",
    HARD="As strong as we can make it.",
)


@in_rest("id name isGuest isBot botLevel isDeleted")
@row_output(models.Player, only=list(models.Player.SEATED_FIELDS))
class Player(Node):
    """A guest, an account or a bot."""

    id: ID = field("It stays the same when a guest signs up.")
    name: str = field("Text in any script. It is unique in its space, unless it is a guest's.")
    is_guest: bool = field("Has no way to sign in but their token, and is not rated.")
    is_bot: bool = field("One of the server's bots, or an account that an engine plays.")
    bot_level: Level | None = field("Null for all but the server's own bots.")
    is_deleted: bool = field("They have deleted their account, and `name` is a stand-in.")
    row: Private[models.Player]

    @classmethod
    def of(cls, player: models.Player) -> Self:
        return cls(
            id=ID(str(player.pk)),
            name=player.name,
            is_guest=player.is_guest,
            is_bot=player.is_bot,
            bot_level=Level(player.bot_level) if player.bot_level else None,
            is_deleted=player.deleted_at is not None,
            row=player,
        )
