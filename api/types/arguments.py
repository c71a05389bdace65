"""The arguments that GraphQL and REST both take, each with its type and description."""

from datetime import datetime
from typing import Annotated

from strawberry import ID

from api.types.describe import argument
from api.types.games import Game
from api.webhooks.models import Event
from games.models import MatchStatus
from players.tokens import Scope
from stolik import Level
from tournaments.models import TournamentStatus
from tournaments.pure.results import Forfeit

_APP_NAME = "What players see when they are asked to let it in."
_REDIRECT_URIS = "Each is https, http on 127.0.0.1 (any port matches), or the app's own scheme."

# Sessions and accounts
GuestName = Annotated[str | None, argument("Up to 40 characters. Made up if left out.")]
AccountName = Annotated[str, argument("Unique, whatever its case or Unicode form.")]
KnownName = Annotated[str, argument("The account's name, or its email address.")]
KnownPassword = Annotated[str, argument("Its password.")]
Password = Annotated[str, argument("The account's present password.")]
NewPassword = Annotated[str, argument("At least 8 characters, and not a common one.")]
PasswordUnlessGuest = Annotated[str | None, argument("The password, if the player has one.")]
NewName = Annotated[str, argument("Up to 40 characters, in any script.")]
FirstEmail = Annotated[str | None, argument("Used only to log in, and to reset the password.")]
NewEmail = Annotated[str, argument("The new address. An empty one removes it.")]
KnownEmail = Annotated[str, argument("The account's email address.")]
ResetCode = Annotated[str, argument("The part of the emailed link that follows `/reset/`.")]
GuestToken = Annotated[
    str,
    argument(
        "The token that the player had as a guest, or with only a device key and no rated match."
    ),
]
ThroughApp = Annotated[
    str | None,
    argument(
        "The app that the player is using. Its webhooks then cover them, and a new player is its "
        "own: its server manages them, and they are in its space."
    ),
]
DeviceKey = Annotated[
    str, argument("A random secret of 32 to 512 characters, which the device makes and keeps.")
]
FirstName = Annotated[
    str | None,
    argument(
        "For a new player, or a guest who links this. Up to 40 characters. One that is taken gets "
        "a number, and one that is left out is made up."
    ),
]
IdToken = Annotated[str, argument("An OpenID Connect ID token, of up to 16,384 characters.")]
Nonce = Annotated[
    str | None,
    argument(
        "Needed if the token has a nonce. The token holds this text or its SHA-256 in hex, and "
        "Apple's must hold the SHA-256."
    ),
]
Issuer = Annotated[str, argument("The tokens' `iss`, such as `https://appleid.apple.com`.")]
Audience = Annotated[str, argument("The tokens' `aud`: the app's id at the provider.")]
IdentityId = Annotated[ID, argument("An id from `myIdentities`.")]

# Tokens and apps
TokenId = Annotated[ID, argument("An id from `myTokens`.")]
TokenName = Annotated[str, argument("What it is for, in up to 40 characters.")]
Scopes = Annotated[list[Scope], argument("What it may do.")]
ClientId = Annotated[str, argument("The app's client id.")]
AppName = Annotated[str, argument(_APP_NAME)]
NewAppName = Annotated[str | None, argument(_APP_NAME)]
RedirectUris = Annotated[list[str], argument(_REDIRECT_URIS)]
NewRedirectUris = Annotated[list[str] | None, argument(_REDIRECT_URIS)]
IsSandbox = Annotated[
    bool | None, argument("Whether any match in the space may be seeded. Unchanged if left out.")
]
IsConfidential = Annotated[bool, argument("True for an app with a server that can keep a secret.")]

