from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from dedrel_site.accounts.access import host_of
from dedrel_site.campaigns import log, services
from dedrel_site.campaigns.access import action_key, editing, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.forms import CampaignForm, LogPositionForm, NewCampaignForm
from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.undo import undo as undo_entry
from dedrel_site.web.http import done, posted


@login_required
def home(request: HttpRequest) -> HttpResponse:
    seats = Seat.objects.filter(user=request.user.pk, is_active=True).select_related("campaign")
    return render(request, "campaigns/home.html", {"seats": seats.order_by("-pk")})


@login_required
def new(request: HttpRequest) -> HttpResponse:
    user = host_of(request)
    form = NewCampaignForm(posted(request))
    if form.is_valid():
        seat = services.found_campaign(user, action_key(request), **form.options())
        return redirect(seat.campaign)
    return render(request, "campaigns/new.html", {"form": form})


def top_bar(request: HttpRequest, campaign: str, part: str) -> HttpResponse:
    return render_at(request, seat_at(request, campaign), f"campaigns/base.html#{part}")


def settings(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    with editing(request, seat):
        form = CampaignForm(posted(request), campaign=seat.campaign)
        if form.is_valid():
            services.configure(seat, action_key(request), **form.changes())
            messages.success(request, _("Saved."))
            return redirect(seat.campaign)
    return render_at(request, seat, "campaigns/settings.html", {"form": form})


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
    return done(request, seat.campaign)
