"""The GM's side of checks."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.sheets.roster import roster
from dedrel_site.campaigns import log
from dedrel_site.campaigns.access import action_key, editing, gm_seat_at, render_at, seat_at
from dedrel_site.web.http import done, is_htmx, posted, sent
from dedrel_site.web.refusals import explain, refusals_on
from encounters.checks import plays
from encounters.checks.forms.calls import CALL_FORMS, CallForm, DifficultyForm
from encounters.checks.game import game_checks
from encounters.checks.plays import check_entry
from encounters.checks.services import rolling, rulings
from rules import Refusal
from rules.dice import RandomDice


def call(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    form = CALL_FORMS[seat.campaign.system](sent(request), seat.campaign, roster(seat))
    if form.is_valid() and request.method == "POST":
        with refusals_on(form):
            rolling.call_check(seat, action_key(request), call=form.call(), dice=RandomDice())
            return done(request, seat.campaign.get_absolute_url())
    part = "#forecast" if "forecast" in request.GET and is_htmx(request) else ""
    return render_at(
        request, seat, "encounters/checks/call.html" + part, {"form": form, **_forecast(form)}
    )


def _forecast(form: CallForm) -> dict[str, Any]:
    if form.errors:
        return {"refused": next(iter(form.errors.values()))[0]}
    try:
        play = form.call().play(form.campaign)
    except Refusal as refusal:
        return {"refused": explain(refusal), "is_early": refusal.code == "subject_needed"}
    prospects = [plays.best_prospect(form.campaign, play, roll) for roll in play.rolls]
    able = [each.basis for each in prospects if each.forecast]
    return {
        "play": play,
        "prospects": prospects,
        "chance": game_checks(form.campaign).group_chance(play, able),
    }


def prompts(request: HttpRequest, campaign: str) -> HttpResponse:
    return render_at(request, seat_at(request, campaign), "encounters/checks/prompts.html#prompts")


def manage(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    entry = check_entry(seat, key)
    with editing(request, seat):
        play = plays.load(seat.campaign, entry)
        check = play.check
        form = DifficultyForm(
            posted(request), initial={"difficulty": check.difficulty, "hidden": check.is_hidden}
        )
        if form.is_valid():
            with refusals_on(form, "difficulty"):
                rulings.set_difficulty(
                    seat, action_key(request), entry_key=key, dice=RandomDice(), **form.cleaned_data
                )
                return done(request, seat.campaign.get_absolute_url())
    last_step = entry.amendments.filter(struck=False).order_by("-number").first()
    context = {"form": form, "check": check, "card": log.card(entry, seat)}
    context |= {
        "last_step": last_step and log.card(last_step, seat),
        "ladder": game_checks(seat.campaign).ladder,
        "is_open": plays.is_open(seat.campaign, check),
        "refused_rerolls": plays.refused_rerolls(seat.campaign, play),
    }
    return render_at(request, seat, "encounters/checks/manage.html", context)


@require_POST
def rule(request: HttpRequest, campaign: str, key: str, ruling: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    entry = check_entry(seat, key)
    if ruling not in rulings.RULINGS:
        raise Http404
    details = {"roll_key": request.GET.get("roll", ""), "value": request.GET.get("value", "")}
    rulings.rule(
        seat, action_key(request), entry_key=entry.key, ruling=ruling, dice=RandomDice(), **details
    )
    return done(request, seat.campaign.get_absolute_url())
