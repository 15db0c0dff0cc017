from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at
from dedrel_site.http import done
from encounters.services import sessions


@require_POST
def start_session(request: HttpRequest, campaign: str, number: int) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    sessions.start_session(seat, action_key(request), number=number)
    return done(request, seat.campaign.get_absolute_url())


@require_POST
def end_session(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    sessions.end_session(seat, action_key(request))
    return done(request, seat.campaign.get_absolute_url())


def session_menu(request: HttpRequest, campaign: str) -> HttpResponse:
    return render_at(request, gm_seat_at(request, campaign), "encounters/session_buttons.html")
