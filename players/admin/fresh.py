"""The base of every admin page that edits a row."""

from typing import Any

from django import forms
from django.db import connection
from django.http import HttpRequest
from unfold.admin import ModelAdmin

from foundation.forms import FreshForm


class FreshAdmin(ModelAdmin):  # type: ignore[misc]
    """Its change form is a `FreshForm`, so a stale tab is told and overwrites nothing."""

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Any:
        row = super().get_object(request, object_id, from_field)
        if row and request.method == "POST" and connection.in_atomic_block:
            list(self.model.objects.filter(pk=row.pk).select_for_update(no_key=True).values("pk"))
            row = super().get_object(request, object_id, from_field)
        return row

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **options: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **options)
        return type(form)(form.__name__, (FreshForm, form), {}) if change else form

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        shown = context["adminform"]
        form: forms.BaseForm = shown.form
        if "seen" in form.fields and self.has_change_permission(request, context["original"]):
            shown.fieldsets = [
                *shown.fieldsets,
                (None, {"fields": ["seen"], "classes": ["hidden"]}),
            ]
        return super().render_change_form(request, context, *args, **kwargs)
