"""A manoeuvre is one POST. A GET shows its choices, or with `forecast` an attack's targets."""

from contextlib import nullcontext
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.sheets.access import character_run_by
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat, System
from dedrel_site.web.http import is_htmx, posted
from dedrel_site.web.refusals import refusals_on
from encounters.dedrel import deeds, services
from encounters.dedrel.deed_forms import AttackForm, DeedForm
from encounters.fights.scene import Scene
from encounters.fights.views.tracker import back_to_fight
from encounters.models import running_fight
from rules import Refusal
from rules.dice import RandomDice


def _playing_dedrel(seat: Seat) -> Seat:
    if seat.campaign.system != System.DEDREL:
        raise Http404
    return seat


def _circumstances(request: HttpRequest) -> dict[str, Any]:
    overrule = "overrule" in request.GET or "overrule" in request.POST
    return {"turn": request.GET.get("turn", ""), "overrule": overrule}


def act(request: HttpRequest, campaign: str, key: str, deed: str) -> HttpResponse:
    seat = _playing_dedrel(seat_at(request, campaign))
    character, fight = character_run_by(seat, key), running_fight(seat.campaign)
    if fight is None:
        raise Refusal("no_fight")
    scene = Scene(seat.campaign, fight, secrets=seat.is_gm)
    sheet: Any = scene.sheet(key)
    if (found := deeds.deeds_of(sheet).get(deed)) is None:
        raise Refusal("part_gone")
    offer, is_forecast = deeds.offer(scene, key, found), "forecast" in request.GET
    data = request.GET if is_forecast else posted(request)
    form = (
        AttackForm(data, seat, scene, key, offer, request.GET)
        if found.is_attack
        else DeedForm(data, scene, key, offer)
    )
    if form.is_valid() and request.method == "POST":
        aim = form.aim() if isinstance(form, AttackForm) else None
        with refusals_on(form) if "in_dialog" in request.POST else nullcontext():
            services.act(
                seat,
                action_key(request),
                character=character,
                deed_id=deed,
                dice=form.dice(),
                aim=aim,
                **form.manner() | _circumstances(request),
            )
            return back_to_fight(request, seat)
    template = (
        "encounters/dedrel/attack.html" if found.is_attack else "encounters/dedrel/manoeuvre.html"
    )
    part = "#forecast" * (is_forecast and found.is_attack and is_htmx(request))
    return render_at(
        request, seat, template + part, {"form": form, "character": character, "offer": offer}
    )


@require_POST
def again(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = _playing_dedrel(seat_at(request, campaign))
    character = character_run_by(seat, key)
    services.attack_again(
        seat, action_key(request), character=character, dice=RandomDice(), **_circumstances(request)
    )
    return back_to_fight(request, seat)


@require_POST
def adjust_ap(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = _playing_dedrel(gm_seat_at(request, campaign))
    by = -1 if "less" in request.GET else 1
    services.adjust_ap(seat, action_key(request), character=character_run_by(seat, key), by=by)
    return back_to_fight(request, seat)
