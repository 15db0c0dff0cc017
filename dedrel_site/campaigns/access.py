"""How a view gets a seat. To an outsider, a campaign does not exist."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from dedrel_site.campaigns import writing
from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.web import throttles


def seat_at(request: HttpRequest, campaign: str) -> Seat:
    if not request.user.is_authenticated:
        raise Http404
    found = Campaign.current("key = %s", campaign)
    seat = found.seat_of(request.user.pk) if found else None
    if seat is None:
        raise Http404
    if request.method == "POST":
        throttles.actions().spend(seat.pk)
    return seat


def gm_seat_at(request: HttpRequest, campaign: str) -> Seat:
    seat = seat_at(request, campaign)
    if not seat.is_gm:
        raise PermissionDenied
    return seat


@contextmanager
def editing(request: HttpRequest, seat: Seat) -> Iterator[None]:
    """Read what a form edits, merge and write it in here, so that no other write comes between."""
    if request.method != "POST":
        yield
        return
    with writing.locked(seat.campaign_id) as seat.campaign:
        yield


def action_key(request: HttpRequest) -> str:
    """The request's one-use key.

    It is bound to what was sent: a form that the Back button brings up again has its old key,
    and what is changed in it must not be mistaken for a retry.
    """
    if not request.POST.get("action_key"):
        return ""
    sent = sorted(field for field in request.POST.lists() if field[0] != "csrfmiddlewaretoken")
    files = [(file.name, file.size) for _name, each in request.FILES.lists() for file in each]
    whole = json.dumps([request.get_full_path(), sent, files])
    return hashlib.sha256(whole.encode()).hexdigest()[:32]


def render_at(
    request: HttpRequest, seat: Seat, template: str, context: dict[str, Any] | None = None
) -> HttpResponse:
    return render(request, template, {"seat": seat, "campaign": seat.campaign, **(context or {})})
