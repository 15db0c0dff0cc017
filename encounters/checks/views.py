"""GET shows a roll's or a call's options, or with `forecast` the odds of those chosen."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget

from characters.sheets.access import character_run_by
from characters.sheets.roster import Roster
from dedrel_site.campaigns import log
from dedrel_site.campaigns.access import action_key, editing, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.http import done, explain, page_or_part, posted, refusals_on, sent
from dedrel_site.web.paging import Search
from dedrel_site.web.text import local
from encounters.checks import forms, plays, rulings, services
from encounters.checks.game import Play, game_checks, subject_of
from encounters.checks.plays import check_entry
from encounters.models import Check, Roll, Status
from rules import Refusal
from rules.dice import RandomDice


def with_forecast(request: HttpRequest, template: str) -> str:
    """A dialog's template, or only its forecast while its form is being filled in."""
    return page_or_part(request, template, "forecast") if "forecast" in request.GET else template


def _options(
    request: HttpRequest, seat: Seat, form: forms.RollForm, play: Play, roll: Roll
) -> HttpResponse:
    roll.choices, roll.is_waived = form.choices(), roll.is_waived or form.chosen("waive", False)
    context: dict[str, Any] = {"form": form, "character": form.character, "subject": roll.subject}
    prospect = plays.prospect(seat.campaign, play, roll, for_gm=seat.is_gm)
    context |= {"forecast": prospect.forecast, "check": play.check}
    # The field of real dice shows its own error.
    if errors := [errors for name, errors in form.errors.items() if name != "faces"]:
        context["refused"] = errors[0][0]
    elif prospect.refusal:
        context["refused"] = explain(prospect.refusal)
    return render_at(request, seat, with_forecast(request, "encounters/checks/roll.html"), context)


def roll(request: HttpRequest, campaign: str, key: str, subject: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    character, game = character_run_by(seat, key), game_checks(seat.campaign)
    facts = game.subjects(seat.campaign).get(subject)
    if facts is None:
        raise Http404
    form = forms.ROLL_FORMS[seat.campaign.system](sent(request), seat, character, facts)
    if form.is_valid() and request.method == "POST":
        with refusals_on(form):
            once, how = action_key(request), form.roll() | form.options()
            services.roll_check(seat, once, character=character, subject=subject, **how)
            return done(request, character)
    check = Check(**form.options())
    play = Play(check, [plays.new_roll(check, facts, character)])
    return _options(request, seat, form, play, play.rolls[0])


def answer(request: HttpRequest, campaign: str, key: str, roll: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    play = plays.load(seat.campaign, check_entry(seat, key))
    asked = next((each for each in play.rolls if each.key == roll), None)
    if asked is None or asked.character is None:
        raise Http404
    if not asked.character.is_run_by(seat):
        raise PermissionDenied
    once = action_key(request)
    form = forms.ROLL_FORMS[seat.campaign.system](
        sent(request), seat, asked.character, subject_of(asked), play.check
    )
    if request.method == "POST" and "yield" in request.POST:
        rulings.yield_to_gate(seat, once, entry_key=key, roll_key=roll, dice=RandomDice())
        return done(request, seat.campaign)
    if form.is_valid() and request.method == "POST":
        with refusals_on(form):
            services.answer(seat, once, entry_key=key, roll_key=roll, **form.roll())
            return done(request, seat.campaign)
    if asked.status != Status.WAITING:
        raise Refusal("roll_moved_on")
    response = _options(request, seat, form, play, asked)
    # A one-tap answer that is refused opens the form, to show why.
    return (
        reswap(retarget(response, "#dialog"), "innerHTML") if request.method == "POST" else response
    )


@require_POST
def offer_help(
    request: HttpRequest, campaign: str, key: str, roll: str, helper: str
) -> HttpResponse:
    seat = seat_at(request, campaign)
    entry, character = check_entry(seat, key), character_run_by(seat, helper)
    services.offer_help(
        seat, action_key(request), entry_key=entry.key, roll_key=roll, helper=character
    )
    return done(request, seat.campaign)


def reroll(
    request: HttpRequest, campaign: str, key: str, roll: str, kind: str, by: str
) -> HttpResponse:
    seat = seat_at(request, campaign)
    card, character = log.card(check_entry(seat, key), seat), character_run_by(seat, by)
    facts = next(
        (each for each in card.facts["rolls"] if each["key"] == roll and "result" in each), None
    )
    if facts is None:
        raise Http404
    form = forms.RerollForm(posted(request), seat)
    if form.is_valid():
        with refusals_on(form):
            once, how = action_key(request), form.how()
            services.reroll(
                seat, once, entry_key=key, roll_key=roll, kind=kind, by=character, **how
            )
            return done(request, seat.campaign)
    play = plays.load(seat.campaign, key)
    [made] = [each for each in play.rolls if each.key == roll]
    ways = game_checks(seat.campaign).rerolls(play, made)
    left = next((way.left for way in ways if (way.kind, way.by) == (kind, character)), None)
    context = {"form": form, "character": character, "kind": kind, "roll": facts, "left": left or 0}
    return render_at(request, seat, "encounters/checks/reroll.html", context)


def covering(request: HttpRequest, campaign: str) -> HttpResponse:
    """For a sheet's filter. The keywords would weigh too much on every page."""
    table = seat_at(request, campaign).campaign
    found = game_checks(table).covering(table, Search.of(request).text[:80])
    return JsonResponse({"subjects": [each.id for each in found]})


def call(request: HttpRequest, campaign: str, subject: str = "") -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    form = forms.CALL_FORMS[seat.campaign.system](sent(request), seat.campaign, Roster(seat))
    if subject:
        if (chosen := game_checks(seat.campaign).subjects(seat.campaign).get(subject)) is None:
            raise Http404
        form.initial["subject"] = local(chosen.name)
    if form.is_valid() and request.method == "POST":
        with refusals_on(form):
            services.call_check(seat, action_key(request), call=form.call(), dice=RandomDice())
            return done(request, seat.campaign)
    return render_at(
        request,
        seat,
        with_forecast(request, "encounters/checks/call.html"),
        {"form": form, **_forecast(form)},
    )


def _forecast(form: forms.CallForm) -> dict[str, Any]:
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
        form = forms.DifficultyForm(
            posted(request), initial={"difficulty": check.difficulty, "hidden": check.is_hidden}
        )
        if form.is_valid():
            with refusals_on(form, "difficulty"):
                rulings.set_difficulty(
                    seat, action_key(request), entry_key=key, dice=RandomDice(), **form.cleaned_data
                )
                return done(request, seat.campaign)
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
    return done(request, seat.campaign)
