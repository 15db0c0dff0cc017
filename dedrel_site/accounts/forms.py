from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from dedrel_site.accounts.models import NAME_LENGTH, User
from dedrel_site.forms import LineField


def password_input(purpose: str) -> forms.PasswordInput:
    return forms.PasswordInput({"autocomplete": f"{purpose}-password"})


class SignInForm(AuthenticationForm):
    error_messages = {"invalid_login": _("That username and password do not match.")}


class CredentialsForm(forms.Form):
    username = LineField(
        label=_("Username"),
        max_length=NAME_LENGTH,
        widget=forms.TextInput({"autocomplete": "username"}),
    )
    password = forms.CharField(
        label=_("Password"),
        help_text=_("At least 8 characters."),
        strip=False,
        validators=[validate_password],
        widget=password_input("new"),
    )


class AccountForm(CredentialsForm):
    current_password = forms.CharField(
        label=_("Current password"), strip=False, widget=password_input("current")
    )
    field_order = ["username", "current_password"]

    def __init__(self, data: Any, *, user: User, trusted: bool) -> None:
        super().__init__(data, initial={"username": user.name})
        self.user = user
        if user.is_guest or trusted:
            del self.fields["current_password"]
        if not user.is_guest:
            self.fields["password"].label = _("New password")

    def clean_current_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["current_password"]):
            raise forms.ValidationError(_("That is not your current password."))