# Matches
MatchId = Annotated[ID, argument("The match's id.")]
OfGame = Annotated[Game | None, argument("Only this game.")]
InStatus = Annotated[MatchStatus | None, argument("Only matches in this status.")]
MyTurn = Annotated[
    bool | None, argument("Only where the viewer may move now, or if false may not.")
]
ByUrgency = Annotated[
    bool,
    argument(
        "First those where the viewer is to move, then the others in play, then open ones, each by"
        " its deadline. Then those that are over, the latest first. `ordering` overrides it."
    ),
]
MoveNumber = Annotated[
    int | None,
    argument("Refuse the move as STALE unless it would get this number, or be in its joint turn."),
]
AfterMove = Annotated[
    int | None, argument("Open with the moves after this number. None if left out.")
]
WithPresence = Annotated[
    bool, argument("Also send an event, with no moves, when a seat's `isConnected` changes.")
]
Since = Annotated[datetime | None, argument("The last `at` that the client got.")]

# The lobby and leaderboards
ChallengeId = Annotated[ID, argument("The challenge's id.")]
Incoming = Annotated[bool | None, argument("Only those received, or if false only those sent.")]
SeekId = Annotated[ID, argument("The seek's id.")]
OtherPlayerId = Annotated[ID, argument("The other player's id.")]
WhichGame = Annotated[Game, argument("Which game.")]

# Tournaments
TournamentId = Annotated[ID, argument("The tournament's id.")]
InviteCode = Annotated[str | None, argument("Opens a private tournament to anyone who has it.")]
TypedInviteCode = Annotated[str, argument("Case, spaces and dashes do not matter.")]
TournamentsOfGame = Annotated[Game | None, argument("Only tournaments of this game.")]
TournamentsInStatus = Annotated[
    TournamentStatus | None, argument("Only tournaments in this status.")
]
HelperId = Annotated[ID, argument("The helper's player id.")]
EntrantId = Annotated[ID, argument("The entrant's id.")]
EntrantName = Annotated[
    str, argument("Up to 80 characters. Two can be the same only if their clubs differ.")
]
FirstClub = Annotated[str | None, argument("Their club or class, in up to 80 characters.")]
NewClub = Annotated[str, argument("Up to 80 characters. An empty one removes it.")]
OnlyClub = Annotated[
    str | None, argument("Only this club's rows, whatever its case. They keep their `rank`.")
]
ListedRating = Annotated[int | None, argument("From 1 to 9,999, for seeding by rating.")]
SeededIds = Annotated[list[ID], argument("Every entrant's id once, the top seed's first.")]
BotLevel = Annotated[Level, argument("How well it plays.")]
PairingId = Annotated[ID, argument("The pairing's id.")]
PairingVersion = Annotated[
    int | None, argument("Refuse as STALE unless this is still the pairing's `version`.")
]
Points = Annotated[list[int] | None, argument("In the order of play: the first mover's first.")]
WhoForfeits = Annotated[Forfeit | None, argument("Who forfeits, at a table of two.")]
Reason = Annotated[str | None, argument("Why, for the audit log. Up to 300 characters.")]
RequiredReason = Annotated[str, argument("Why, for the audit log.")]

# Webhooks
WebhookId = Annotated[ID, argument("The webhook's id.")]
WebhookUrl = Annotated[str, argument("A public http or https address.")]
WebhookEvents = Annotated[
    list[Event] | None,
    argument(
        "If left out: YOUR_TURN, CHALLENGE, MATCH_FINISHED, TOURNAMENT_GAME_READY and "
        "TOURNAMENT_FINISHED."
    ),
]
SkipWatchedTurns = Annotated[
    bool, argument("Send YOUR_TURN only once the player is not watching the match.")
]
WebhookApp = Annotated[
    str | None, argument("An app of the viewer's, to cover those who signed in through it.")
]
AbsentSeats = Annotated[
    list[int] | None,
    argument("The seats that forfeit, from 0. While two or more are left, give `points` too."),
]
EntrantIds = Annotated[list[ID], argument("The ids of up to 128 entrants of one tournament.")]
TwoEntrantIds = Annotated[list[ID], argument("The ids of two entrants.")]
RoundNumber = Annotated[int, argument("The round's number.")]
IsExcused = Annotated[bool, argument("False takes the excuse back.")]
OldestVersion = Annotated[
    str | None, argument("Its oldest supported version, such as 2.1.0. Empty allows every build.")
]
LockOutPlayers = Annotated[
    bool, argument("Go on even if an app that is deleted is some players' only way to sign in.")
]
