from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from dedrel_site.accounts.models import NAME_LENGTH, User
from dedrel_site.web import throttles
from dedrel_site.web.forms import LineField
from dedrel_site.web.http import TooOften, explain, posted
from dedrel_site.web.text import fold


def password_input(purpose: str) -> forms.PasswordInput:
    return forms.PasswordInput({"autocomplete": f"{purpose}-password"})


class SignInForm(AuthenticationForm):
    error_messages = {"invalid_login": _("That username and password do not match.")}

    def clean(self) -> dict[str, Any]:
        assert self.request
        with counting_wrong_passwords(self.request, fold(self.cleaned_data.get("username", ""))):
            return super().clean()


@contextmanager
def counting_wrong_passwords(request: HttpRequest, username: str) -> Iterator[None]:
    address = throttles.address_of(request)
    try:
        throttles.WRONG_SIGN_INS.require_room(address)
        throttles.WRONG_PASSWORDS.require_room(address, username)
        yield
    except TooOften as refusal:
        raise forms.ValidationError(explain(refusal)) from None
    except forms.ValidationError:
        throttles.WRONG_SIGN_INS.count(address)
        throttles.WRONG_PASSWORDS.count(address, username)
        raise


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

    def __init__(self, request: HttpRequest, *, user: User, trusted: bool) -> None:
        super().__init__(posted(request), initial={"username": user.name})
        self.request, self.user = request, user
        if user.is_guest or trusted:
            del self.fields["current_password"]
        if not user.is_guest:
            self.fields["password"].label = _("New password")

    def clean_current_password(self) -> None:
        with counting_wrong_passwords(self.request, self.user.username):
            if not self.user.check_password(self.cleaned_data["current_password"]):
                raise forms.ValidationError(_("That is not your current password."))
