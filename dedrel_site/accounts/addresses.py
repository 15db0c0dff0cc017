"""The address at which players reach this server."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django import template
from django.conf import settings
from django.http import HttpRequest

from dedrel_site.accounts.models import Site
from dedrel_site.host import environment
from dedrel_site.host.environment import lan_addresses

LOOPBACK = ("127.0.0.1", "localhost", "::1")


class Door:
    """An address of this computer, such as its VPN's, that the server should listen on too."""

    host = ""

    def follow(self, address: str) -> None:
        name = urlsplit(address).hostname or ""
        self.host = name if _is_ip(name) and not (settings.LAN or settings.PUBLIC_URL) else ""


door = Door()


def public_address() -> str:
    return settings.PUBLIC_URL or Site.load().address


def shareable(request: HttpRequest, path: str) -> str:
    """The address of `path` that someone on another device is likeliest to reach."""
    if address := public_address():
        return f"{address}{path}"
    url = request.build_absolute_uri(path)
    if settings.LAN_ADDRESSES and urlsplit(url).hostname in LOOPBACK:
        return f"http://{settings.LAN_ADDRESSES[0]}:{request.get_port()}{path}"
    return url


def other_ways(url: str) -> list[tuple[str, str]]:
    """The same link at each other address that `--lan` listens on."""
    name = urlsplit(url).hostname or ""
    others = [each for each in settings.LAN_ADDRESSES if each != name]
    return [(each, url.replace(name, each, 1)) for each in others] if _is_ip(name) else []


def reach_of(url: str) -> str:
    """Who can open it: "this_computer", "network", "nobody" or "anyone"."""
    name = urlsplit(url).hostname or ""
    if name in LOOPBACK:
        return "this_computer"
    if settings.PUBLIC_URL or not _is_ip(name):
        return "anyone"
    if name in environment.lan_addresses():
        return "network"
    # A router may forward a public address here, but a private one that is not ours is stale.
    return "anyone" if ip_address(name).is_global else "nobody"


def _is_ip(name: str) -> bool:
    try:
        return bool(ip_address(name))
    except ValueError:
        return False


register = template.Library()
register.filter(reach_of)
register.filter(other_ways)
register.simple_tag(lan_addresses)
