"""One set of views for every kind of part, on a sheet or, with no `key`, in the library."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.belongings import services
from characters.library import copies, shelves
from characters.models import Character, Part
from characters.models.limits import Rights
from characters.sheets.access import character_run_by, rights_of
from characters.sheets.games import part_type
from characters.sheets.part_forms import PartType
from characters.sheets.services.base import values_of
from dedrel_site.campaigns.access import action_key, editing, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.http import done, is_htmx, posted, refusals_on
from dedrel_site.web.paging import Page, Search
from rules import Refusal


@dataclass(frozen=True)
class Place:
    seat: Seat
    character: Character | None
    kind: PartType

    @classmethod
    def of(cls, request: HttpRequest, campaign: str, key: str, kind: str) -> "Place":
        seat = seat_at(request, campaign) if key else gm_seat_at(request, campaign)
        character = character_run_by(seat, key, "keep") if key else None
        place = cls(seat, character, part_type(seat, kind))
        if not (key or place.kind.in_library):
            raise Http404
        return place

    @property
    def rights(self) -> Rights:
        return rights_of(self.seat, self.character)

    @property
    def home(self) -> dict[str, Any]:
        return {"character": self.character} if self.character else {"library": self.seat.campaign}

    @property
    def url(self) -> str:
        library = reverse("library", args=[self.seat.campaign.key])
        return self.character.get_absolute_url() if self.character else library

    def part(self, key: str) -> Part:
        part = get_object_or_404(self.kind.model, key=key, **self.home)
        if part.hidden_from_players and not self.seat.is_gm:
            raise Http404
        return part

    @property
    def _has_library(self) -> bool:
        return bool(self.seat.is_gm and self.character and self.kind.in_library)

    def ready_made(self, search: Search) -> Page[tuple[str, Part]]:
        """What can be added in one tap: the game's own and, for a GM, the library's."""
        campaign = self.seat.campaign if self._has_library else None
        return shelves.ready_made(
            campaign, self.kind, shelves.presets_for(self.seat.campaign, self.kind), search
        )

    def picked(self, key: str) -> Part | None:
        stock = shelves.shelved(self.seat.campaign, self.kind, [key]) if self._has_library else []
        return self.kind.presets().get(key) or next(iter(stock), None)


def _dialog(request: HttpRequest, place: Place, part: Part, **context: Any) -> HttpResponse:
    context |= {"kind": place.kind, "character": place.character, "part": part}
    context["may_remove"] = part.pk and part.may_remove(place.rights)
    return render_at(request, place.seat, "characters/belongings/part_form.html", context)


def add(request: HttpRequest, campaign: str, kind: str, key: str = "") -> HttpResponse:
    place = Place.of(request, campaign, key, kind)
    blank = place.kind.model(**place.home)
    if not blank.may_edit(place.rights):
        raise PermissionDenied
    if hasattr(blank, "skill"):
        blank.skill = request.GET.get("skill", "")
    picked = place.picked(request.GET.get("pick", "")) if request.method == "POST" else None
    form = place.kind.form(None if picked else posted(request), blank, place.rights)
    save = partial(services.add_part, place.seat, action_key(request), character=place.character)
    if picked:
        save(model=place.kind.model, values=values_of(picked))
        return done(request, place.url)
    if form.is_valid():
        with refusals_on(form):
            save(model=place.kind.model, values=form.values())
            return done(request, place.url)
    return _dialog(
        request, place, blank, form=form, ready_made=place.ready_made(Search.of(request))
    )


def edit(request: HttpRequest, campaign: str, kind: str, part: str, key: str = "") -> HttpResponse:
    place = Place.of(request, campaign, key, kind)
    with editing(request, place.seat):
        stored = place.kind.model._default_manager.filter(key=part, **place.home)
        if is_htmx(request) and not stored:
            # A notice over the form keeps what was typed in it.
            raise Refusal("part_gone")
        found = place.part(part)
        if not found.may_edit(place.rights):
            raise PermissionDenied
        version = found.version
        form = place.kind.form(posted(request), found, place.rights)
        if form.is_valid():
            with refusals_on(form):
                services.edit_part(
                    place.seat, action_key(request), part=found, values=form.values()
                )
                return done(request, place.url)
    return _dialog(request, place, found, form=form, version=version)


@require_POST
def step(
    request: HttpRequest, campaign: str, kind: str, part: str, step: str, key: str = ""
) -> HttpResponse:
    place = Place.of(request, campaign, key, kind)
    found, once = place.part(part), action_key(request)
    seen = request.GET.get("seen", "")
    if step == "remove":
        services.remove_part(place.seat, once, part=found, seen=seen)
    elif step == "shelve" and place.kind.in_library:
        copies.copy_to_library(place.seat, once, thing=found)
    elif step in found.steps:
        services.step_part(place.seat, once, part=found, step=step, seen=seen)
    else:
        raise Http404
    return done(request, place.url)
