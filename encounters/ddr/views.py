from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from characters.building.forms import AwardForm
from characters.sheets.roster import Roster
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at
from dedrel_site.campaigns.models import Seat, System
from dedrel_site.web.http import done, posted, refusals_on
from encounters.ddr import services


def _gm(request: HttpRequest, campaign: str) -> Seat:
    seat = gm_seat_at(request, campaign)
    if seat.campaign.system != System.DDR:
        raise Http404
    return seat


@require_POST
def end_chapter(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = _gm(request, campaign)
    services.end_chapter(seat, action_key(request))
    return done(request, seat.campaign.get_absolute_url())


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
            return done(request, seat.campaign.get_absolute_url())
    return render_at(request, seat, "encounters/ddr/restore_point.html", {"form": form})
