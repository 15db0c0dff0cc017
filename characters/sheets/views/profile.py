"""Making characters, and their public face."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST

from characters.models import Character
from characters.sheets.access import character_run_by, known_characters, may_create
from characters.sheets.forms import ProfileForm, read_picture
from characters.sheets.services import characters
from characters.sheets.services.characters import made_by
from dedrel_site.campaigns.access import action_key, editing, render_at, seat_at
from dedrel_site.jobs import heavy
from dedrel_site.web.http import done, go_to, posted
from dedrel_site.web.refusals import refusals_on

STANDINGS = {
    "archive": {"is_archived": True},
    "restore": {"is_archived": False},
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
    form = ProfileForm(
        posted(request), read_picture(request), seat, Character(campaign=seat.campaign)
    )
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
                return done(request, character.get_absolute_url())
    return render_at(
        request, seat, "characters/sheets/profile.html", {"form": form, "character": character}
    )


@require_POST
def set_standing(request: HttpRequest, campaign: str, key: str, standing: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    character = character_run_by(seat, key, "keep")
    if standing not in STANDINGS or (standing == "hide" and not character.is_npc):
        raise Http404
    profile = STANDINGS[standing]
    characters.edit_character(seat, action_key(request), character=character, profile=profile)
    return done(request, character.get_absolute_url())


def portrait(request: HttpRequest, campaign: str, key: str, version: str) -> HttpResponse:
    characters_known = known_characters(seat_at(request, campaign))
    stored = get_object_or_404(characters_known, key=key, portrait__key=version).portrait
    assert stored
    response = HttpResponse(bytes(stored.image), "image/webp")
    patch_cache_control(response, private=True, immutable=True, max_age=365 * 24 * 3600)
    return response
