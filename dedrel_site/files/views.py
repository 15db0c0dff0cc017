"""Whole campaigns as files."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from dedrel_site.accounts.access import host_of
from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.files import transcript
from dedrel_site.files.archives.reading import MAX_MEGABYTES, import_campaign
from dedrel_site.files.archives.writing import archive_of
from dedrel_site.jobs import heavy
from dedrel_site.web.downloads import as_csv, download
from dedrel_site.web.forms import Upload
from dedrel_site.web.http import posted, posted_to, refusals_on


class ArchiveForm(forms.Form):
    archive = forms.FileField(label=_("Archive"), widget=Upload(MAX_MEGABYTES, ".zip"))


def files(request: HttpRequest, campaign: str) -> HttpResponse:
    return render_at(request, seat_at(request, campaign), "files/files.html")


@heavy()
def export(request: HttpRequest, campaign: str) -> HttpResponseBase:
    found = gm_seat_at(request, campaign).campaign
    return download(f"{found.name} {timezone.localdate()}", "zip", archive_of(found))


@login_required
@heavy(when=posted_to)
def import_(request: HttpRequest) -> HttpResponse:
    user = host_of(request)
    form = ArchiveForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form, "archive"):
            seat = import_campaign(user, action_key(request), file=form.cleaned_data["archive"])
            news = _("The campaign is here. Players open the invite and pick their own names.")
            messages.success(request, news)
            return redirect("people", seat.campaign.key)
    return render(request, "files/import.html", {"form": form})


@heavy()
def export_log(request: HttpRequest, campaign: str, form: str) -> HttpResponseBase:
    seat = seat_at(request, campaign)
    if "public" in request.GET:
        seat = Seat.onlooker(seat.campaign)
    parts = as_csv(transcript.as_rows(seat)) if form == "csv" else transcript.as_markdown(seat)
    return download(f"{seat.campaign.name} — {_('Log')}", form, parts)
