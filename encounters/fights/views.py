"""The fight panel and its one-tap actions, and damage, healing, effects and rests."""

from contextlib import nullcontext
from functools import partial
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from characters.sheets.access import character_run_by
from characters.sheets.games import combatant_of
from characters.sheets.roster import Roster
from dedrel_site.campaigns import log
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.http import done, posted, refusals_on, sent
from dedrel_site.web.paging import Search
from encounters.checks.plays import check_entry
from encounters.checks.views import with_forecast
from encounters.fights import forms
from encounters.fights.services import actions, lineup, pending, turns, vitals
from encounters.models import keys_in
from rules.dice import RandomDice


def back_to_fight(request: HttpRequest, seat: Seat) -> HttpResponse:
    return done(request, f"{seat.campaign.get_absolute_url()}?fight")


def panel(request: HttpRequest, campaign: str) -> HttpResponse:
    return render_at(request, seat_at(request, campaign), "encounters/fights/panel.html")


def actors(request: HttpRequest, campaign: str) -> HttpResponse:
    return render_at(request, seat_at(request, campaign), "encounters/fights/panel.html#actors")


def reinforce(request: HttpRequest, campaign: str, fight: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    found = get_object_or_404(seat.campaign.fights, key=fight)
    form = forms.LineupForm(posted(request), seat, Search.of(request), keys_in(found))
    if form.is_valid():
        with refusals_on(form):
            once, lines = action_key(request), form.lines()
            lineup.reinforce(seat, once, fight=fight, lines=lines, dice=RandomDice())
            return back_to_fight(request, seat)
    return render_at(request, seat, "encounters/fights/lineup.html", {"form": form, "fight": found})


@require_POST
def end(request: HttpRequest, campaign: str, fight: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    lineup.end(seat, action_key(request), fight=fight)
    return back_to_fight(request, seat)


@require_POST
def order(request: HttpRequest, campaign: str, fight: str, key: str, order: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    if order not in turns.ORDERS:
        raise Http404
    how: dict[str, Any] = {
        "order": order,
        "together": bool(request.GET.get("together")),
        "dice": RandomDice(),
    }
    turns.give_order(seat, action_key(request), fight=fight, character=key, **how)
    return back_to_fight(request, seat)


@require_POST
def go_on(request: HttpRequest, campaign: str, way: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    if way not in turns.WAYS_ON:
        raise Http404
    turn = request.GET.get("turn", "")
    turns.go_on(seat, action_key(request), way=way, turn=turn, dice=RandomDice())
    return back_to_fight(request, seat)


def initiative(request: HttpRequest, campaign: str, key: str = "") -> HttpResponse:
    seat = seat_at(request, campaign) if key else gm_seat_at(request, campaign)
    character = character_run_by(seat, key) if key else None
    form = forms.InitiativeForm(posted(request), seat)
    if form.is_valid():
        # The one-tap button has no form on show to put a refusal in.
        with refusals_on(form) if "faces" in request.POST else nullcontext():
            lineup.roll_initiative(seat, action_key(request), character=character, dice=form.dice())
            return back_to_fight(request, seat)
    context = {"form": form, "character": character}
    return render_at(request, seat, "encounters/fights/initiative.html", context)


def set_initiative(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    character, form = character_run_by(seat, key), forms.TypedInitiativeForm(posted(request))
    form.fields["total"].widget.attrs["autofocus"] = True
    if form.is_valid():
        with refusals_on(form):
            once, total = action_key(request), form.cleaned_data["total"]
            lineup.set_initiative(seat, once, character=character, total=total, dice=RandomDice())
            return back_to_fight(request, seat)
    context = {"form": form, "character": character}
    return render_at(request, seat, "encounters/fights/set_initiative.html", context)


def strike(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    initial = {**request.GET.dict(), "targets": request.GET.getlist("to")}
    form = forms.DamageForm(posted(request), seat, initial)
    if form.is_valid():
        with refusals_on(form, "formula"):
            once, heals, of = (
                action_key(request),
                "heals" in request.POST,
                request.GET.get("of", ""),
            )
            vitals.strike(seat, once, dice=RandomDice(), heals=heals, of=of, **form.cleaned_data)
            return done(request, seat.campaign)
    return render_at(request, seat, "encounters/fights/strike.html", {"form": form})


def settle_pending(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    shown = log.card(check_entry(seat, key), seat).facts.get("stakes")
    if not shown:
        raise Http404
    form = forms.PendingDamageForm(posted(request), seat, shown.get("formula", ""))
    if form.is_valid():
        # A button on the card has no form on show to put a refusal in.
        with refusals_on(form) if "formula" in request.POST else nullcontext():
            pending.settle_pending(
                seat,
                action_key(request),
                entry_key=key,
                dice=form.dice(),
                apply="apply" in request.POST,
                formula=form.chosen("formula", ""),
            )
            return done(request, seat.campaign)
    return render_at(
        request, seat, "encounters/fights/pending_damage.html", {"form": form, "pending": shown}
    )


def heal(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    healer, turn = character_run_by(seat, key), request.GET.get("turn", "")
    character_run_by(seat, key, actions.right_to_heal(healer))
    combatant = combatant_of(healer, secrets=seat.is_gm)
    remedies = [(each, combatant.charges.get(each.key)) for each in combatant.remedies]
    context = {"character": healer, "remedies": remedies, "turn": turn}
    # A form that is sent names its remedy, and must not fall back on spending another.
    usable = [r for r, c in remedies if (not c or c.left) and request.method != "POST"]
    wanted = request.POST.get("remedy") or request.GET.get("remedy")
    remedy = next(iter([each for each in combatant.remedies if each.key == wanted] + usable), None)
    if remedy is None:
        return render_at(request, seat, "encounters/fights/heal.html", context)
    form = forms.HealForm(posted(request), seat, remedy, healer)
    if form.is_valid():
        with refusals_on(form):
            treat = partial(actions.treat, healer=healer, remedy_id=remedy.key, turn=turn)
            treat(seat, action_key(request), dice=RandomDice(), **form.cleaned_data)
            return done(request, healer)
    context |= {"form": form, "obstacle": not form.errors and actions.obstacle(healer, remedy)}
    return render_at(request, seat, "encounters/fights/heal.html", context)


def afflict(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    form = forms.AfflictForm(posted(request), seat, {"targets": request.GET.getlist("to")})
    if form.is_valid():
        with refusals_on(form):
            vitals.afflict(seat, action_key(request), **form.effect())
            return done(request, seat.campaign)
    context = {"form": form, "ready_made": form.ready_made(Search.of(request))}
    return render_at(request, seat, "encounters/fights/afflict.html", context)


def rest(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    form = forms.RestForm(sent(request), seat, Roster(seat))
    if form.is_valid() and request.method == "POST":
        with refusals_on(form):
            rest, regenerating = form.chosen("rest"), form.regenerating()
            vitals.take_rest(seat, action_key(request), form.resting(), rest, regenerating)
            return done(request, seat.campaign)
    length = form.chosen("rest", form.fields["rest"].initial)
    outlooks = vitals.rest_preview(seat.campaign, form.resting(), length)
    context = {"form": form, "outlooks": outlooks}
    return render_at(request, seat, with_forecast(request, "encounters/fights/rest.html"), context)
