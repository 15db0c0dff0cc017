from dataclasses import replace

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.views.decorators.http import require_GET

from dedrel_site.campaigns.access import seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.live.hub import HEADERS, HEARTBEAT_SECONDS, Ticket
from dedrel_site.live.news import read_news
from dedrel_site.live.wrapper import TICKETS, greeting


@require_GET
def stream(request: HttpRequest, campaign: str) -> HttpResponse:
    return stream_for(request, seat_at(request, campaign))


def stream_for(request: HttpRequest, seat: Seat, *, screen: str = "") -> HttpResponse:
    try:
        cursor = int(request.GET.get("cursor", seat.campaign.revision))
        wait = int(request.GET["wait"]) if "wait" in request.GET else None
    except ValueError:
        raise BadRequest from None
    cursor = min(max(cursor, 0), 2**53)
    language = translation.get_language()
    ticket = Ticket(seat.campaign_id, seat.pk, seat.user_id, seat.is_gm, language, cursor, screen)
    ticket = replace(ticket, wait=wait and min(max(wait, 0), HEARTBEAT_SECONDS))
    tickets = request.META.get(TICKETS)
    if tickets is not None:
        tickets.append(ticket)
        return HttpResponse()
    # Nothing can hold the stream, as under runserver: answer once, and the page asks again.
    [delivery] = read_news([replace(ticket, wait=0)])
    body = greeting(ticket, polling=True) + (delivery.data if delivery else b"")
    return HttpResponse(body, headers=HEADERS)
