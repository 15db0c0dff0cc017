"""What the terminal shows when the server starts."""

import io
from dataclasses import dataclass

import segno
from django.conf import settings
from django.utils.translation import gettext as _

from dedrel_site.accounts import services
from dedrel_site.accounts.models import Site, User


@dataclass(frozen=True)
class Greeting:
    text: str
    owner_link: str


def greeting(port: int, *, in_terminal: bool) -> Greeting:
    address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
    lines = [_("Shirma is running at %(address)s (Ctrl-C stops it)") % {"address": f"{address}/"}]
    lines.append(_("Your data is in %(folder)s") % {"folder": settings.DATA_DIR})
    owner = User.objects.filter(is_owner=True).order_by("pk").first()
    if owner is None:
        link = address + services.issue_setup_link()
        lines.append(_("Create the owner's account: %(link)s") % {"link": link})
    else:
        # Nobody would open it otherwise, and it is never printed: output may go to a log.
        link = address + services.issue_sign_in_link(owner, recovers=True) if in_terminal else ""
    if not settings.PUBLIC_URL and (chosen := Site.load().address):
        lines.append(_("The address for players is %(address)s") % {"address": f"{chosen}/"})
    if settings.LAN:
        lines += _lan_lines(port)
    return Greeting("\n".join(lines) + "\n", link)


def _lan_lines(port: int) -> list[str]:
    addresses = [f"http://{host}:{port}/" for host in settings.LAN_ADDRESSES]
    if not addresses:
        return [_("This computer is on no local network, so phones cannot reach it.")]
    code = io.StringIO()
    segno.make_qr(addresses[0]).terminal(code, compact=True)
    where = _("On the local network: %(addresses)s") % {"addresses": "  ".join(addresses)}
    return [where, code.getvalue()]
