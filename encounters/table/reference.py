"""The rules and the odds. They hold nobody's data, so they need no seat."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from dedrel_site.campaigns.models import Campaign, Seat, System
from encounters.checks.game import GAME_CHECKS


def page(request: HttpRequest, system: str, name: str) -> HttpResponse:
    if system not in System.values:
        raise Http404
    context = GAME_CHECKS[system].reference() | {"system": system, "game": System(system).label}
    context["back_to"] = _table_of(request, system)
    return render(request, f"encounters/{system}/{name}.html", context)


def _table_of(request: HttpRequest, system: str) -> Campaign | None:
    """The reader's table that they came from, or else their latest of this game."""
    seats = Seat.objects.filter(user=request.user.pk or 0, is_active=True, campaign__system=system)
    tables = [seat.campaign for seat in seats.select_related("campaign").order_by("-pk")]
    origin = request.GET.get("table") or request.headers.get("Referer", "")
    return next((each for each in tables if each.key in origin), tables[0] if tables else None)
