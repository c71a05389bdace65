"""Groups, such as Organisers. Whoever can change one can give themselves any right."""

from django.contrib.auth.admin import GroupAdmin as DjangoGroupAdmin
from django.http import HttpRequest

from players.admin.fresh import FreshAdmin


class GroupAdmin(DjangoGroupAdmin, FreshAdmin):
    search_fields = ("name__loosely_contains",)
    compressed_fields = False  # the two lists of permissions need the whole width

    def has_add_permission(self, request: HttpRequest) -> bool:
        return request.user.is_superuser

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.is_superuser

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return request.user.is_superuser
