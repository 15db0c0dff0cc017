"""History and statistics."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from dedrel_site.campaigns import log
from dedrel_site.campaigns.access import render_at, seat_at
from dedrel_site.campaigns.log import known_to
from dedrel_site.jobs import heavy
from encounters.history import search
from encounters.history.forms import FilterForm
from encounters.history.statistics import statistics


@heavy(when=lambda request: request.GET.keys() - {"before"})
def rolls(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    form = FilterForm(request.GET, seat)
    page = log.Page([], more=False)
    if form.is_valid():
        chosen = {field.name: form.cleaned_data[field.name] for field in form.filters()}
        page = log.page(seat, search.filtered(seat, **chosen), before=form.cleaned_data["before"])
    return render_at(request, seat, "encounters/history/history.html", {"form": form, "page": page})


def entry(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    found = get_object_or_404(seat.campaign.entries.filter(known_to(seat)), key=key)
    card = replace(log.card(found, seat), is_whole=True)
    return render_at(request, seat, "encounters/history/entry.html", {"card": card})


@heavy()
def figures(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    form = FilterForm(request.GET, seat)
    form.is_valid()
    chosen = {name: form.cleaned_data.get(name, "") for name in ("character", "session")}
    result = statistics(seat, **chosen)
    return render_at(
        request, seat, "encounters/history/statistics.html", {"form": form, "statistics": result}
    )
