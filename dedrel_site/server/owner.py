"""The owner's pages."""

import re
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from csp.constants import SELF
from csp.decorators import csp_update
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from dedrel_site.accounts import addresses, services
from dedrel_site.accounts.access import owner_of
from dedrel_site.accounts.addresses import shareable
from dedrel_site.accounts.models import Site, User
from dedrel_site.backups import services as backups
from dedrel_site.host import storage
from dedrel_site.host.environment import as_origin
from dedrel_site.jobs import heavy
from dedrel_site.server import probe
from dedrel_site.web.downloads import download
from dedrel_site.web.forms import LineField
from dedrel_site.web.http import posted, redirect_back
from rules import Refusal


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


def _page(request: HttpRequest, form: AddressForm | None = None) -> HttpResponse:
    options = Site.load()
    context = {
        "options": options,
        "hosts": User.objects.filter(can_host=True).order_by("username"),
        "form": form or AddressForm(request, current=options.address),
        "fixed_address": settings.PUBLIC_URL,
    }
    return render(request, "server/server.html", context)


@login_required
def server(request: HttpRequest) -> HttpResponse:
    owner_of(request)
    if request.method != "POST":
        return _page(request)
    services.set_site(open_sign_up="open_sign_up" in request.POST)
    messages.success(request, _("Saved."))
    return redirect("server")


@require_POST
@login_required
def set_address(request: HttpRequest) -> HttpResponse:
    owner_of(request)
    form = AddressForm(request, current="")
    if not form.is_valid():
        return _page(request, form)
    services.set_site(address=form.cleaned_data["address"])
    addresses.door.follow(addresses.public_address())
    messages.success(request, _("Saved."))
    return redirect_back(request, "/server/") if "back" in request.GET else redirect("server")


@login_required
def internet(request: HttpRequest) -> HttpResponseBase:
    """The steps for playing online. A POST has the browser test an address, and saves nothing."""
    owner_of(request)
    saved = addresses.public_address()
    form = AddressForm(request, current=saved)
    field = form.fields["address"]
    field.required, field.help_text = True, _("The test saves nothing.")
    address = form.cleaned_data["address"] if form.is_valid() else ""
    context = {
        "form": form,
        "port": form.port,
        "address": address,
        "saved": saved,
        "is_fixed": bool(settings.PUBLIC_URL),
        "probe": address and probe.issue(address),
    }

    def page(request: HttpRequest) -> HttpResponse:
        return render(request, "server/internet.html", context)

    if not address:
        return page(request)
    # Only this reply may reach another host. A policy cannot name an IPv6 address, only its scheme.
    source = address.partition("//")[0] if "[" in address else address
    return csp_update({"connect-src": [SELF, source]})(page)(request)


@require_POST
@login_required
def invite_gm(request: HttpRequest) -> HttpResponse:
    owner_of(request)
    url = shareable(request, services.issue_gm_invite())
    return render(request, "accounts/gm_invite.html", {"url": url})


@require_POST
@login_required
@heavy()
def backup(request: HttpRequest) -> HttpResponseBase:
    owner_of(request)
    # It is made before the download begins, while a failure can still be shown.
    with ExitStack() as on_failure:
        try:
            folder = TemporaryDirectory(dir=settings.DATA_DIR)
            on_failure.callback(folder.cleanup)
            backups.back_up(path := Path(folder.name, "backup"))
        except (OSError, sqlite3.Error) as error:
            code = "disk_full" if storage.explains(error) else "backup_failed"
            raise Refusal(code, reason=str(error)) from None
        on_failure.pop_all()
    return download(f"shirma-{timezone.localdate()}", "sqlite3", _contents(path, folder))


def _contents(path: Path, folder: TemporaryDirectory[str]) -> Iterator[bytes]:
    with folder, path.open("rb") as file:
        yield from iter(lambda: file.read(2**18), b"")
