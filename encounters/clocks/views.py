from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django.views.decorators.http import require_POST

from dedrel_site.campaigns.access import action_key, editing, gm_seat_at, render_at
from dedrel_site.web.changes import ChangesForm
from dedrel_site.web.forms import LineField, NumberField
from dedrel_site.web.http import done, posted, refusals_on
from encounters.clocks import services
from encounters.models import SEGMENTS


class ClockForm(ChangesForm):
    name = LineField(
        label=pgettext_lazy("of a thing", "Name"),
        max_length=60,
        widget=forms.TextInput({"autofocus": True}),
    )
    size = NumberField(*SEGMENTS, label=_("Segments"), initial=6)
    filled = NumberField(0, SEGMENTS[1], label=_("Filled"), empty=0, initial=0, required=False)
    is_secret = forms.BooleanField(label=_("Secret: only the GMs see it"), required=False)


def new(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    form = ClockForm(posted(request))
    del form.fields["filled"]
    if form.is_valid():
        with refusals_on(form):
            services.create_clock(seat, action_key(request), **form.cleaned_data)
            return done(request, seat.campaign)
    return render_at(request, seat, "encounters/clocks/clock.html", {"form": form})


def edit(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    with editing(request, seat):
        clock = get_object_or_404(seat.campaign.clocks, key=key)
        form = ClockForm(
            posted(request), initial={n: getattr(clock, n) for n in ClockForm.base_fields}
        )
        if form.is_valid():
            services.edit_clock(seat, action_key(request), key=key, **form.changes())
            return done(request, seat.campaign)
    return render_at(request, seat, "encounters/clocks/clock.html", {"form": form, "clock": clock})


@require_POST
def tick(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    services.tick(
        seat,
        action_key(request),
        key=key,
    )
    return done(request, seat.campaign)


@require_POST
def remove(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    services.remove_clock(seat, action_key(request), key=key)
    return done(request, seat.campaign)
