"""Keeps a form in a stale tab from undoing what was saved after the tab was opened."""

import hashlib
import json
from typing import Any

from django import forms
from django.db.models import Model
from django.utils.translation import gettext as _


class FreshForm(forms.BaseForm):
    """A form whose initial values are the stored ones. Mix it in first, and render `seen`.

    If they have changed since it was shown, it is invalid, and says where. It then holds the new
    values, except in the fields that its user changed too, so saving again loses nobody's work.
    Read the initial values under the same lock as the save.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["seen"] = forms.CharField(
            label="", required=False, widget=forms.HiddenInput, initial=self._fingerprints
        )

    def full_clean(self) -> None:
        stale = self._catch_up() if self.is_bound else []
        super().full_clean()
        if stale:
            message = _(
                "Nothing was saved, as this was changed elsewhere after you opened it: %(fields)s. "
                "Check the form and save again."
            )
            labels = ", ".join(str(self[name].label or name) for name in stale)
            self.add_error(None, message % {"fields": labels})

    @property
    def changed_data(self) -> list[str]:
        return [name for name in super().changed_data if name != "seen"]

    def _stored(self) -> dict[str, str]:
        return {
            name: _fingerprint(field, self[name].initial)
            for name, field in self.fields.items()
            if name != "seen"
        }

    def _fingerprints(self) -> str:
        return " ".join(f"{name}:{mark}" for name, mark in self._stored().items())

    def _catch_up(self) -> list[str]:
        """Take over what others have saved, and name those fields."""
        seen = dict(pair.partition(":")[::2] for pair in (self["seen"].data or "").split())
        stale = [name for name, mark in self._stored().items() if seen.get(name, mark) != mark]
        if not stale:
            return []
        untouched = [n for n in stale if _fingerprint(self.fields[n], self[n].data) == seen[n]]
        self.data = data = self.data.copy()  # type: ignore[attr-defined]
        data[self.add_prefix("seen")] = self._fingerprints()
        for name in untouched:
            data.setlist(self.add_prefix(name), _as_sent(self.fields[name], self[name].initial))
        return stale


def _fingerprint(field: forms.Field, value: object) -> str:
    return hashlib.sha256(json.dumps(_as_sent(field, value)).encode()).hexdigest()[:12]


def _as_sent(field: forms.Field, value: object) -> list[str]:
    """A value as a browser sends it."""
    if isinstance(field, forms.BooleanField):
        return ["on"] if value else []
    values = value if isinstance(value, list | tuple) else [] if value is None else [value]
    texts = (str(one.pk if isinstance(one, Model) else one) for one in values)
    return sorted(filter(None, (text.replace("\r\n", "\n").strip() for text in texts)))
