"""Players, their tokens, and the keys that make their retries safe."""

from typing import ClassVar
from uuid import uuid4

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from foundation.text import fold, isolate
from players.usernames import namesakes_prefix, usernames_for

NAME_LENGTH = 40


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        if (player := self.named(username or "")) is None:
            raise self.model.DoesNotExist
        return player

    def named(self, name: str) -> "Player | None":
        """The account that a typed name means, active or not."""
        keys = usernames_for(name)
        found = {player.username: player for player in self.filter(username__in=keys)}
        if closest := next((found[key] for key in keys if key in found), None):
            return closest
        # The account with the plain key may have gone, and left its namesakes.
        namesakes = self.filter(username__startswith=namesakes_prefix(name))
        return namesakes.order_by("created_at").first() if fold(name) else None

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        player = Player(name=username, username=fold(username), is_staff=True, is_superuser=True)
        player.set_password(password)
        player.save()
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    """A guest, an account, or one of the server's own bots."""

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
    )

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        indexes = [
            models.Index(Lower("email"), name="player_by_email"),
            models.Index(
                name="player_leaving", fields=["deleted_at"], condition=Q(is_leaving=True)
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

    def get_full_name(self) -> str:
        """The admin greets staff by it."""
        return self.name

    @property
    def is_account(self) -> bool:
        return not self.is_guest and not self.bot_level


class Token(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    #: SHA-256 of the token, which itself is never stored.
    digest = models.CharField(max_length=64, unique=True)
    #: Names from `Scope`, parted by spaces.
    scopes = models.CharField(max_length=200)
    #: What its owner calls a personal token. A token from signing in has no name.
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    #: The app that the player signed in through. No foreign key, as apps' table depends on ours.
    client_id = models.CharField(max_length=255, blank=True, db_index=True)
    #: The Django session of the browser that holds it, which ends with it. See `players.browsers`.
    session_key = models.CharField(max_length=40, blank=True, default="", db_default="")
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.id)


class ResetRequest(models.Model):
    """An email with password reset links that is yet to be sent."""

    email = models.EmailField()
    language = models.CharField(max_length=10)
    created_at = models.DateTimeField(default=timezone.now)
    #: When the next attempt may begin.
    due_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return str(self.pk)


class RequestKey(models.Model):
    """A request that has been carried out, under the key that its sender gave it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    #: Digests, so that neither a key's text nor a secret move is stored here.
    key = models.UUIDField()
    request = models.UUIDField()
    result = models.CharField(max_length=64)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_use_of_a_key", fields=["player", "key"])]

    def __str__(self) -> str:
        return str(self.key)


class NewPlayerKey(models.Model):
    """The key of a request that made a player. Its sender had no token to keep it under."""

    #: Keyed digests, as the key is worth a token for a while.
    key = models.CharField(max_length=64, primary_key=True)
    request = models.CharField(max_length=64)
    address = models.CharField(max_length=64)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.key


class SentForm(models.Model):
    """A form that is being carried out, or has been. See `players.repeated_forms`."""

    digest = models.CharField(max_length=64, primary_key=True)
    #: The redirect that it led to, encrypted. Empty until there is one.
    answer = models.TextField(blank=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest
