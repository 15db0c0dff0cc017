"""History, statistics and recaps."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from characters.kinds import AWARD
from dedrel_site.campaigns import log
from dedrel_site.campaigns.access import render_at, seat_at
from dedrel_site.campaigns.visibility import known_to
from encounters import history, kinds
from encounters.forms.history import FilterForm
from encounters.statistics import statistics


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
    return render_at(request, seat, "encounters/entry.html", {"card": log.card(found, seat)})


def figures(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    form = FilterForm(request.GET, seat)
    form.is_valid()
    chosen = {name: form.cleaned_data.get(name, "") for name in ("character", "session")}
    result = statistics(seat, history.filtered(seat, **chosen), character=chosen["character"])
    return render_at(
        request, seat, "encounters/statistics.html", {"form": form, "statistics": result}
    )


def recap(request: HttpRequest, campaign: str, number: int) -> HttpResponse:
    seat = seat_at(request, campaign)
    session = get_object_or_404(seat.campaign.game_sessions, number=min(number, 2**31))
    entries = history.filtered(seat, session=str(number)).filter(known_to(seat), struck=False)
    result = statistics(seat, entries)
    milestones = entries.filter(kind__in=[AWARD.name, kinds.MOMENT.name])
    context = {
        "session": session,
        "statistics": result,
        "highlights": log.page(seat, entries.filter(pk__in=result.highlights)).cards,
        "milestones": log.page(seat, milestones).cards,
    }
    return render_at(request, seat, "encounters/recap.html", context)
