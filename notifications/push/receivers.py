"""Pushes what the inbox is told, and takes its part in what happens to a player or an app."""

from typing import Any

from django.dispatch import receiver

from foundation.times import write_time
from notifications.models import Notification
from notifications.push import devices, outbox
from notifications.push.models import Device, FcmCredentials
from notifications.push.sign_ins import signed_in_devices
from notifications.signals import notified
from players.models import Player
from players.services.app_deletion import LossKind
from players.services.apps import App
from players.signals import counting_losses, gathering_data, player_leaving


@receiver(notified)
def on_notifications(notifications: list[Notification], **_kwargs: object) -> None:
    outbox.record(notifications)


@receiver(player_leaving)
def forget_devices(player: Player, **_kwargs: object) -> None:
    """A merged guest's go too, as their sign-ins have ended."""
    Device.objects.filter(player=player).delete()


@receiver(gathering_data)
def gather_devices(player: Player, **_kwargs: object) -> dict[str, Any]:
    """With no address or key, which would let a reader of the file take the device over."""
    return {
        "pushDevices": [
            {
                "service": device.service,
                "app": device.app.name if device.app else None,
                "language": device.language,
                "createdAt": write_time(device.created_at),
                "lastSentAt": write_time(device.last_sent_at) if device.last_sent_at else None,
            }
            for device in devices.devices_of(player)
        ],
        "fcmProjects": [
            {"clientId": each.app.client_id, "projectId": each.project_id}
            for each in FcmCredentials.objects.filter(app__user=player).select_related("app")
        ],
    }


@receiver(counting_losses)
def count_devices(app: App, **_kwargs: object) -> dict[LossKind, int]:
    return {LossKind.PUSH_DEVICES: signed_in_devices().filter(app=app).count()}
