from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.building.forms import AwardForm
from characters.sheets.access import character_run_by
from characters.sheets.roster import Roster
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat, System
from dedrel_site.web.http import done, posted, refusals_on
from dedrel_site.web.paging import Search
from encounters.checks import plays
from encounters.checks.game import Play, game_checks
from encounters.checks.views import with_forecast
from encounters.ddr import services, shots
from encounters.ddr.forms import ShotForm
from encounters.models import Check
from rules import Refusal


def _gm(request: HttpRequest, campaign: str) -> Seat:
    seat = gm_seat_at(request, campaign)
    if seat.campaign.system != System.DDR:
        raise Http404
    return seat


@require_POST
def end_chapter(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = _gm(request, campaign)
    services.end_chapter(seat, action_key(request))
    return done(request, seat.campaign)


def restore_point(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = _gm(request, campaign)
    party = Roster(seat)
    form = AwardForm(
        posted(request), [m.character for m in party.party], [m.character for m in party.present]
    )
    form.fields = {"characters": form.fields["characters"]}
    if form.is_valid():
        with refusals_on(form):
            services.grant_restore_point(seat, action_key(request), **form.cleaned_data)
            return done(request, seat.campaign)
    return render_at(request, seat, "encounters/ddr/restore_point.html", {"form": form})


def shoot(request: HttpRequest, campaign: str, key: str, weapon: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    if seat.campaign.system != System.DDR:
        raise Http404
    character = character_run_by(seat, key)
    held = shots.weapon_of(character, weapon)
    if not (skill := game_checks(seat.campaign).subjects(seat.campaign).get(f"skill-{held.skill}")):
        raise Refusal("no_such_subject", name=held.skill)
    form = ShotForm(
        request.GET if "forecast" in request.GET else posted(request), seat, character, skill
    )
    if form.is_valid() and request.method == "POST":
        with refusals_on(form):
            how = form.roll() | form.options() | {"target": form.chosen("target")}
            how["together"] = bool(request.GET.get("together"))
            shots.shoot(seat, action_key(request), shooter=character, weapon=weapon, **how)
            return done(request, seat.campaign)
    check = Check(**form.options())
    roll = plays.new_roll(check, skill, character, choices=form.choices())
    prospect = plays.prospect(seat.campaign, Play(check, [roll]), roll, for_gm=seat.is_gm)
    context = {"form": form, "character": character, "weapon": held, "subject": skill}
    context |= {"forecast": prospect.forecast, "check": check}
    if "forecast" not in request.GET:
        context["page"] = form.targets(Search.of(request))
    return render_at(request, seat, with_forecast(request, "encounters/ddr/shot.html"), context)
