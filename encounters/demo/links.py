"""Links into the demo. They live in memory, so they end when the server stops."""

from dataclasses import dataclass

from django.urls import reverse

from dedrel_site.campaigns.models import Seat
from dedrel_site.keys import random_token


@dataclass(frozen=True)
class DemoLink:
    game: str
    seat_id: int
    is_gm: bool
    url: str


_links: dict[str, DemoLink] = {}


def issue(game: str, seat: Seat, port: int) -> DemoLink:
    # Two host names have two sets of cookies, so one browser can be both GM and player.
    host, token = "127.0.0.1" if seat.is_gm else "localhost", random_token()
    url = f"http://{host}:{port}{reverse('demo', args=[token])}"
    _links[token] = DemoLink(game, seat.pk, seat.is_gm, url)
    return _links[token]


def issued() -> list[DemoLink]:
    return list(_links.values())


def seat_for(token: str) -> Seat | None:
    """The link's seat, unless it has been removed or handed to a real person."""
    if token not in _links:
        return None
    return Seat.objects.filter(pk=_links[token].seat_id, is_active=True, user__is_demo=True).first()
