from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from characters import services
from characters.access import character_run_by
from characters.games import game_of
from characters.models import Character
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at
from dedrel_site.http import posted
from dedrel_site.refusals import refusals_on


def create(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    is_npc = "npc" in request.GET
    character = Character(campaign=seat.campaign, is_npc=is_npc, is_hidden=is_npc)
    editor = game_of(seat.campaign).editor(posted(request), character)
    if editor.is_valid():
        with refusals_on(editor.profile):
            profile = editor.profile.profile(editor.profile.cleaned_data)
            entry = services.create_character(
                seat, action_key(request), profile=profile, sheet=editor.edits()
            )
            return redirect(seat.campaign.characters.get(mentions__entry=entry))
    return render_at(
        request, seat, "characters/edit.html", {"editor": editor, "character": character}
    )


def edit(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    character = character_run_by(seat, key)
    editor = game_of(seat.campaign).editor(posted(request), character)
    if editor.is_valid():
        with refusals_on(editor.profile):
            profile = editor.profile.profile(editor.profile.changes())
            services.edit_character(
                seat,
                action_key(request),
                character=character,
                profile=profile,
                sheet=editor.edits(),
            )
            return redirect(character)
    return render_at(
        request, seat, "characters/edit.html", {"editor": editor, "character": character}
    )


@require_POST
def archive(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    character = character_run_by(seat, key)
    profile = {"is_archived": "restore" not in request.POST}
    services.edit_character(seat, action_key(request), character=character, profile=profile)
    return redirect(character)
