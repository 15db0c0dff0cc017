"""Links into the demo. They live in the environment: workers inherit them, and a stop ends them."""

import json
import os
from dataclasses import asdict, dataclass

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from dedrel_site.accounts.access import sign_in_as
from dedrel_site.accounts.views import link_gone
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.keys import random_token


@dataclass(frozen=True)
class DemoLink:
    game: str
    seat_id: int
    is_gm: bool
    url: str


VARIABLE = "SHIRMA_DEMO_LINKS"


def _links() -> dict[str, DemoLink]:
    stored = json.loads(os.environ.get(VARIABLE, "{}"))
    return {token: DemoLink(**fields) for token, fields in stored.items()}


def issue(game: str, seat: Seat, port: int) -> DemoLink:
    # Two host names have two sets of cookies, so one browser can be both GM and player.
    host, token = "127.0.0.1" if seat.is_gm else "localhost", random_token()
    url = f"http://{host}:{port}{reverse('demo', args=[token])}"
    links = _links() | {token: DemoLink(game, seat.pk, seat.is_gm, url)}
    os.environ[VARIABLE] = json.dumps({key: asdict(link) for key, link in links.items()})
    return links[token]


def issued() -> list[DemoLink]:
    return list(_links().values())


def seat_for(token: str) -> Seat | None:
    """The link's seat, unless it has been removed or handed to a real person."""
    if (link := _links().get(token)) is None:
        return None
    return Seat.objects.filter(pk=link.seat_id, is_active=True, user__is_demo=True).first()


def enter(request: HttpRequest, token: str) -> HttpResponse:
    seat = seat_for(token)
    if seat is None or seat.user is None:
        return link_gone(request)
    if request.method == "POST" or request.user == seat.user:
        sign_in_as(request, seat.user)
        return redirect(seat.campaign)
    return render(
        request, "encounters/demo/demo.html", {"offered": seat, "campaign": seat.campaign}
    )
