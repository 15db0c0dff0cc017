"""The pages of people who have no seat yet."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRefresh

from dedrel_site.accounts.access import real_user, sign_in_as, user_or_guest
from dedrel_site.accounts.views import link_gone
from dedrel_site.campaigns import seats
from dedrel_site.campaigns.forms import JoinForm
from dedrel_site.campaigns.models import Campaign, Seat, SeatLink
from dedrel_site.web import throttles
from dedrel_site.web.http import is_htmx, posted, refusals_on


def _is_seated(request: HttpRequest, campaign: Campaign) -> bool:
    signed_in = request.user.is_authenticated
    return signed_in and campaign.seats.filter(user=request.user.pk, is_active=True).exists()


def claimed_seat(request: HttpRequest, campaign: Campaign) -> Seat:
    """The posted one of the players' seats, or the user's own that was removed."""
    offered = [*campaign.seats.filter(is_active=True, is_gm=False)]
    for seat in [*offered, seats.removed_seat(campaign, real_user(request))]:
        if seat and seat.key == request.POST.get("seat"):
            return seat
    raise Http404


def join(request: HttpRequest, invite: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invite=invite).first()
    if campaign is None:
        return link_gone(request)
    if _is_seated(request, campaign):
        return redirect(campaign)
    form = JoinForm(posted(request), initial={"name": user_or_guest(request).name})
    if form.is_valid():
        with refusals_on(form, "name"):
            throttles.ARRIVALS.spend(throttles.address_of(request), invite)
            user = user_or_guest(request, form.cleaned_data["name"])
            seats.join(campaign, user, name=form.cleaned_data["name"])
            sign_in_as(request, user)
            return redirect(campaign)
    players = campaign.seats.filter(is_active=True, is_gm=False)
    removed = seats.removed_seat(campaign, real_user(request))
    context = {"campaign": campaign, "form": form, "players": players, "removed": removed}
    return render(request, "campaigns/join.html", context)


def claim(request: HttpRequest, invite: str) -> HttpResponse:
    """Ask for a lost seat, then wait here for the answer."""
    campaign = Campaign.objects.filter(invite=invite).first()
    user = real_user(request)
    waiting = seats.open_claims(campaign).filter(user=user).first() if campaign and user else None
    if is_htmx(request):
        return HttpResponse(status=204) if waiting else HttpResponseClientRefresh()
    if campaign is None:
        return link_gone(request)
    if _is_seated(request, campaign):
        return redirect(campaign)
    if request.method == "POST":
        throttles.ARRIVALS.spend(throttles.address_of(request), invite)
        seat = claimed_seat(request, campaign)
        claimant = user_or_guest(request, seat.name)
        seats.claim_seat(seat, claimant)
        sign_in_as(request, claimant)
        return redirect("claim", invite)
    return render(request, "campaigns/claim.html", {"campaign": campaign, "claim": waiting})


def take_seat(request: HttpRequest, token: str) -> HttpResponse:
    link = SeatLink.find(token)
    if link is None:
        return link_gone(request)
    if request.method != "POST":
        context = {"campaign": link.seat.campaign, "offered": link.seat}
        return render(request, "campaigns/take_seat.html", context)
    user = user_or_guest(request, link.seat.name)
    seats.take_seat(link, user)
    sign_in_as(request, user)
    return redirect(link.seat.campaign)
