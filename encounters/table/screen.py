"""The table screen: a read-only view for a TV, which its link alone opens."""

from functools import partial

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from characters.sheets.roster import Roster
from characters.sheets.views import portrait_for
from dedrel_site.accounts.addresses import shareable
from dedrel_site.accounts.views import link_gone
from dedrel_site.campaigns import log, services
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at
from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.live.views import stream_for
from dedrel_site.notebook.kinds import TABLE_ROLL
from dedrel_site.web.http import page_or_part
from encounters import kinds

LATEST_ROLLS = 3
ROLLS = (kinds.CHECK, kinds.DICE, TABLE_ROLL)


def link(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    if request.method == "POST":
        services.set_screen_link(seat, action_key(request), is_open="revoke" not in request.POST)
        return redirect("screen_link", campaign)
    token = seat.campaign.screen
    url = token and shareable(request, reverse("screen", args=[token]))
    return render_at(request, seat, "encounters/table/screen_link.html", {"url": url})


def _onlooker(token: str) -> Seat | None:
    campaign = Campaign.objects.filter(screen=token).first()
    return Seat.onlooker(campaign) if campaign else None


def _latest_rolls(seat: Seat) -> list[log.Card]:
    """By when they last changed, since an answer lands in the card of its call."""
    rolls = seat.campaign.entries.filter(kind__in=[kind.name for kind in ROLLS], struck=False)
    latest = rolls.filter(log.known_to(seat)).order_by("-revision")[:LATEST_ROLLS]
    return [log.card(entry, seat) for entry in latest]


@require_safe
def screen(request: HttpRequest, token: str) -> HttpResponse:
    seat = _onlooker(token)
    if seat is None:
        return link_gone(request)
    context = {"cards": partial(_latest_rolls, seat), "roster": Roster(seat), "token": token}
    part = next((name for name in ("scene", "party") if name in request.GET), "rolls")
    return render_at(
        request, seat, page_or_part(request, "encounters/table/screen.html", part), context
    )


@require_safe
def stream(request: HttpRequest, token: str) -> HttpResponse:
    seat = _onlooker(token)
    if seat is None:
        raise Http404
    return stream_for(request, seat, screen=token)


@require_safe
def portrait(request: HttpRequest, token: str, key: str, version: str) -> HttpResponse:
    seat = _onlooker(token)
    if seat is None:
        raise Http404
    return portrait_for(request, seat, key, version)
