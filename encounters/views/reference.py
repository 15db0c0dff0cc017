"""The rules and the odds. They hold nobody's data, so they need no seat."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from dedrel_site.campaigns.models import System
from encounters.referee import referee_of


def page(request: HttpRequest, system: str, name: str) -> HttpResponse:
    if system not in System.values:
        raise Http404
    context = referee_of(system).reference() | {"system": system, "game": System(system).label}
    return render(request, f"encounters/{system}/{name}.html", context)
