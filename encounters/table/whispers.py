"""The views of talk: whom to whisper to and speak as, unread whispers, and a speaker's face."""

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _

from characters.sheets.roster import Roster
from dedrel_site.campaigns import log
from dedrel_site.campaigns.access import action_key, render_at, seat_at
from dedrel_site.notebook.forms import players_field
from dedrel_site.web.forms import TickChips
from dedrel_site.web.http import done
from dedrel_site.web.paging import Listed, PickField
from encounters.table import talk


def options(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    form = forms.Form(auto_id="talk-%s")
    if seat.is_gm:
        form.fields["to"] = players_field(seat, _("Whisper to"))
        speakers = [Listed("", _("Myself")), *Roster(seat).listed("npcs")]
        form.fields["speaker"] = PickField(speakers, label=_("Speak as"), required=False)
    else:
        form.fields["to"] = forms.MultipleChoiceField(
            label=_("Whisper to"),
            choices=[(talk.GM, _("The GM"))],
            widget=TickChips,
            required=False,
        )
    return render_at(request, seat, "encounters/table/command.html#options", {"form": form})


def unread(request: HttpRequest, campaign: str) -> HttpResponse:
    """They count as read when the dialog's button is pressed."""
    seat = seat_at(request, campaign)
    if request.method == "POST":
        talk.mark_read(seat, action_key(request), keys=request.POST.getlist("entry"))
        return done(request, seat.campaign)
    entries = seat.campaign.entries.filter(pk__in=seat.unread.values("entry"))
    cards = log.page(seat, entries, after=0).cards
    return render_at(request, seat, "encounters/table/unread.html", {"cards": cards})


def speaker(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    """Whoever heard an NPC speak has seen its face, though it may be hidden."""
    seat = seat_at(request, campaign)
    entry = get_object_or_404(seat.campaign.entries.filter(log.known_to(seat)), key=key)
    portrait = log.card(entry, seat).facts.get("speaker", {}).get("portrait", "")
    faces = seat.campaign.characters.filter(portrait__key=portrait)
    image = faces.values_list("portrait__image", flat=True).first()
    if image is None:
        raise Http404
    response = HttpResponse(bytes(image), "image/webp")
    patch_cache_control(response, private=True, immutable=True, max_age=365 * 24 * 3600)
    return response
