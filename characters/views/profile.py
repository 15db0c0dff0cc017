"""Making characters, and their public face."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST

from characters.access import character_run_by, known_characters
from characters.forms.profile import ProfileForm, read_picture
from characters.games import game_of
from characters.models import Character
from characters.rights import may_create
from characters.services import characters, copies
from characters.sheet import read
from dedrel_site.campaigns.access import action_key, editing, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Entry, Seat
from dedrel_site.http import done, go_to, posted
from dedrel_site.jobs import heavy
from dedrel_site.refusals import refusals_on

STANDINGS = {
    "archive": {"is_archived": True},
    "restore": {"is_archived": False},
    "show": {"is_hidden": False},
    "hide": {"is_hidden": True},
    "absent": {"is_absent": True},
    "present": {"is_absent": False},
}


def _made_by(seat: Seat, entry: Entry | None) -> Character:
    return seat.campaign.characters.get(mentions__entry=entry)


@heavy(when=lambda request: request.FILES, takes_memory=True)
def create(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    if not may_create(seat):
        raise PermissionDenied
    form = ProfileForm(
        posted(request), read_picture(request), seat, Character(campaign=seat.campaign)
    )
    if form.is_valid():
        with refusals_on(form):
            profile = form.profile(form.cleaned_data) | ({"is_draft": True} if seat.is_gm else {})
            entry = characters.create_character(seat, action_key(request), profile=profile)
            return go_to(request, reverse("build", args=[campaign, _made_by(seat, entry).key]))
    return render_at(request, seat, "characters/profile.html", {"form": form})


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
                return done(request, character.get_absolute_url())
    return render_at(
        request, seat, "characters/profile.html", {"form": form, "character": character}
    )


def npc(request: HttpRequest, campaign: str, key: str = "") -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    standing: dict[str, Any] = {
        "is_npc": True,
        "is_hidden": True,
        "in_library": "library" in request.GET,
    }
    with editing(request, seat):
        character = (
            character_run_by(seat, key) if key else Character(campaign=seat.campaign, **standing)
        )
        if not character.is_npc:
            raise Http404
        form = game_of(seat.campaign).npc_form(posted(request), read(character))
        if form.is_valid():
            with refusals_on(form):
                profile, edits, once = form.profile(), form.edits(), action_key(request)
                if key:
                    characters.edit_character(
                        seat, once, character=character, profile=profile, sheet=edits
                    )
                else:
                    profile = standing | profile | {"name": form.cleaned_data["name"]}
                    entry = characters.create_character(seat, once, profile=profile, sheet=edits)
                    character = _made_by(seat, entry)
                return done(request, character.get_absolute_url(), sheet=character.key)
    return render_at(request, seat, "characters/npc.html", {"form": form, "character": character})


@require_POST
def set_standing(request: HttpRequest, campaign: str, key: str, standing: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    character = character_run_by(seat, key, "keep")
    if standing not in STANDINGS or (standing == "hide" and not character.is_npc):
        raise Http404
    profile = STANDINGS[standing]
    characters.edit_character(seat, action_key(request), character=character, profile=profile)
    return done(request, character.get_absolute_url())


@require_POST
def duplicate(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    character, into_library = character_run_by(seat, key), "library" in request.GET
    entry = copies.duplicate(
        seat, action_key(request), character=character, into_library=into_library
    )
    if into_library:
        return go_to(request, reverse("library", args=[campaign]))
    twin = _made_by(seat, entry)
    if character.in_library:
        return go_to(request, twin.get_absolute_url())
    return done(request, twin.get_absolute_url(), sheet=twin.key)


def portrait(request: HttpRequest, campaign: str, key: str, version: str) -> HttpResponse:
    characters_known = known_characters(seat_at(request, campaign))
    stored = get_object_or_404(characters_known, key=key, portrait__key=version).portrait
    assert stored
    response = HttpResponse(bytes(stored.image), "image/webp")
    patch_cache_control(response, private=True, immutable=True, max_age=365 * 24 * 3600)
    return response
