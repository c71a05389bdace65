"""A player's devices, and what an app's owner sees of its credentials for push."""

from datetime import datetime
from typing import Annotated, Self

from strawberry import ID

from api.types.describe import argument, enum, field, in_rest, output
from notifications.push import credentials
from notifications.push.models import Device, Service
from players.services.apps import App

DeviceId = Annotated[ID, argument("The device's id.")]
FcmToken = Annotated[str, argument("The registration token that Firebase gave this device.")]
Endpoint = Annotated[str, argument("The subscription's `endpoint`: a public https address.")]
PublicKey = Annotated[str, argument("Its `keys.p256dh`, in base64url.")]
AuthSecret = Annotated[str, argument("Its `keys.auth`, in base64url.")]
ServiceAccountFile = Annotated[
    str, argument("The text of a service account's JSON key file. It is never shown again.")
]

_ERROR = (
    "an HTTP status with the service's word for it, such as `403 SENDER_ID_MISMATCH`, or a word "
    "such as `TIMEOUT`"
)

enum(
    Service,
    "What carries a device's push.",
    name="PushService",
    FCM="Firebase Cloud Messaging, for Android and iOS apps.",
    WEB_PUSH="A browser's own push service.",
)


@in_rest("id service clientId language lastError lastSentAt createdAt")
@output
class PushDevice:
    """A phone or browser that gets the viewer's notifications, while its sign-in lasts."""

    id: ID = field("It stays the same when the device is registered again.")
    service: Service = field("What carries its push.")
    client_id: str | None = field("The app that the player signed in through.")
    language: str = field("Of its push: that of the request that last registered it.")
    last_error: str | None = field(f"Null unless the last attempt failed. Then {_ERROR}.")
    last_sent_at: datetime | None = field("When its service last accepted a push.")
    created_at: datetime = field("When it was first registered.")

    @classmethod
    def of(cls, device: Device) -> Self:
        return cls(
            id=ID(str(device.pk)),
            service=Service(device.service),
            client_id=device.app.client_id if device.app else None,
            language=device.language,
            last_error=device.last_error or None,
            last_sent_at=device.last_sent_at,
            created_at=device.created_at,
        )


@in_rest("projectId isReadable lastError lastErrorAt setAt")
@output
class FcmStatus:
    """How an app's credentials for Firebase Cloud Messaging are doing."""

    project_id: str = field("The Firebase project that they are for.")
    is_readable: bool = field("False if the server's secret key has changed. Set them again then.")
    last_error: str | None = field(f"The latest since they were set: {_ERROR}.")
    last_error_at: datetime | None = field("When that was.")
    set_at: datetime = field("When they were set.")

    @classmethod
    def of(cls, app: App) -> Self | None:
        if (stored := credentials.credentials_of(app)) is None:
            return None
        return cls(
            project_id=stored.project_id,
            is_readable=credentials.account_in(stored) is not None,
            last_error=stored.last_error or None,
            last_error_at=stored.last_error_at,
            set_at=stored.set_at,
        )
