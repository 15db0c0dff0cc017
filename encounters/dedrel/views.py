"""A manoeuvre is one POST. A GET shows its choices, or with `forecast` an attack's targets."""

from contextlib import nullcontext
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from characters.models import Character
from characters.sheets.access import character_run_by, characters_of
from characters.sheets.roster import Roster
from dedrel_site import jobs
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat, System
from dedrel_site.web.http import posted, refusals_on
from encounters.checks.views import with_forecast
from encounters.dedrel import forecasts, services
from encounters.dedrel.action_forms import ActionForm, AttackForm
from encounters.dedrel.forecasts import Figures, Forecast
from encounters.dedrel.forms import ForecastForm
from encounters.dedrel.menu import action_of, offer, parts_of
from encounters.fights.forms import within_reach
from encounters.fights.loading import LoadedFight
from encounters.fights.views import back_to_fight
from encounters.models import is_fighting
from encounters.plans.outline import Outline
from rules import Refusal
from rules.dedrel.simulation import Tactic, Verdict
from rules.dice import RandomDice

# Between fights, a dialog offers this many targets.
MOST_NEARBY = 40


def _playing_dedrel(seat: Seat) -> Seat:
    if seat.campaign.system != System.DEDREL:
        raise Http404
    return seat


def _circumstances(request: HttpRequest) -> dict[str, Any]:
    overrule = "overrule" in request.GET or "overrule" in request.POST
    together = bool(request.GET.get("together"))
    return {"turn": request.GET.get("turn", ""), "overrule": overrule, "together": together}


def act(request: HttpRequest, campaign: str, key: str, name: str) -> HttpResponse:
    seat = _playing_dedrel(seat_at(request, campaign))
    character = character_run_by(seat, key)
    return _act(
        request, seat, character, name, LoadedFight.running(seat.campaign, secrets=seat.is_gm)
    )


def use(request: HttpRequest, campaign: str, key: str, name: str) -> HttpResponse:
    """An ability or an item from the sheet, whether or not its owner is fighting."""
    seat = _playing_dedrel(seat_at(request, campaign))
    character, turn = character_run_by(seat, key), ""
    if is_in_fight := is_fighting(character):
        fight = LoadedFight.running(seat.campaign, secrets=seat.is_gm)
        turn = fight.turn if fight.state.queue.has_turn(key) else ""
    else:
        near = [each.key for each in within_reach(Roster(seat))[:MOST_NEARBY]]
        nearby = {key: character_run_by(seat, key, "keep")} | characters_of(seat.campaign, near)
        fight = LoadedFight.outside(seat.campaign, [*nearby.values()], secrets=seat.is_gm)
    if action_of(fight, key, name).healing:
        return redirect(reverse("heal", args=[campaign, key], query={"remedy": name, "turn": turn}))
    if is_in_fight:
        return redirect(reverse("act", args=[campaign, key, name], query={"turn": turn}))
    return _act(request, seat, character, name, fight)


def _act(
    request: HttpRequest, seat: Seat, character: Character, name: str, fight: LoadedFight
) -> HttpResponse:
    key = character.key
    offered = offer(fight, key, action_of(fight, key, name), parts_of(fight, key).get(name))
    data = request.GET if "forecast" in request.GET else posted(request)
    if offered.action.is_attack:
        form: ActionForm = AttackForm(data, seat, offered, request.GET)
        template = with_forecast(request, "encounters/dedrel/attack.html")
    else:
        form, template = ActionForm(data, seat, offered), "encounters/dedrel/manoeuvre.html"
    if form.is_valid() and request.method == "POST":
        with refusals_on(form) if "in_dialog" in request.POST else nullcontext():
            how = form.manner() | _circumstances(request)
            how["outside"] = not fight.row
            services.act(seat, action_key(request), character=character, action_key=name, **how)
            return back_to_fight(request, seat)
    context: dict[str, Any] = {"form": form, "character": character, "offer": offered}
    if fight.row and request.GET.get("together") and not offered.action.save:
        context["group"], mates = fight.title(key), {each.key for each in fight.alike(key)}
        if offered.action.is_attack:
            form.within_reach = [t for t in form.within_reach if t.character.key not in mates]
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


def _forecast_of(request: HttpRequest, seat: Seat, key: str) -> tuple[Forecast, dict[str, Any]]:
    plan, form = get_object_or_404(seat.campaign.plans, key=key), ForecastForm(request.GET)
    form.is_valid()
    parts, tactic = Outline(plan, Roster(seat)).parts, form.chosen("tactic", Tactic.FOCUS)
    made = Forecast(seat.campaign, parts, tactic, form.chosen("rested", False))
    return made, {"plan": plan, "form": form, "forecast": made, "most": forecasts.MOST_COMBATANTS}


@jobs.in_background
def forecast(request: HttpRequest, campaign: str, plan: str) -> HttpResponse:
    seat = _playing_dedrel(gm_seat_at(request, campaign))
    made, context = _forecast_of(request, seat, plan)
    if not made.obstacle:
        made.play()
        context["figures"] = Figures(made.tally, made.parts)
    return render_at(request, seat, "encounters/dedrel/forecast.html#figures", context)


@jobs.in_background
def suggest_count(request: HttpRequest, campaign: str, plan: str, key: str) -> HttpResponse:
    seat = _playing_dedrel(gm_seat_at(request, campaign))
    made, context = _forecast_of(request, seat, plan)
    part = next((each for each in made.parts if each.line.key == key and each.line.copies), None)
    if part is None:
        raise Refusal("not_in_fight")
    wanted, least = context["form"].chosen("wanted", Verdict.FAIR), made.with_count(key, 1)
    context |= {
        "character": part.character,
        "wanted": wanted,
        "verdicts": [*Verdict],
        "forecast": least,
    }
    if "forecast" in request.GET and not least.obstacle:
        context["suggestion"] = forecasts.suggest(made, key, wanted)
    return render_at(
        request, seat, with_forecast(request, "encounters/dedrel/suggest.html"), context
    )
