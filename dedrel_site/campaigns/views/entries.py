from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from dedrel_site.campaigns import log, transcript
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.forms import LogPositionForm
from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.undo import undo as undo_entry
from dedrel_site.downloads import as_csv, download
from dedrel_site.http import done
from dedrel_site.jobs import heavy


def page(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    position = LogPositionForm(request.GET)
    if not position.is_valid():
        raise BadRequest
    context = {"page": log.page(seat, **position.cleaned_data)}
    return render_at(request, seat, "campaigns/log.html#page", context)


@require_POST
def undo(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    undo_entry(seat, action_key(request), entry=get_object_or_404(seat.campaign.entries, key=key))
    return done(request, seat.campaign.get_absolute_url())


@heavy()
def export(request: HttpRequest, campaign: str, form: str) -> HttpResponseBase:
    seat = seat_at(request, campaign)
    if "public" in request.GET:
        seat = Seat.onlooker(seat.campaign)
    parts = as_csv(transcript.as_rows(seat)) if form == "csv" else transcript.as_markdown(seat)
    return download(f"{seat.campaign.name} — {_('Log')}", form, parts)
