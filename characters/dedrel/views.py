"""The dialogs of talents and magic."""

from typing import cast

from django.core.exceptions import BadRequest
from django.forms import Form
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from characters.dedrel import learning
from characters.dedrel.models import Ability
from characters.dedrel.sheet import DedrelSheet
from characters.dedrel.spell_form import SourcesForm, SpellForm, as_typed
from characters.models.parts import Values
from characters.sheets.access import character_run_by, rights_of
from characters.sheets.games import sheet_for
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.http import done, posted, refusals_on
from dedrel_site.web.paging import Listed, Page, Search
from rules import Refusal, dedrel


def _extended(seat: Seat) -> Seat:
    if not seat.campaign.extended:
        raise Http404
    return seat


def _sheet(seat: Seat, key: str) -> DedrelSheet:
    return cast(DedrelSheet, sheet_for(_extended(seat), character_run_by(seat, key, "keep")))


def learn(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    """It stays open after a tap, since people take several things. A button sends "key.number"."""
    seat = seat_at(request, campaign)
    sheet, form, once = _sheet(seat, key), Form(posted(request)), action_key(request)
    if form.is_valid():
        what, _dot, number = (
            request.POST.get("doctrine") or request.POST.get("trait", "")
        ).partition(".")
        if not (number.isascii() and number.isdigit() and len(number) < 4):
            raise BadRequest
        with refusals_on(form):
            if "doctrine" in request.POST and what in dedrel.DOCTRINES:
                learning.move_doctrine(
                    seat, once, character=sheet.character, key=what, to=int(number)
                )
            else:
                learning.learn(seat, once, character=sheet.character, key=what, price=int(number))
            return redirect(request.path)
    offers = {each.key: each for each in learning.offers(sheet)}
    page = Search.of(request).page(
        Listed(k, each.trait.name, each.trait.get_kind_display()) for k, each in offers.items()
    )
    context = {
        "form": form,
        "sheet": sheet,
        "character": sheet.character,
        "schools": dedrel.SCHOOLS,
        "rights": rights_of(seat, sheet.character),
    }
    context["page"] = Page([offers[each.key] for each in page.items], page.left, page.more)
    return render_at(request, seat, "characters/dedrel/learn.html", context)


def spell(request: HttpRequest, campaign: str, key: str, part: str = "") -> HttpResponse:
    seat = seat_at(request, campaign)
    sheet, data = _sheet(seat, key), posted(request) or request.GET
    stored = next((each for each in sheet.rows(Ability) if each.key == part and each.spell), None)
    if part and not (stored and stored.spell):
        raise Http404
    if not (sheet.builds_spells or seat.is_gm or stored):
        raise Refusal("no_doctrine_rank")
    if stored and stored.spell and not data:
        data = as_typed(stored.spell, "" if stored.is_improvised else stored.name)
    form, character = SpellForm(data, sheet, by_gm=seat.is_gm), sheet.character
    if form.is_valid() and request.method == "POST":
        with refusals_on(form):
            is_improvised = "cast" in data
            how: Values = {
                "spell": form.spell,
                "name": form.title(),
                "key": part,
                "is_improvised": is_improvised,
            }
            learning.keep_spell(seat, action_key(request), character=character, **how)
            if not is_improvised:
                return done(request, character)
            built = Ability.objects.filter(character=character, is_improvised=True).latest("pk")
            return redirect(reverse("use", args=[campaign, key, built.action_key]))
    return render_at(
        request, seat, "characters/dedrel/spell.html", {"form": form, "character": character}
    )


def sources(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = _extended(gm_seat_at(request, campaign))
    form = SourcesForm(posted(request), seat.campaign.sources)
    if form.is_valid():
        learning.set_sources(seat, action_key(request), sources=form.cleaned_data)
        return done(request, seat.campaign)
    return render_at(request, seat, "characters/dedrel/sources.html", {"form": form})
