"""A manoeuvre is one POST. A GET shows its choices, or with `forecast` an attack's targets."""

from contextlib import nullcontext
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.sheets.access import character_run_by
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat, System
from dedrel_site.web.http import posted, refusals_on
from encounters.checks.views import with_forecast
from encounters.dedrel import services
from encounters.dedrel.action_forms import ActionForm, AttackForm
from encounters.dedrel.menu import action_of, offer, parts_of
from encounters.fights.loading import LoadedFight
from encounters.fights.views import back_to_fight
from rules.dice import RandomDice


def _playing_dedrel(seat: Seat) -> Seat:
    if seat.campaign.system != System.DEDREL:
        raise Http404
    return seat


def _circumstances(request: HttpRequest) -> dict[str, Any]:
    overrule = "overrule" in request.GET or "overrule" in request.POST
    return {"turn": request.GET.get("turn", ""), "overrule": overrule}


def act(request: HttpRequest, campaign: str, key: str, name: str) -> HttpResponse:
    seat = _playing_dedrel(seat_at(request, campaign))
    character = character_run_by(seat, key)
    fight = LoadedFight.running(seat.campaign, secrets=seat.is_gm)
    offered = offer(fight, key, action_of(fight, key, name), parts_of(fight, key).get(name))
    data = request.GET if "forecast" in request.GET else posted(request)
    if offered.action.is_attack:
        form: ActionForm = AttackForm(data, seat, offered, request.GET)
        template = with_forecast(request, "encounters/dedrel/attack.html")
    else:
        form, template = ActionForm(data, offered), "encounters/dedrel/manoeuvre.html"
    if form.is_valid() and request.method == "POST":
        with refusals_on(form) if "in_dialog" in request.POST else nullcontext():
            how = form.manner() | _circumstances(request)
            services.act(seat, action_key(request), character=character, action_key=name, **how)
            return back_to_fight(request, seat)
    context = {"form": form, "character": character, "offer": offered}
    return render_at(request, seat, template, context)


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
