"""Prepared encounters. Plans and the fight share the routes that change who is in them."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from characters.sheets.roster import Roster
from dedrel_site.campaigns.access import action_key, editing, gm_seat_at, render_at
from dedrel_site.web.http import done, posted, refusals_on
from dedrel_site.web.paging import Search
from encounters.fights import views as fights
from encounters.fights.forms import LineupForm
from encounters.fights.services import lineup
from encounters.fights.views import back_to_fight
from encounters.models import running_fight
from encounters.plans import forms, services
from encounters.plans.outline import cast_of
from rules import Refusal
from rules.dice import RandomDice

View = Callable[..., HttpResponse]
LINEUP = "encounters/fights/lineup.html"


def or_else(for_fight: View) -> Callable[[View], View]:
    """A plan's key stands for its fight while that is on, unless `plan` is in the query."""

    def decorate(for_plan: View) -> View:
        @wraps(for_plan)
        def view(request: HttpRequest, campaign: str, fight: str, **route: str) -> HttpResponse:
            table = gm_seat_at(request, campaign).campaign
            if "plan" not in request.GET:
                running = running_fight(table)
                if running and fight in (running.key, running.plan_key):
                    return for_fight(request, campaign, running.key, **route)
                if not table.plans.filter(key=fight).exists():
                    return for_fight(request, campaign, fight, **route)
            return for_plan(request, campaign, fight, **route)

        return view

    return decorate


def panel(request: HttpRequest, campaign: str) -> HttpResponse:
    return render_at(request, gm_seat_at(request, campaign), "encounters/plans/plans.html")


def new(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    form = LineupForm(posted(request), seat, Search.of(request), None)
    if form.is_valid():
        with refusals_on(form):
            once, lines, name = action_key(request), form.lines(), form.chosen("name", "")
            if "later" in request.POST:
                services.prepare(seat, once, lines=lines, name=name)
            else:
                ask = form.chosen("ask", False)
                lineup.start(seat, once, lines=lines, name=name, ask=ask, dice=RandomDice())
            return back_to_fight(request, seat)
    context = {"form": form, "is_running": running_fight(seat.campaign) is not None}
    return render_at(request, seat, LINEUP, context)


@or_else(fights.reinforce)
def add(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    plan = get_object_or_404(seat.campaign.plans, key=key)
    taken = [line.key for line, _character in cast_of(plan, Roster(seat))]
    form = LineupForm(posted(request), seat, Search.of(request), taken)
    if form.is_valid():
        with refusals_on(form):
            services.add_lines(seat, action_key(request), key=key, lines=form.lines())
            return back_to_fight(request, seat)
    return render_at(request, seat, LINEUP, {"form": form, "fight": plan})


@require_POST
def start(request: HttpRequest, campaign: str, fight: str) -> HttpResponse:
    seat, ask = gm_seat_at(request, campaign), "ask" in request.GET
    services.start(seat, action_key(request), key=fight, dice=RandomDice(), ask=ask)
    return back_to_fight(request, seat)


@require_POST
@or_else(fights.end)
def discard(request: HttpRequest, campaign: str, plan: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    services.discard(seat, action_key(request), key=plan)
    return back_to_fight(request, seat)


@require_POST
@or_else(fights.order)
def order(request: HttpRequest, campaign: str, plan: str, key: str, order: str) -> HttpResponse:
    seat, once = gm_seat_at(request, campaign), action_key(request)
    if order == "remove":
        services.remove_line(seat, once, key=plan, character=key)
    else:
        services.change_line(seat, once, key=plan, character=key, **_values(request, order))
    return back_to_fight(request, seat)


def _values(request: HttpRequest, order: str) -> dict[str, Any]:
    if order in services.ORDERS:
        return services.ORDERS[order]
    if order != "count":
        raise Http404
    if not (form := forms.CountForm(request.POST)).is_valid():
        raise Refusal("count_out_of_range", limit=lineup.MAX_COMBATANTS)
    return form.cleaned_data


def describe(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    with editing(request, seat):
        plan = get_object_or_404(seat.campaign.plans, key=key)
        initial = {name: getattr(plan, name) for name in forms.TextsForm.base_fields}
        form = forms.TextsForm(posted(request), initial=initial)
        if form.is_valid():
            with refusals_on(form):
                services.describe(seat, action_key(request), key=key, **form.changes())
                return back_to_fight(request, seat)
    return render_at(request, seat, "encounters/plans/describe.html", {"form": form})


@require_POST
def loot(request: HttpRequest, campaign: str, plan: str) -> HttpResponse:
    seat, once = gm_seat_at(request, campaign), action_key(request)
    if "hand_out" in request.GET:
        services.hand_out_loot(seat, once, key=plan)
        return done(request, seat.campaign)
    services.ensure_loot(seat, once, key=plan, name=_("Loot"))
    return redirect("stash", campaign, get_object_or_404(seat.campaign.stashes, plan_key=plan).key)
