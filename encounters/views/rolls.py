from typing import Any

from django.http import Http404, HttpRequest, HttpResponse

from characters.access import character_run_by
from characters.sheet import Sheet, sheet_for
from dedrel_site.campaigns.access import action_key, render_at, seat_at
from dedrel_site.http import done, is_htmx
from dedrel_site.refusals import explain, refusals_on
from encounters import services
from encounters.forms import RollForm
from encounters.games import roll_forms
from rules import Refusal
from rules.dice import RandomDice


def roll(request: HttpRequest, campaign: str, key: str, subject: str) -> HttpResponse:
    """GET shows the options, or with `forecast` the odds of those chosen. POST rolls."""
    seat = seat_at(request, campaign)
    character = character_run_by(seat, key)
    data = request.POST if request.method == "POST" else request.GET or None
    sheet = sheet_for(seat, character)
    form = roll_forms(seat.campaign)(data, seat, sheet, subject)
    if form is None:
        raise Http404
    if form.is_valid() and request.method == "POST":
        with refusals_on(form):
            services.roll_check(
                seat,
                action_key(request),
                character=character,
                plan=form.plan(),
                dice=RandomDice(),
                visibility=form.cleaned_data["visibility"],
                comment=form.cleaned_data["comment"],
            )
            return done(request, character.get_absolute_url())
    part = "#forecast" if "forecast" in request.GET and is_htmx(request) else ""
    context = {"form": form, "character": character, **_forecast(form, sheet)}
    return render_at(request, seat, "encounters/roll.html" + part, context)


def _forecast(form: RollForm, sheet: Sheet) -> dict[str, Any]:
    plan = form.plan()
    if form.errors:
        return {"subject": plan.subject(sheet), "refused": next(iter(form.errors.values()))[0]}
    try:
        return {"subject": plan.subject(sheet), "forecast": plan.forecast(sheet)}
    except Refusal as refusal:
        return {"subject": plan.subject(sheet), "refused": explain(refusal)}
