from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST

from dedrel_site.campaigns import log
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.forms import LogPositionForm
from dedrel_site.campaigns.undo import undo as undo_entry
from dedrel_site.web.http import done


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
