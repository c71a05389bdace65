"""A player's notifications, and what they choose to get."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Self
from uuid import UUID

from strawberry import ID, Private

from api.types.describe import argument, enum, field, in_rest, output
from api.types.players import Player
from api.types.rows import loading, row_output
from notifications import models, wording
from notifications.models import Kind
from notifications.reading import InboxUpdate
from players.models import Player as Viewer

enum(
    Kind,
    "What a notification tells of.",
    name="NotificationKind",
    YOUR_TURN="The viewer may move, and is not watching the match.",
    MATCH_STARTED="A match of theirs has started, other than by a challenge or in a tournament.",
    MATCH_FINISHED="A match of theirs has finished or been aborted.",
    CHALLENGE="Someone has challenged them.",
    CHALLENGE_ANSWERED="Their challenge was accepted, or declined if there is no `matchId`.",
    DRAW_OFFERED="An opponent offers a draw.",
    REMATCH_OFFERED="An opponent offers a rematch.",
    TIME_LOW="Their time is running low in a slow game. It comes once in a turn.",
    TOURNAMENT_GAME_READY="Their next game in an online tournament has started.",
    TOURNAMENT_GAME_FINISHED="Their tournament game has a result, or a corrected one.",
    TOURNAMENT_FINISHED="A tournament that they entered has its winner.",
    FRIEND_REQUEST="Someone asks to be their friend.",
    FRIEND_ACCEPTED="Someone has accepted their friend request.",
)

Unread = Annotated[bool | None, argument("Only the unread ones, or if false only the read.")]
NotificationIds = Annotated[list[ID] | None, argument("Only these, up to 500.")]
AboutMatch = Annotated[ID | None, argument("Only the one about this match.")]
OfKind = Annotated[Kind, argument("Which notifications.")]
InInbox = Annotated[bool | None, argument("Whether the inbox gets them. Unchanged if left out.")]
ByPush = Annotated[bool | None, argument("Whether they are pushed. Unchanged if left out.")]


@in_rest("id kind topic title text link isRead createdAt player matchId challengeId tournamentId")
@row_output(models.Notification)
class Notification:
    """Something that has happened and concerns the viewer."""

    id: ID = field("For marking it as read.")
    kind: Kind = field("What it tells of.")
    topic: str = field("Such as `match:ID`. It replaces any earlier one with the same topic.")
    link: str = field("The path on this server of the page that it is about.")
    is_read: bool = field("The viewer has marked it as read, or it is no longer true.")
    created_at: datetime = field("When it happened.")
    match_id: ID | None = field("The match that it is about.")
    challenge_id: ID | None = field("The challenge that it is about.")
    tournament_id: ID | None = field("The tournament that it is about.")
    row: Private[models.Notification]

    @classmethod
    def of(cls, row: models.Notification) -> Self:
        return cls(
            id=ID(str(row.pk)),
            kind=Kind(row.kind),
            topic=row.topic,
            link=wording.link(row),
            is_read=row.is_read,
            created_at=row.created_at,
            match_id=_id(row.match_id),
            challenge_id=_id(row.challenge_id),
            tournament_id=_id(row.tournament_id),
            row=row,
        )

    @classmethod
    def listed(
        cls, rows: Sequence[models.Notification], _viewer: Viewer | None
    ) -> dict[models.Notification, Self]:
        return {row: cls.of(row) for row in rows}

    @loading()
    def title(self) -> str:
        """A few words, in the reader's language."""
        return wording.title(self.row)

    @loading(prefetch_related=["other", "tournament"])
    def text(self) -> str:
        """One line of plain text, in the reader's language."""
        return wording.text(self.row)

    @loading(prefetch_related=["other"])
    def player(self) -> Player | None:
        """Who did it, or the opponent in a game of two."""
        return Player.of(self.row.other) if self.row.other else None


@in_rest("notification unreadCount caughtUp at")
@output
class NotificationUpdate:
    """A change to the viewer's inbox."""

    notification: Notification | None = field(
        "One that is new, or has become read. Null in the `caughtUp` message, and where only "
        "the count has changed."
    )
    unread_count: int = field("How many are unread now.")
    caught_up: bool = field("True in the one message that follows the opening ones.")
    at: datetime = field("The `since` to resume from.")

    @classmethod
    def of(cls, update: InboxUpdate) -> Self:
        return cls(
            notification=Notification.of(update.notification) if update.notification else None,
            unread_count=update.unread_count,
            caught_up=update.is_caught_up,
            at=update.at,
        )


@in_rest("kind label inbox push")
@output
class NotificationSetting:
    """Where the viewer gets one kind of notification. Webhooks choose for themselves."""

    kind: Kind = field("Which notifications.")
    label: str = field("The kind, in the reader's language.")
    inbox: bool = field("They are listed, streamed and counted.")
    push: bool = field("They are pushed to the viewer's devices.")

    @classmethod
    def of(cls, setting: models.Setting) -> Self:
        kind = Kind(setting.kind)
        return cls(kind=kind, label=str(kind.label), inbox=setting.inbox, push=setting.push)


def _id(id: UUID | None) -> ID | None:
    return ID(str(id)) if id else None
