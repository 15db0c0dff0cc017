from dataclasses import replace

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.vary import vary_on_headers

from dedrel_site.campaigns.access import render_at, seat_at
from dedrel_site.web.paging import Search
from dedrel_site.web.text import fold
from encounters.search.finding import find
from encounters.search.topics import topics_of

LONGEST_QUERY = 80


def _typed(request: HttpRequest) -> str:
    return request.GET.get("q", "")[:LONGEST_QUERY]


@vary_on_headers("HX-Request", "HX-Target")
def search(request: HttpRequest, campaign: str) -> HttpResponse:
    seat, typed, only = seat_at(request, campaign), _typed(request), request.GET.get("only", "")
    groups = find(seat, replace(Search.of(request), text=fold(typed)), only)
    context = {"typed": typed, "only": only, "groups": groups}
    name = "results" if request.headers.get("HX-Target") == "found" else "search"
    return render_at(request, seat, f"encounters/search/{name}.html", context)


def read_rule(request: HttpRequest, campaign: str, topic: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    if (found := topics_of(seat.campaign).get(topic)) is None:
        raise Http404
    context = {"topic": found, "typed": _typed(request)}
    return render_at(request, seat, "encounters/search/rule.html", context)
