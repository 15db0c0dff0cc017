"""Characters and things from files, and characters into them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from characters.exchange.documents import write_document
from characters.exchange.forms import ImportForm, PackForm
from characters.exchange.rosters import write_roster
from characters.exchange.services import admit
from characters.exchange.shelving import Offer, prepared, shelve
from characters.sheets.access import character_run_by
from characters.sheets.games import read
from characters.sheets.roster import Roster
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.files.records import to_json
from dedrel_site.jobs import heavy
from dedrel_site.web.downloads import as_csv, download
from dedrel_site.web.http import go_to, page_or_part, posted, posted_to, refusals_on


@heavy(when=posted_to, takes_memory=True)
def import_characters(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    form = ImportForm(posted(request), request.FILES or None, seat.campaign)
    if "cancel" in request.POST:
        form = ImportForm(None, None, seat.campaign)
        form.initial = {name: request.POST.get(name) for name in ("pasted", "role")}
    if form.is_valid() and not request.POST.keys() & {"carried", "confirmed"}:
        context = {"form": form, "shelves": form.shelves}
        return render_at(request, seat, "characters/exchange/import_preview.html", context)
    if form.is_valid():
        imported, into_library = form.reading.characters, form.cleaned_data["role"] == "library"
        with refusals_on(form):
            if imported:
                key = action_key(request)
                admit(seat, key, imported_characters=imported, into_library=into_library)
                message = _("Characters imported: %(count)s.") % {"count": len(imported)}
                messages.success(request, message)
            if offers := [offer for shelf in form.shelves for offer in shelf.offers]:
                _shelve(request, seat, offers)
            into_library |= not imported
            return redirect("library", campaign) if into_library else redirect(seat.campaign)
    return render_at(request, seat, "characters/exchange/import.html", {"form": form})


@heavy(when=posted_to, takes_memory=True)
def import_library(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    form = PackForm(posted(request), request.FILES or None, seat.campaign)
    if form.is_valid() and form.is_confirmed:
        with refusals_on(form, "uploads"):
            _shelve(request, seat, form.picked)
            return go_to(request, reverse("library", args=[campaign]))
    template = page_or_part(request, "characters/exchange/import_library.html", "preview")
    return render_at(request, seat, template, {"form": form, "shelves": form.shelves})


def _shelve(request: HttpRequest, seat: Seat, offers: list[Offer]) -> None:
    # It needs no one-use key, since a second time it changes nothing.
    if entry := shelve(seat, "", **prepared(offers)):
        message = _("Added to the library: %(added)s. Updated: %(updated)s.") % entry.facts
    else:
        message = _("The library has all of this already.")
    messages.success(request, message)


def export_character(request: HttpRequest, campaign: str, key: str) -> HttpResponseBase:
    seat = seat_at(request, campaign)
    character = character_run_by(seat, key)
    # A GM saves a player's sheet to hand it over.
    secrets = seat.is_gm and (character.is_npc or "secrets" in request.GET)
    document = write_document(read(character, secrets=secrets))
    return download(character.name, "json", [to_json(document, indent=2)])


@heavy()
def export_roster(request: HttpRequest, campaign: str) -> HttpResponseBase:
    seat = seat_at(request, campaign)
    everyone = Roster(seat)
    members = everyone.party + ([] if "party" in request.GET else everyone.whole("npcs"))
    sheets = [member.sheet for member in members if member.sheet]
    return download(seat.campaign.name, "csv", as_csv(list(write_roster(seat.campaign, sheets))))
