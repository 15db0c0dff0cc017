import re

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from dedrel_site.host.environment import as_origin
from dedrel_site.web.forms import LineField
from dedrel_site.web.http import posted


class AddressForm(forms.Form):
    address = LineField(
        label=_("Address for players"),
        help_text=_("A tunnel’s or a VPN’s, such as https://table.example. Invites then show it."),
        max_length=200,
        required=False,
        widget=forms.TextInput({"inputmode": "url", "autocapitalize": "off"}),
    )

    def __init__(self, request: HttpRequest, *, current: str) -> None:
        super().__init__(posted(request), initial={"address": current})
        self.port = request.META["SERVER_PORT"]

    def clean_address(self) -> str:
        typed = self.cleaned_data["address"]
        if re.fullmatch(r"[0-9.]+(:[0-9]+)?", typed):
            typed = f"http://{typed}" if ":" in typed else f"http://{typed}:{self.port}"
        try:
            return typed and as_origin(typed if "://" in typed else f"https://{typed}")
        except ValueError:
            message = _("Write an address with no path, such as https://table.example.")
            raise forms.ValidationError(message) from None
