"""The "Organisers" group, whose members manage their own tournaments and decks in the admin."""

from typing import Any

from django.apps import AppConfig, apps
from django.contrib.auth.management import create_permissions
from django.contrib.auth.models import Group, Permission
from django.db.models.signals import m2m_changed
from django.dispatch import receiver

from players.models import Player
from tournaments import reading
from tournaments.models.tournament import TournamentQuerySet, oversees

GROUP = "Organisers"


def may_organise(player: Player) -> bool:
    """In the admin. Over the API, anyone may."""
    is_organiser = player.is_staff and player.has_perm("tournaments.organise_tournament")
    return is_organiser or oversees(player)


def is_helper(player: Player) -> bool:
    return player.is_active and player.helping.exists()


def has_tournament_pages(player: Player) -> bool:
    return may_organise(player) or is_helper(player)


def open_in_admin(player: Player) -> TournamentQuerySet:
    """Being a helper opens no other tournament, not even one of their own."""
    found = reading.with_people()
    return found.run_by(player) if may_organise(player) else found.helped_by(player)


def create_group(*, app_config: AppConfig, using: str, **_signal: Any) -> None:
    group, _created = Group.objects.using(using).get_or_create(name=GROUP)
    for label, codename in ((app_config.label, "organise_tournament"), ("games", "enter_deck")):
        # Django may not have got to it yet.
        create_permissions(apps.get_app_config(label), verbosity=0, using=using)
        permissions = Permission.objects.using(using).filter(content_type__app_label=label)
        group.permissions.add(permissions.get(codename=codename))


@receiver(m2m_changed, sender=Player.groups.through)
def let_organisers_in(
    *, action: str, instance: Player | Group, pk_set: set[Any] | None, **_signal: Any
) -> None:
    """The admin lets only staff sign in, so joining the group is made to be enough."""
    if action == "post_add":
        joined = [instance.pk] if isinstance(instance, Player) else pk_set or ()
        Player.objects.filter(pk__in=joined, groups__name=GROUP).update(is_staff=True)
