"""A player's devices, and an app's credentials for push."""

from api.graphql.context import Info
from api.graphql.fields.accounts import DonePayload
from api.graphql.fields.apps_and_tokens import AppPayload
from api.graphql.payloads import Payload, mutation
from api.types.accounts import App
from api.types.arguments import ClientId
from api.types.describe import field, output, resolver
from api.types.push import (
    AuthSecret,
    DeviceId,
    Endpoint,
    FcmToken,
    PublicKey,
    PushDevice,
    ServiceAccountFile,
)
from notifications.push import credentials, devices, vapid


@output
class PushDevicePayload(Payload):
    """The answer to registering or testing a device."""

    device: PushDevice | None = field("The device.", default=None)


@output
class Query:
    @resolver
    def my_push_devices(self, info: Info) -> list[PushDevice]:
        """The viewer's devices, oldest first. Without the scope ACCOUNT, only this sign-in's."""
        return [PushDevice.of(each) for each in devices.list_devices(caller=info.context.caller)]

    @resolver
    def web_push_key(self) -> str:
        """The `applicationServerKey` that a browser subscribes with, in base64url."""
        return vapid.public_key()


@output
class Mutation:
    @mutation
    def register_fcm_device(self, info: Info, token: FcmToken) -> PushDevicePayload:
        """Have push sent to this installation of an app, in this request's language, while this
        sign-in lasts. Call it at each launch. A device that another player had becomes yours."""
        device = devices.register_fcm_device(caller=info.context.caller, token=token)
        return PushDevicePayload(device=PushDevice.of(device))

    @mutation
    def register_web_push_device(
        self, info: Info, endpoint: Endpoint, p256dh: PublicKey, auth: AuthSecret
    ) -> PushDevicePayload:
        """The same for a browser, which has subscribed with `webPushKey`."""
        device = devices.register_web_push_device(
            caller=info.context.caller, endpoint=endpoint, p256dh=p256dh, auth=auth
        )
        return PushDevicePayload(device=PushDevice.of(device))

    @mutation
    def test_push_device(self, info: Info, device_id: DeviceId) -> PushDevicePayload:
        """Send a test to a device. `myPushDevices` then shows how it went."""
        device = devices.send_test(caller=info.context.caller, device_id=device_id)
        return PushDevicePayload(device=PushDevice.of(device))

    @mutation
    def remove_push_device(self, info: Info, device_id: DeviceId) -> DonePayload:
        """Send no more push to a device."""
        devices.remove_device(caller=info.context.caller, device_id=device_id)
        return DonePayload(done=True)

    @mutation
    def set_fcm_credentials(
        self, info: Info, client_id: ClientId, service_account: ServiceAccountFile
    ) -> AppPayload:
        """Let the server send an app's push through its Firebase project."""
        app = credentials.set_fcm_credentials(
            caller=info.context.caller, client_id=client_id, service_account=service_account
        )
        return AppPayload(app=App.of(app))

    @mutation
    def remove_fcm_credentials(self, info: Info, client_id: ClientId) -> AppPayload:
        """Delete an app's credentials. Its devices stay, and get nothing until it has new ones."""
        app = credentials.remove_fcm_credentials(caller=info.context.caller, client_id=client_id)
        return AppPayload(app=App.of(app))
