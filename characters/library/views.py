"""The GM's pages: the library and the skill list."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters.library import copies, services, starter
from characters.library.forms import SkillForm
from characters.library.shelves import kinds_of, page_of, shelved
from characters.models import Character, Part
from characters.models.skills import SKILL_GROUPS, skill_list
from characters.sheets.access import character_run_by
from characters.sheets.roster import Roster
from characters.sheets.services.characters import made_by
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.jobs import counted, heavy
from dedrel_site.web.http import done, go_to, page_or_part, posted, refusals_on
from dedrel_site.web.keys import digest
from dedrel_site.web.paging import Search
from rules import Refusal


def _other_tables(seat: Seat) -> dict[str, Seat]:
    """Where else this user is a GM of the same game, by the campaign's key."""
    seats = Seat.objects.filter(user=seat.user_id, is_gm=True, is_active=True).exclude(pk=seat.pk)
    seats = seats.filter(campaign__system=seat.campaign.system).select_related("campaign")
    return {other.campaign.key: other for other in seats}


def library(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    search, ticked = Search.of(request), {*request.GET.getlist("thing")}
    shelves = [(k, page_of(seat.campaign, k, search, ticked)) for k in kinds_of(seat.campaign)]
    npcs = Roster(seat).page("library", search, ticked)
    context = {
        "shelves": shelves,
        "npcs": npcs,
        "search": search,
        "has_match": npcs.items or any(page.items for _kind, page in shelves),
        "is_stocked": starter.is_stocked(seat.campaign),
        "elsewhere": _other_tables(seat).values(),
    }
    template = page_or_part(request, "characters/library/library.html", "shelves")
    return render_at(request, seat, template, context)


@heavy()
@require_POST
def copy_elsewhere(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    ticked, roster = set(request.POST.getlist("thing")), Roster(seat)
    npcs = [each.key for each in roster.listed("library") if each.key in ticked]
    things: list[Part | Character] = [*roster.characters(npcs)]
    things += [p for kind in kinds_of(seat.campaign) for p in shelved(seat.campaign, kind, ticked)]
    target = _other_tables(seat).get(request.POST.get("to", ""))
    if not (things and target):
        raise Refusal("nothing_chosen")
    once = action_key(request)
    # One write for each, so that no table waits for them all.
    for thing in counted(things, len(things)):
        copies.copy_to_library(target, once and digest(once, thing.key), thing=thing)
    messages.success(request, _("Copied to “%(name)s”.") % {"name": target.campaign.name})
    return redirect("library", campaign)


def skills(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    form = SkillForm(posted(request), seat.campaign)
    if form.is_valid():
        with refusals_on(form, "name"):
            services.add_skill(seat, action_key(request), **form.cleaned_data)
            return redirect("skills", campaign)
    listed = skill_list(seat.campaign).values()
    groups = [
        (name, [skill for skill in listed if skill.group == key])
        for key, name in SKILL_GROUPS[seat.campaign.system].items()
    ]
    template = page_or_part(request, "characters/library/skills.html", "groups")
    return render_at(request, seat, template, {"form": form, "groups": groups})


@require_POST
def hide_skill(request: HttpRequest, campaign: str, skill: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    if skill not in skill_list(seat.campaign):
        raise Http404
    services.hide_skill(seat, action_key(request), key=skill, hidden="show" not in request.GET)
    return done(request, reverse("skills", args=[campaign]))


@require_POST
def duplicate(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    character, into_library = character_run_by(seat, key), "library" in request.GET
    entry = copies.duplicate(
        seat, action_key(request), character=character, into_library=into_library
    )
    if into_library:
        return go_to(request, reverse("library", args=[campaign]))
    twin = made_by(seat, entry)
    if character.in_library:
        return go_to(request, twin.get_absolute_url())
    return done(request, twin, sheet=twin.key)


@require_POST
def stock(request: HttpRequest, campaign: str) -> HttpResponse:
    starter.stock_library(gm_seat_at(request, campaign), action_key(request))
    return done(request, reverse("library", args=[campaign]))


def heroes(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    if request.method == "POST":
        hero = made_by(
            seat, starter.take_hero(seat, action_key(request), key=request.POST.get("hero", ""))
        )
        return done(request, hero, sheet=hero.key)
    free = starter.free_heroes(seat) if starter.may_take(seat) else []
    return render_at(request, seat, "characters/library/heroes.html", {"heroes": free})
