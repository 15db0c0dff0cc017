"""A sheet at the table: its public face, gauges, notes, past and printed form."""

from functools import partial

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST

from characters.models import Character
from characters.sheets.access import character_run_by, known_characters, may_create
from characters.sheets.forms import GaugeForm, NoteForm, ProfileForm, read_picture
from characters.sheets.games import read, sheet_for
from characters.sheets.services import characters, health
from characters.sheets.services.characters import made_by
from dedrel_site.campaigns import log
from dedrel_site.campaigns.access import action_key, editing, render_at, seat_at
from dedrel_site.campaigns.forms import LogPositionForm
from dedrel_site.campaigns.models import Seat
from dedrel_site.jobs import heavy
from dedrel_site.web.http import done, go_to, page_or_part, posted, refusals_on
from rules.dice import RandomDice

STANDINGS = {
    "archive": {"is_archived": True},
    "restore": {"is_archived": False, "is_copy": False},
    "show": {"is_hidden": False},
    "hide": {"is_hidden": True},
    "absent": {"is_absent": True},
    "present": {"is_absent": False},
}


@heavy(when=lambda request: request.FILES, takes_memory=True)
def create(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    if not may_create(seat):
        raise PermissionDenied
    blank = Character(campaign=seat.campaign)
    form = ProfileForm(posted(request), read_picture(request), seat, blank)
    if form.is_valid():
        with refusals_on(form):
            profile = form.profile(form.cleaned_data) | ({"is_draft": True} if seat.is_gm else {})
            entry = characters.create_character(seat, action_key(request), profile=profile)
            return go_to(request, reverse("build", args=[campaign, made_by(seat, entry).key]))
    return render_at(request, seat, "characters/sheets/profile.html", {"form": form})


@heavy(when=lambda request: request.FILES, takes_memory=True)
def edit(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    character_run_by(seat, key, "keep")
    picture = read_picture(request)
    with editing(request, seat):
        character = character_run_by(seat, key, "keep")
        form = ProfileForm(posted(request), picture, seat, character)
        if form.is_valid():
            with refusals_on(form):
                profile = form.profile(form.changes())
                characters.edit_character(
                    seat, action_key(request), character=character, profile=profile
                )
                return done(request, character)
    context = {"form": form, "character": character}
    return render_at(request, seat, "characters/sheets/profile.html", context)


@require_POST
def set_standing(request: HttpRequest, campaign: str, key: str, standing: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    character = character_run_by(seat, key, "keep")
    if standing not in STANDINGS or (standing == "hide" and not character.is_npc):
        raise Http404
    profile = STANDINGS[standing]
    characters.edit_character(seat, action_key(request), character=character, profile=profile)
    return done(request, character)


def portrait(request: HttpRequest, campaign: str, key: str, version: str) -> HttpResponse:
    return portrait_for(request, seat_at(request, campaign), key, version)


def portrait_for(request: HttpRequest, seat: Seat, key: str, version: str) -> HttpResponse:
    stored = get_object_or_404(known_characters(seat), key=key, portrait__key=version).portrait
    assert stored
    image = stored.whole if "whole" in request.GET else b""
    response = HttpResponse(bytes(image or stored.image), "image/webp")
    patch_cache_control(response, private=True, immutable=True, max_age=365 * 24 * 3600)
    return response


def gauge(request: HttpRequest, campaign: str, key: str, name: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    character = character_run_by(seat, key, "keep")
    sheet = sheet_for(seat, character)
    shown = next((each for each in sheet.adjustable if each.key == name), None)
    if shown is None:
        raise Http404
    form = GaugeForm(posted(request))
    if form.is_valid():
        typed, sign = form.cleaned_data["amount"], form.cleaned_data["sign"]
        adjust = partial(health.adjust_gauge, seat, action_key(request), character=character)
        with refusals_on(form, "amount"):
            adjust(gauge=name, typed=typed, sign=sign, dice=RandomDice())
            return done(request, character)
    context = {"form": form, "character": character, "gauge": shown, "sheet": sheet}
    return render_at(request, seat, "characters/sheets/gauge.html", context)


def note(request: HttpRequest, campaign: str, key: str, secret: bool = False) -> HttpResponse:
    seat = seat_at(request, campaign)
    with editing(request, seat):
        character = character_run_by(seat, key, "gm" if secret else "keep")
        sheet = sheet_for(seat, character)
        form = NoteForm(posted(request), initial={"text": sheet.gm_note if secret else sheet.note})
        if form.is_valid():
            if "text" in form.changes():
                text = form.cleaned_data["text"]
                characters.write_note(
                    seat, action_key(request), character=character, text=text, secret=secret
                )
            return done(request, character)
    context = {"form": form, "character": character, "secret": secret}
    return render_at(request, seat, "characters/sheets/note.html", context)


def printable(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    character = character_run_by(seat, key)
    # A GM prints a player's sheet to hand it over.
    sheet = read(character, secrets=seat.is_gm and character.is_npc)
    context = {"character": character, "sheet": sheet}
    return render_at(request, seat, "characters/sheets/print.html", context)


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
