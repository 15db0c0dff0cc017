"""The fight panel, and the one-tap actions on it."""

from contextlib import nullcontext

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.sheets.access import character_run_by
from characters.sheets.roster import roster
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.http import done, posted
from dedrel_site.web.refusals import refusals_on
from encounters.fights.forms import InitiativeForm, LineupForm
from encounters.fights.services import lineup, turns
from encounters.models import keys_in, running_fight
from rules.dice import RandomDice


def back_to_fight(request: HttpRequest, seat: Seat) -> HttpResponse:
    return done(request, f"{seat.campaign.get_absolute_url()}?fight")


def panel(request: HttpRequest, campaign: str) -> HttpResponse:
    return render_at(request, seat_at(request, campaign), "encounters/fights/panel.html")


def new(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    form = LineupForm(posted(request), seat, roster(seat), None)
    if form.is_valid():
        with refusals_on(form):
            lineup.prepare(
                seat,
                action_key(request),
                recruits=form.recruits(),
                dice=RandomDice(),
                name=form.chosen("name", ""),
                start="later" not in request.POST,
                ask=form.chosen("ask", False),
            )
            return back_to_fight(request, seat)
    context = {"form": form, "is_running": running_fight(seat.campaign) is not None}
    return render_at(request, seat, "encounters/fights/lineup.html", context)


def reinforce(request: HttpRequest, campaign: str, fight: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    found = seat.campaign.fights.filter(key=fight).first()
    if found is None:
        raise Http404
    form = LineupForm(posted(request), seat, roster(seat), keys_in(found))
    if form.is_valid():
        with refusals_on(form):
            recruits = form.recruits()
            lineup.reinforce(
                seat, action_key(request), fight=fight, recruits=recruits, dice=RandomDice()
            )
            return back_to_fight(request, seat)
    return render_at(request, seat, "encounters/fights/lineup.html", {"form": form, "fight": found})


@require_POST
def start(request: HttpRequest, campaign: str, fight: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    lineup.start(
        seat, action_key(request), fight=fight, dice=RandomDice(), ask="ask" in request.GET
    )
    return back_to_fight(request, seat)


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
    turns.give_order(
        seat, action_key(request), fight=fight, character=key, order=order, dice=RandomDice()
    )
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
    form = InitiativeForm(posted(request), seat)
    if form.is_valid():
        # The one-tap button has no form on show to put a refusal in.
        with refusals_on(form) if "faces" in request.POST else nullcontext():
            lineup.roll_initiative(seat, action_key(request), character=character, dice=form.dice())
            return back_to_fight(request, seat)
    context = {"form": form, "character": character}
    return render_at(request, seat, "encounters/fights/initiative.html", context)
