"""History, statistics and recaps."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from characters.roster import roster
from characters.sheet import read
from dedrel_site.campaigns import log
from dedrel_site.campaigns.access import render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.visibility import known_to
from dedrel_site.downloads import download
from dedrel_site.jobs import heavy
from encounters import history
from encounters.forms.history import FilterForm
from encounters.recaps import recap_of
from encounters.statistics import statistics


@heavy(when=lambda request: request.GET.keys() - {"before"})
def rolls(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    form = FilterForm(request.GET, seat)
    page = log.Page([], more=False)
    if form.is_valid():
        chosen = {field.name: form.cleaned_data[field.name] for field in form.filters()}
        page = log.page(seat, history.filtered(seat, **chosen), before=form.cleaned_data["before"])
    return render_at(request, seat, "encounters/history.html", {"form": form, "page": page})


def entry(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    found = get_object_or_404(seat.campaign.entries.filter(known_to(seat)), key=key)
    card = replace(log.card(found, seat), is_whole=True)
    return render_at(request, seat, "encounters/entry.html", {"card": card})


@heavy()
def figures(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    form = FilterForm(request.GET, seat)
    form.is_valid()
    chosen = {name: form.cleaned_data.get(name, "") for name in ("character", "session")}
    result = statistics(seat, **chosen)
    return render_at(
        request, seat, "encounters/statistics.html", {"form": form, "statistics": result}
    )


@heavy()
def recap(request: HttpRequest, campaign: str, number: int) -> HttpResponse:
    seat = seat_at(request, campaign)
    session = get_object_or_404(seat.campaign.game_sessions, number=min(number, 2**31))
    return render_at(request, seat, "encounters/recap.html", recap_of(seat, session))


@heavy()
def digest(request: HttpRequest, campaign: str) -> HttpResponseBase:
    """It is made to be passed around, so it has nothing secret or private, whoever saves it."""
    seat = seat_at(request, campaign)
    sheets = [read(m.character, secrets=False) for m in roster(seat).party if m.sheet]
    session = seat.campaign.game_sessions.last()
    recap = recap_of(Seat.onlooker(seat.campaign), session) if session else {}
    context = {"campaign": seat.campaign, "sheets": sheets, **recap}
    return download(
        seat.campaign.name, "html", [render_to_string("encounters/digest.html", context)]
    )
