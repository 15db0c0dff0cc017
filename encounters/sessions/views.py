from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST

from characters.sheets.games import read
from characters.sheets.roster import Roster
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.jobs import heavy
from dedrel_site.web.downloads import download
from dedrel_site.web.http import done
from encounters.sessions import services
from encounters.sessions.recaps import recap_of


@require_POST
def start_session(request: HttpRequest, campaign: str, number: int) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    services.start_session(seat, action_key(request), number=number)
    return done(request, seat.campaign.get_absolute_url())


@require_POST
def end_session(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    services.end_session(seat, action_key(request))
    return done(request, seat.campaign.get_absolute_url())


def session_menu(request: HttpRequest, campaign: str) -> HttpResponse:
    return render_at(
        request, gm_seat_at(request, campaign), "encounters/sessions/session_buttons.html"
    )


@heavy()
def recap(request: HttpRequest, campaign: str, number: int) -> HttpResponse:
    seat = seat_at(request, campaign)
    session = get_object_or_404(seat.campaign.game_sessions, number=min(number, 2**31))
    return render_at(request, seat, "encounters/sessions/recap.html", recap_of(seat, session))


@heavy()
def digest(request: HttpRequest, campaign: str) -> HttpResponseBase:
    """It is made to be passed around, so it has nothing secret or private, whoever saves it."""
    seat = seat_at(request, campaign)
    sheets = [read(m.character, secrets=False) for m in Roster(seat).party if m.sheet]
    session = seat.campaign.game_sessions.last()
    recap = recap_of(Seat.onlooker(seat.campaign), session) if session else {}
    context = {"campaign": seat.campaign, "sheets": sheets, **recap}
    return download(
        seat.campaign.name, "html", [render_to_string("encounters/sessions/digest.html", context)]
    )
