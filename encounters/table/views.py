from typing import Any

from django.core.exceptions import BadRequest
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from characters.sheets.roster import Roster
from dedrel_site.campaigns import log
from dedrel_site.campaigns.access import action_key, render_at, seat_at
from dedrel_site.campaigns.models import Campaign, Seat, System
from dedrel_site.web.http import done, explain, is_htmx
from dedrel_site.web.paging import Search
from encounters.checks.forms import CommandForm
from encounters.checks.game import GAME_CHECKS
from encounters.models import running_fight
from encounters.table import commands, playable, repeats
from rules import Refusal
from rules.dice import ExpressionRefusal, RandomDice

TRAY = (4, 6, 8, 10, 12, 20, 100)


def _stage(request: HttpRequest, roster: Roster) -> dict[str, Any]:
    return {"roster": roster, "chosen": roster.named(request.GET.get("sheet")) or roster.own()}


def _party(request: HttpRequest, roster: Roster) -> dict[str, Any]:
    search = Search.of(request)
    pages = {group: roster.glances(group, search) for group in ("party", "npcs", "archived")}
    return {"groups": pages, "search": search, "has_npcs": bool(roster.listed("npcs"))}


def _first_pane(request: HttpRequest, seat: Seat, *, is_fighting: bool) -> str:
    for name in ("fight", "notebook", "library") if seat.is_gm else ("fight", "notebook"):
        if name in request.GET:
            return name
    return "fight" if "sheet" not in request.GET and is_fighting else "stage"


def _table(request: HttpRequest, seat: Seat, **context: Any) -> HttpResponse:
    roster = Roster(seat)
    context |= _stage(request, roster) | _party(request, roster)
    is_fighting = running_fight(seat.campaign) is not None
    context |= {"page": log.page(seat), "tray": TRAY, "is_fighting": is_fighting}
    context["pane"] = (
        "log" if "command" in context else _first_pane(request, seat, is_fighting=is_fighting)
    )
    return render_at(request, seat, "encounters/table/table.html", context)


def table(request: HttpRequest, campaign: str) -> HttpResponse:
    return _table(request, seat_at(request, campaign))


def panel(request: HttpRequest, campaign: str, name: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    context = (_stage if name == "stage" else _party)(request, Roster(seat))
    return render_at(request, seat, f"encounters/table/table.html#{name}", context)


def head(request: HttpRequest, campaign: str) -> HttpResponse:
    return render_at(request, seat_at(request, campaign), "encounters/table/head.html")


def shortcuts(request: HttpRequest, campaign: str) -> HttpResponse:
    return render_at(request, seat_at(request, campaign), "encounters/table/shortcuts.html")


@require_POST
def command(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    form = CommandForm(request.POST)
    context: dict[str, Any] = {"command": form}
    if form.is_valid():
        text = form.cleaned_data["command"]
        try:
            to, speaker = request.POST.getlist("to"), request.POST.get("speaker", "")
            commands.run(
                seat, action_key(request), text=text, dice=RandomDice(), to=to, speaker=speaker
            )
            return done(request, seat.campaign)
        except Refusal as refusal:
            form.add_error("command", explain(refusal))
            if isinstance(refusal, ExpressionRefusal):
                context["cause"] = _split(commands.parts_of(text)[1], refusal)
    if is_htmx(request):
        return render_at(request, seat, "encounters/table/command.html#error", context)
    return _table(request, seat, **context)


def _split(text: str, refusal: ExpressionRefusal, around: int = 40) -> tuple[str, str, str]:
    """The cause of a refusal, with some of the text on either side."""
    start, end = refusal.start, refusal.end
    return text[:start][-around:], text[start:end][:around], text[end:][:around]


@require_POST
def play(request: HttpRequest, campaign: str) -> HttpResponse:
    """A command on a page of the notebook."""
    seat, text = seat_at(request, campaign), request.POST.get("played", "")
    if commands.parts_of(text)[0] not in playable.PLAYED:
        raise BadRequest
    commands.run(seat, action_key(request), text=text, dice=RandomDice())
    return done(request, seat.campaign)


@require_POST
def repeat(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    repeats.repeat(seat, action_key(request), dice=RandomDice())
    return done(request, seat.campaign)


def page(request: HttpRequest, system: str, name: str) -> HttpResponse:
    if system not in System.values:
        raise Http404
    context = GAME_CHECKS[system].reference() | {"system": system, "game": System(system).label}
    context["back_to"] = _table_of(request, system)
    return render(request, f"encounters/{system}/{name}.html", context)


def _table_of(request: HttpRequest, system: str) -> Campaign | None:
    """The reader's table that they came from, or else their latest of this game."""
    seats = Seat.objects.filter(user=request.user.pk or 0, is_active=True, campaign__system=system)
    tables = [seat.campaign for seat in seats.select_related("campaign").order_by("-pk")]
    origin = request.GET.get("table") or request.headers.get("Referer", "")
    return next((each for each in tables if each.key in origin), tables[0] if tables else None)
