"""Who is at the table, and the GM's pages about them."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from dedrel_site.accounts.addresses import shareable
from dedrel_site.campaigns import seats, services
from dedrel_site.campaigns.access import action_key, editing, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.forms import JoinForm, SeatForm
from dedrel_site.campaigns.models import Seat
from dedrel_site.campaigns.views.joining import claimed_seat
from dedrel_site.web.http import done, page_or_part, posted, refusals_on
from rules import Refusal


def _seat(gm: Seat, key: str) -> Seat:
    return get_object_or_404(gm.campaign.seats, key=key, is_active=True)


def people(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    invite = shareable(request, reverse("join", args=[seat.campaign.invite])) if seat.is_gm else ""
    template = page_or_part(request, "campaigns/people.html", "people")
    return render_at(request, seat, template, {"invite_url": invite})


@require_POST
def renew_invite(request: HttpRequest, campaign: str) -> HttpResponse:
    services.renew_invite(gm_seat_at(request, campaign), action_key(request))
    messages.success(request, _("The invite is new, and the old link no longer works."))
    return redirect("people", campaign)


def edit_seat(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    gm = gm_seat_at(request, campaign)
    with editing(request, gm):
        subject = _seat(gm, key)
        form = SeatForm(posted(request), seat=subject)
        if form.is_valid():
            with refusals_on(form, "name"):
                seats.edit_seat(gm, action_key(request), seat=subject, **form.changes())
                return redirect("people", campaign)
    return render_at(request, gm, "campaigns/seat.html", {"subject": subject, "form": form})


@require_POST
def seat_link(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    gm = gm_seat_at(request, campaign)
    subject = _seat(gm, key)
    url = shareable(request, seats.issue_link(gm, seat=subject))
    return render_at(request, gm, "campaigns/seat_link.html", {"subject": subject, "url": url})


@require_POST
def remove_seat(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    gm = gm_seat_at(request, campaign)
    subject = get_object_or_404(gm.campaign.seats, key=key)
    once, renews = action_key(request), "renew" in request.POST
    with editing(request, gm):
        if renews:
            services.renew_invite(gm, once and f"{once}-invite")
        seats.remove_seat(gm, once, seat=subject)
    if subject == gm:
        return redirect("home")
    messages.success(
        request,
        _("The seat is removed, and the invite is new.") if renews else _("The seat is removed."),
    )
    return redirect("people", campaign)


def own_seat(request: HttpRequest, campaign: str) -> HttpResponse:
    """For a player who has joined under a wrong name, or is done with this table."""
    seat = seat_at(request, campaign)
    if seat.is_gm:
        return redirect("edit_seat", campaign, seat.key)
    form = JoinForm(posted(request), initial={"name": seat.name})
    if form.is_valid():
        with refusals_on(form, "name"):
            seats.edit_seat(seat, action_key(request), seat=seat, name=form.cleaned_data["name"])
            return redirect(seat.campaign)
    context = {
        "form": form,
        "players": seat.campaign.seats.filter(is_active=True, is_gm=False).exclude(pk=seat.pk),
        "claim": seats.open_claims(seat.campaign).filter(user=seat.user_id).first(),
    }
    return render_at(request, seat, "campaigns/own_seat.html", context)


@require_POST
def ask_for_seat(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    wanted = claimed_seat(request, seat.campaign)
    if seat.is_gm or wanted == seat or seat.user is None:
        raise Refusal("gm_keeps_seat" if seat.is_gm else "seat_gone")
    seats.claim_seat(wanted, seat.user)
    return redirect("own_seat", campaign)


@require_POST
def leave(request: HttpRequest, campaign: str) -> HttpResponse:
    seats.leave(seat_at(request, campaign), action_key(request))
    return redirect("home")


def claims(request: HttpRequest, campaign: str) -> HttpResponse:
    return render_at(request, gm_seat_at(request, campaign), "campaigns/base.html#claims")


@require_POST
def answer_claim(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    gm = gm_seat_at(request, campaign)
    approve = request.POST.get("answer") == "approve"
    seats.answer_claim(gm, action_key(request), claim_key=key, approve=approve)
    return done(request, gm.campaign)
