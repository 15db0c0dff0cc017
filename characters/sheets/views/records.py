"""A sheet on paper, and its past."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse

from characters.sheets.access import character_run_by
from characters.sheets.games import read
from dedrel_site.campaigns import log
from dedrel_site.campaigns.access import render_at, seat_at
from dedrel_site.campaigns.forms import LogPositionForm
from dedrel_site.web.http import page_or_part


def printable(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    character = character_run_by(seat, key)
    # A GM prints a player's sheet to hand it over.
    sheet = read(character, secrets=seat.is_gm and character.is_npc)
    return render_at(
        request, seat, "characters/sheets/print.html", {"character": character, "sheet": sheet}
    )


def history(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    character = character_run_by(seat, key)
    position = LogPositionForm(request.GET)
    if not position.is_valid():
        raise BadRequest
    entries = seat.campaign.entries.filter(pk__in=character.mentions.values("entry"))
    page = log.page(seat, entries, before=position.cleaned_data["before"])
    template = page_or_part(request, "characters/sheets/history.html", "cards")
    return render_at(request, seat, template, {"character": character, "page": page})
