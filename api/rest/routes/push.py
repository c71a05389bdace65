"""A player's devices, and an app's credentials for push."""

from api.rest.access import Anyone, Owner, ReadingCaller
from api.rest.routing import Routes
from api.types.accounts import App
from api.types.arguments import ClientId
from api.types.describe import field, in_rest, output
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

routes = Routes("Push", "A player's devices, and an app's credentials for push.")


@in_rest("key")
@output
class WebPushKey:
    """What a browser subscribes with."""

    key: str = field("Its `applicationServerKey`, in base64url.")


@routes.get("/web-push-key")
def web_push_key(_caller: Anyone) -> WebPushKey:
    """Get the server's public key for Web Push."""
    return WebPushKey(key=vapid.public_key())


@routes.get("/me/push-devices")
def my_push_devices(caller: ReadingCaller) -> list[PushDevice]:
    """List the viewer's devices, oldest first. Without the scope ACCOUNT, only this sign-in's."""
    return [PushDevice.of(each) for each in devices.list_devices(caller=caller)]


@routes.post("/me/fcm-devices")
def register_fcm_device(caller: ReadingCaller, token: FcmToken) -> PushDevice:
    """Have push sent to this installation of an app. It comes in this request's language, while
    this sign-in lasts. Call it at each launch. A device that another player had becomes yours."""
    return PushDevice.of(devices.register_fcm_device(caller=caller, token=token))


@routes.post("/me/web-push-devices")
def register_web_push_device(
    caller: ReadingCaller, endpoint: Endpoint, p256dh: PublicKey, auth: AuthSecret
) -> PushDevice:
    """Have push sent to this browser. It must have subscribed with the server's key."""
    device = devices.register_web_push_device(
        caller=caller, endpoint=endpoint, p256dh=p256dh, auth=auth
    )
    return PushDevice.of(device)


@routes.post("/me/push-devices/{deviceId}/test", status=202)
def test_push_device(caller: ReadingCaller, device_id: DeviceId) -> PushDevice:
    """Send a test to a device. The list of devices then shows how it went."""
    return PushDevice.of(devices.send_test(caller=caller, device_id=device_id))


@routes.delete("/me/push-devices/{deviceId}")
def remove_push_device(caller: ReadingCaller, device_id: DeviceId) -> None:
    """Send no more push to a device."""
    devices.remove_device(caller=caller, device_id=device_id)


@routes.put("/me/apps/{clientId}/fcm-credentials")
def set_fcm_credentials(
    caller: Owner, client_id: ClientId, service_account: ServiceAccountFile
) -> App:
    """Let the server send an app's push through its Firebase project."""
    app = credentials.set_fcm_credentials(
        caller=caller, client_id=client_id, service_account=service_account
    )
    return App.of(app)


@routes.delete("/me/apps/{clientId}/fcm-credentials")
def remove_fcm_credentials(caller: Owner, client_id: ClientId) -> App:
    """Delete an app's credentials. Its devices stay, and get nothing until it has new ones."""
    return App.of(credentials.remove_fcm_credentials(caller=caller, client_id=client_id))
