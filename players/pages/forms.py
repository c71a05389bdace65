"""The fields of the pages' forms."""

from django import forms
from django.utils.translation import gettext_lazy as _


def _name() -> forms.CharField:
    attributes = {"autocomplete": "username", "autocapitalize": "none", "autofocus": True}
    return forms.CharField(label=_("Name"), widget=forms.TextInput(attributes))


def _new_password() -> forms.CharField:
    return forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters, and not a common one."),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class LogInForm(forms.Form):
    username = _name()
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


class SignUpForm(forms.Form):
    name = _name()
    password = _new_password()
    email = forms.CharField(
        label=_("Email (optional)"),
        help_text=_("Used only if you forget your password."),
        required=False,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class ForgotForm(forms.Form):
    email = forms.CharField(
        label=_("Email"), widget=forms.EmailInput({"autocomplete": "email", "autofocus": True})
    )


class ResetForm(forms.Form):
    password = _new_password()
