"""What only its owner sees of an account: its details, tokens and apps."""

from datetime import datetime
from typing import Self

from strawberry import ID

from api.types.describe import enum, field, in_rest, output
from api.types.moderation import Suspension
from api.types.players import Player
from api.types.push import FcmStatus
from players import models
from players.callers import Caller
from players.services import apps
from players.services.account_links import NewLink
from players.services.app_deletion import Loss, LossKind
from players.tokens import Scope

enum(
    Scope,
    "What a token may do. In OAuth requests these are written in lower case.",
    name="TokenScope",
    READ="See the player's private matches, and their own secrets in a game.",
    PLAY="Create, join and play matches, and enter tournaments. It includes READ.",
    ORGANISE="Create and run the player's own tournaments.",
    WEBHOOKS="Manage webhooks. OAuth never grants it.",
    ACCOUNT="Change, export or delete the account, and manage its tokens and apps. "
    "OAuth never grants it.",
)


@in_rest("player email hasPassword suspension createdAt")
@output
class Account:
    """The viewer's own details."""

    player: Player = field("What everyone sees.")
    email: str | None = field("Where a password reset is sent. `logIn` takes it too.")
    has_password: bool = field("If not, `signUp` with this token sets one.")
    suspension: Suspension | None = field("Null unless the player is suspended now.")
    created_at: datetime = field("When the player first signed in.")

    @classmethod
    def of(cls, player: models.Player) -> Self:
        return cls(
            player=Player.of(player),
            email=player.email or None,
            has_password=player.has_usable_password(),
            suspension=Suspension.of(player),
            created_at=player.created_at,
        )


@in_rest("url path expiresAt")
@output
class AccountLink:
    """Opens the account pages in a browser, once. Keep it as secret as a token."""

    url: str = field("Open it in the system's browser.")
    path: str = field("The same with no host, for an app that knows the server by another address.")
    expires_at: datetime = field("It must be opened by then.")

    @classmethod
    def of(cls, link: NewLink) -> Self:
        return cls(url=link.url, path=link.path, expires_at=link.expires_at)


@in_rest("id name scopes clientId isCurrent createdAt lastUsedAt")
@output
class TokenInfo:
    """A token, without the token itself."""

    id: ID = field("For `revokeToken`.")
    name: str | None = field("A personal token's name. Null for a token from signing in.")
    scopes: list[Scope] = field("What it may do.")
    client_id: str | None = field("The app that the player signed in through.")
    is_current: bool = field("Whether this request was made with it.")
    created_at: datetime = field("When it was issued.")
    last_used_at: datetime = field("When it was last used, to within an hour.")

    @classmethod
    def of(cls, token: models.Token, caller: Caller) -> Self:
        return cls(
            id=ID(str(token.pk)),
            name=token.name or None,
            scopes=[Scope(scope) for scope in token.scopes.split()],
            client_id=token.client_id or None,
            is_current=str(token.pk) == caller.signed_in().token_id,
            created_at=token.created_at,
            last_used_at=token.last_used_at,
        )


@in_rest("issuer audience")
@output
class IdProvider:
    """An OpenID Connect issuer whose ID tokens an app trusts."""

    issuer: str = field("The tokens' `iss`, with no slash at its end.")
    audience: str = field("The tokens' `aud`.")


@in_rest(
    "clientId name redirectUris isConfidential hasOwnSpace isSandbox idProviders oldestVersion",
    "fcm createdAt",
)
@output
class App:
    """An app that the viewer has registered."""

    client_id: str = field("Names the app in OAuth and in `createGuest`. It is not secret.")
    name: str = field("What players see when they are asked to let it in.")
    redirect_uris: list[str] = field("Where players may be sent back to.")
    is_confidential: bool = field("Whether it proves itself with a secret, from a server.")
    has_own_space: bool = field("The players that it makes meet and see only each other.")
    is_sandbox: bool = field("Its space is for tests: any match there may be seeded.")
    id_providers: list[IdProvider] = field("Whose ID tokens sign its players in, oldest first.")
    oldest_version: str | None = field("Builds that report a lower one get UPDATE_REQUIRED.")
    fcm: FcmStatus | None = field("Null until it has credentials for push.")
    created_at: datetime = field("When it was registered.")

    @classmethod
    def of(cls, app: apps.App) -> Self:
        settings = apps.settings_of(app)
        return cls(
            client_id=app.client_id,
            name=app.name,
            redirect_uris=app.redirect_uris.split(),
            is_confidential=apps.has_secret(app),
            has_own_space=settings.space is not None,
            is_sandbox=settings.space is not None and settings.space.is_sandbox,
            id_providers=[
                IdProvider(issuer=each.issuer, audience=each.audience)
                for each in app.id_providers.all()
            ],
            oldest_version=settings.oldest_version or None,
            fcm=FcmStatus.of(app),
            created_at=app.created,
        )


@in_rest("clientId name scopes")
@output
class AuthorisedApp:
    """An app that the viewer has signed in through."""

    client_id: str = field("For `revokeApp`.")
    name: str = field("The app's name.")
    scopes: list[Scope] = field("What it may do.")

    @classmethod
    def of(cls, authorisation: apps.Authorisation) -> Self:
        app = authorisation.app
        return cls(client_id=app.client_id, name=app.name, scopes=authorisation.scopes)


enum(
    LossKind,
    "What goes with an app.",
    name="AppLossKind",
    LOCKED_OUT_PLAYERS="Players with no other way in. They play on while their tokens last.",
    IDENTITIES="Device keys, outside accounts and user ids that sign in through it.",
    MANAGED_PLAYERS="Players that it made. They stay, with no server to manage them.",
    OAUTH_GRANTS="Players who have let it in through OAuth.",
    TOURNAMENTS="Unfinished tournaments that its server runs. Only staff can then change them.",
    WEBHOOKS="Its webhooks.",
    PUSH_DEVICES="Devices that get push through it.",
)


@in_rest("kind count message")
@output
class AppLoss:
    """Something that stops working when an app is deleted."""

    kind: LossKind = field("What it is.")
    count: int = field("How many.")
    message: str = field("The same, as a sentence.")

    @classmethod
    def of(cls, loss: Loss) -> Self:
        return cls(kind=loss.kind, count=loss.count, message=str(loss))
