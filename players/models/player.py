"""A player, and finding an account by its name."""

from typing import ClassVar
from uuid import UUID, uuid4

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from foundation.text import fold, isolate
from players.models.app import APP
from players.spaces import COMMON, InSpace
from players.usernames import namesakes_prefix, usernames_for

NAME_LENGTH = 40
SUSPENSION_REASON_LENGTH = 500


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        if (player := self.named(username or "")) is None:
            raise self.model.DoesNotExist
        return player

    def named(self, name: str, space: int = COMMON) -> "Player | None":
        """The account that a typed name means, active or not."""
        keys = usernames_for(name, space)
        found = {player.username: player for player in self.filter(username__in=keys)}
        if closest := next((found[key] for key in keys if key in found), None):
            return closest
        if space != COMMON or not fold(name):
            return None
        # The account with the plain key may have gone, and left its namesakes.
        namesakes = self.filter(username__startswith=namesakes_prefix(name))
        return namesakes.order_by("created_at").first()

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        player = Player(name=username, username=fold(username), is_staff=True, is_superuser=True)
        player.set_password(password)
        player.save()
        return player


class Player(AbstractBaseUser, PermissionsMixin, InSpace):
    """A guest, an account, one of the server's own bots, or the service account of an app."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(_("name"), max_length=NAME_LENGTH)
    #: See `players.usernames`. Only accounts have one, so only their names are unique.
    username = models.CharField(_("name"), max_length=20 * NAME_LENGTH, unique=True, null=True)  # noqa: DJ001
    email = models.EmailField(_("email"), blank=True)
    is_guest = models.BooleanField(_("guest"), default=False)
    is_bot = models.BooleanField(_("bot"), default=False)
    #: Set for the server's own bots. An outside engine is an account with `is_bot` alone.
    bot_level = models.CharField(_("bot level"), max_length=10, blank=True)
    is_active = models.BooleanField(_("active"), default=True)
    is_staff = models.BooleanField(_("may use the admin"), default=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)
    #: Whether any webhook covers this player, so that a move need not ask.
    has_webhooks = models.BooleanField(default=False)
    #: A deleted account keeps its row, with nothing personal, so that others' matches stay whole.
    deleted_at = models.DateTimeField(_("deleted"), null=True, blank=True)
    #: From `deleted_at` until every receiver of `player_leaving` has done its part.
    is_leaving = models.BooleanField(default=False)
    #: The app whose server manages this player.
    made_by = models.ForeignKey(
        APP, models.SET_NULL, null=True, related_name="+", editable=False, db_index=False
    )
    #: It stands for the server of `made_by`, which reads and organises as it, and never plays.
    is_app_server = models.BooleanField(default=False, db_default=False, editable=False)
    suspended_until = models.DateTimeField(_("suspended until"), null=True, editable=False)
    #: The player is told this.
    suspension_reason = models.CharField(
        max_length=SUSPENSION_REASON_LENGTH, default="", db_default="", editable=False
    )
    #: An app's server cannot change a suspension that staff gave.
    is_suspended_by_staff = models.BooleanField(default=False, db_default=False, editable=False)
    #: Friends are not told when the player is online.
    hides_online = models.BooleanField(default=False, db_default=False, editable=False)
    #: The player is sent nobody else's emotes.
    mutes_emotes = models.BooleanField(default=False, db_default=False, editable=False)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"
    #: What a match needs to know of those who sit at it.
    SEATED_FIELDS = (
        "id",
        "name",
        "is_guest",
        "is_bot",
        "bot_level",
        "is_active",
        "has_webhooks",
        "deleted_at",
        "space",
        "made_by_id",
        "is_app_server",
    )

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(Lower("email"), name="player_by_email"),
            models.Index(name="player_by_app", fields=["made_by", "created_at", "id"]),
            models.Index(
                name="player_leaving", fields=["deleted_at"], condition=Q(is_leaving=True)
            ),
            models.Index(
                name="player_switched_off",
                fields=["id"],
                condition=Q(is_active=False, deleted_at=None),
            ),
        ]
        constraints = [
            models.CheckConstraint(
                name="only_accounts_have_a_username",
                condition=Q(username=None) | Q(is_guest=False, bot_level=""),
            ),
            models.CheckConstraint(
                name="only_bots_have_a_level", condition=Q(bot_level="") | Q(is_bot=True)
            ),
            models.CheckConstraint(
                name="a_deleted_player_is_gone",
                condition=Q(deleted_at=None) | Q(is_active=False, username=None, email=""),
            ),
        ]

    def __str__(self) -> str:
        """For the admin. A guest may have the name of an account, so every guest is marked."""
        if self.is_guest and not self.deleted_at:
            return _("%(name)s (guest)") % {"name": isolate(self.name)}
        return self.name

    @classmethod
    def spectator_in(cls, space: int) -> "Player | None":
        """A viewer who is nobody, and so sees what is public in that space."""
        return None if space == COMMON else cls(pk=UUID(int=0), space=space, is_active=False)

    def get_full_name(self) -> str:
        """The admin greets staff by it."""
        return self.name

    @property
    def is_account(self) -> bool:
        return not self.is_guest and not self.bot_level and not self.is_app_server

    @property
    def is_suspended(self) -> bool:
        return self.suspended_until is not None and timezone.now() < self.suspended_until

    @property
    def may_play(self) -> bool:
        return self.is_active and not self.is_suspended
