"""The page of a sheet's numbers. A draft saves as it is typed; other sheets preview until saved."""

from functools import partial
from typing import Any

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.building import services
from characters.building.forms import BUILD_FORMS, NPC_FORMS, AwardForm, BuildForm
from characters.library.shelves import offers, shelf
from characters.models import Character
from characters.sheets.access import character_run_by, rights_of
from characters.sheets.games import game_of, part_type, read, sheet_for
from characters.sheets.roster import Roster
from characters.sheets.services import characters
from characters.sheets.services.characters import made_by
from dedrel_site.campaigns.access import action_key, editing, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.http import done, explain, is_htmx, page_or_part, posted, refusals_on
from rules import Refusal


def _form(seat: Seat, character: Character, data: Any, *, growing: bool = False) -> BuildForm:
    sheet = sheet_for(seat, character)
    return BUILD_FORMS[seat.campaign.system](data, sheet, by_gm=seat.is_gm, growing=growing)


def _page(request: HttpRequest, seat: Seat, character: Character, form: BuildForm) -> HttpResponse:
    sheet = sheet_for(seat, character)
    sheet.growing = form.growing
    form.edits().preview(sheet)
    context: dict[str, Any] = {"character": character, "sheet": sheet, "form": form}
    context |= {"growing": form.growing, "unsaved": bool(form.changes())}
    if form.growing:
        context["offers"] = offers(sheet)
        try:
            context["cost"] = sheet.cost_from(sheet_for(seat, character))
        except Refusal as refusal:
            context["refused"] = explain(refusal)
    template = page_or_part(request, "characters/building/builder.html", "form")
    return render_at(request, seat, template, context)


def build(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    with editing(request, seat):
        character = character_run_by(seat, key)
        form = _form(seat, character, posted(request))
        if not rights_of(seat, character).build:
            return _closed(request, seat, character, form)
        save = partial(characters.edit_character, seat, action_key(request), character=character)
        if character.is_draft and form.changes():
            save(sheet=form.edits())
            form = _form(seat, character, form.data)
        if form.is_valid() and not is_htmx(request):
            if character.is_draft:
                return _leave_draft(request, seat, character)
            with refusals_on(form):
                save(sheet=form.edits())
                return redirect(character)
    return _page(request, seat, character, form)


def _leave_draft(request: HttpRequest, seat: Seat, character: Character) -> HttpResponse:
    try:
        if "finish" in request.POST:
            characters.finish_draft(seat, "", character=character)
    except Refusal as refusal:
        # All is saved, and a reload of a page that answers a POST would finish the draft.
        messages.error(request, explain(refusal))
        if refusal.code == "sheet_has_problems":
            characters.set_awaiting(seat, "", character=character, awaits_gm=True)
        return redirect(request.path)
    return redirect(character)


@require_POST
def put_aside(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    character = character_run_by(seat, key)
    characters.set_awaiting(seat, action_key(request), character=character, awaits_gm=False)
    return done(request, seat.campaign)


def _closed(
    request: HttpRequest, seat: Seat, character: Character, form: BuildForm
) -> HttpResponse:
    """The sheet was finished under the player. No redirect: that would close an open dialog."""
    unsaved = [form[name] for name in [*form.changes(), *form.errors] if name in form.fields]
    if not (unsaved or is_htmx(request)):
        return redirect(character)
    template = page_or_part(request, "characters/building/builder_closed.html", "closed")
    return render_at(request, seat, template, {"character": character, "unsaved": unsaved})


def grow(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    with editing(request, seat):
        character = character_run_by(seat, key, "keep")
        if not sheet_for(seat, character).can_grow:
            raise Http404
        form = _form(seat, character, posted(request), growing=True)
        if form.is_valid() and not is_htmx(request):
            with refusals_on(form):
                services.grow(seat, action_key(request), character=character, edits=form.edits())
                return redirect(character)
    return _page(request, seat, character, form)


@require_POST
def buy(request: HttpRequest, campaign: str, key: str, kind: str, part: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    character = character_run_by(seat, key, "keep")
    offer = get_object_or_404(shelf(seat.campaign, part_type(seat, kind)), key=part)
    if not (price := request.POST.get("price", "")).isdecimal():
        raise BadRequest
    services.buy_part(
        seat, action_key(request), character=character, offer=offer, price=int(price[:6])
    )
    return done(request, reverse("grow", args=[campaign, key]))


@require_POST
def overrule(request: HttpRequest, campaign: str, key: str, problem: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    character = character_run_by(seat, key)
    characters.overrule(seat, action_key(request), character=character, problem=problem)
    return done(request, character)


def award(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    if not game_of(seat.campaign).sheet.has_growth(seat.campaign):
        raise Http404
    everyone = Roster(seat)
    one = everyone.named(request.GET.get("to"))
    chosen = [member.character for member in ([one] if one else everyone.present)]
    form = AwardForm(posted(request), [member.character for member in everyone.party], chosen)
    if form.is_valid():
        with refusals_on(form, "amount"):
            services.award(seat, action_key(request), **form.cleaned_data)
            return done(request, seat.campaign)
    return render_at(request, seat, "characters/building/award.html", {"form": form})


def npc(request: HttpRequest, campaign: str, key: str = "") -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    standing = {"is_npc": True, "is_hidden": True, "in_library": "library" in request.GET}
    with editing(request, seat):
        character = (
            character_run_by(seat, key) if key else Character(campaign=seat.campaign, **standing)
        )
        if not character.is_npc:
            raise Http404
        form = NPC_FORMS[seat.campaign.system](posted(request), read(character))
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
                    character = made_by(seat, entry)
                return done(request, character, sheet=character.key)
    context = {"form": form, "character": character, "folders": Roster(seat).folders}
    return render_at(request, seat, "characters/building/npc.html", context)
