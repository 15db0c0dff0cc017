"""A roller's pages. GET shows the options, or with `forecast` the odds of those chosen."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django_htmx.http import reswap, retarget

from characters.sheets.access import character_run_by
from dedrel_site.campaigns import log
from dedrel_site.campaigns.access import action_key, render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.web.http import done, is_htmx, posted, sent
from dedrel_site.web.refusals import explain, refusals_on
from encounters.checks import plays
from encounters.checks.forms.rolls import ROLL_FORMS, RerollForm, RollForm
from encounters.checks.game import Play, game_checks, subject_of
from encounters.checks.plays import check_entry
from encounters.checks.services import rolling, rulings
from encounters.models import Check, Roll, Status
from rules import Refusal
from rules.dice import RandomDice


def _options(
    request: HttpRequest, seat: Seat, form: RollForm, play: Play, roll: Roll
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
    part = "#forecast" if "forecast" in request.GET and is_htmx(request) else ""
    return render_at(request, seat, "encounters/checks/roll.html" + part, context)


def roll(request: HttpRequest, campaign: str, key: str, subject: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    character, game = character_run_by(seat, key), game_checks(seat.campaign)
    facts = game.subjects(seat.campaign).get(subject)
    if facts is None:
        raise Http404
    form = ROLL_FORMS[seat.campaign.system](sent(request), seat, character, facts)
    if form.is_valid() and request.method == "POST":
        with refusals_on(form):
            rolling.roll_check(
                seat,
                action_key(request),
                character=character,
                subject=subject,
                dice=form.dice(),
                choices=form.choices(),
                waive=form.chosen("waive", False),
                **form.options(),
            )
            return done(request, character.get_absolute_url())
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
    form = ROLL_FORMS[seat.campaign.system](
        sent(request), seat, asked.character, subject_of(asked), play.check
    )
    if request.method == "POST" and "yield" in request.POST:
        rulings.yield_to_gate(seat, once, entry_key=key, roll_key=roll, dice=RandomDice())
        return done(request, seat.campaign.get_absolute_url())
    if form.is_valid() and request.method == "POST":
        with refusals_on(form):
            waive = form.chosen("waive", False)
            rolling.answer(
                seat,
                once,
                entry_key=key,
                roll_key=roll,
                dice=form.dice(),
                choices=form.choices(),
                waive=waive,
            )
            return done(request, seat.campaign.get_absolute_url())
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
    rolling.offer_help(
        seat, action_key(request), entry_key=entry.key, roll_key=roll, helper=character
    )
    return done(request, seat.campaign.get_absolute_url())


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
    form = RerollForm(posted(request), seat)
    if form.is_valid():
        with refusals_on(form):
            rolling.reroll(
                seat,
                action_key(request),
                entry_key=key,
                roll_key=roll,
                kind=kind,
                by=character,
                dice=form.dice(),
                die=form.chosen("die", 0),
                overrule=form.chosen("overrule", False),
            )
            return done(request, seat.campaign.get_absolute_url())
    play = plays.load(seat.campaign, key)
    [made] = [each for each in play.rolls if each.key == roll]
    ways = game_checks(seat.campaign).rerolls(play, made)
    left = next((way.left for way in ways if (way.kind, way.by) == (kind, character)), None)
    context = {"form": form, "character": character, "kind": kind, "roll": facts, "left": left or 0}
    return render_at(request, seat, "encounters/checks/reroll.html", context)
