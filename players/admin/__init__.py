"""The admin's pages for players, groups and apps."""

from django.contrib import admin
from django.contrib.auth import admin as _registers_groups  # noqa: F401
from django.contrib.auth.models import Group
from django.utils.translation import gettext_lazy as _
from oauth2_provider import admin as _registers_oauth  # noqa: F401
from oauth2_provider.models import AccessToken, Application, Grant, IDToken, RefreshToken

from players.admin.apps import AppAdmin
from players.admin.groups import GroupAdmin
from players.admin.players import PlayerAdmin
from players.models import Player

# Tokens have no pages: they are secrets, and those pages could mint one for anybody.
admin.site.unregister([Group, Application, AccessToken, Grant, IDToken, RefreshToken])
admin.site.register(Player, PlayerAdmin)
admin.site.register(Group, GroupAdmin)
# The OAuth library gives its model no name that can be translated.
Application._meta.verbose_name, Application._meta.verbose_name_plural = _("app"), _("apps")
admin.site.register(Application, AppAdmin)
