"""The notebook from Markdown files, and into them."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.translation import gettext_lazy as _

from dedrel_site.campaigns.access import gm_seat_at, render_at, seat_at
from dedrel_site.files.archives.reading import MAX_MEGABYTES
from dedrel_site.jobs import heavy
from dedrel_site.notebook.vaults import importing
from dedrel_site.notebook.vaults.members import members_of
from dedrel_site.notebook.vaults.reading import Vault
from dedrel_site.notebook.vaults.writing import vault_of
from dedrel_site.web.downloads import download
from dedrel_site.web.forms import Upload
from dedrel_site.web.http import go_to, page_or_part, posted, posted_to, refusals_on


class VaultForm(forms.Form):
    notes = forms.Field(
        label=_("Files"),
        help_text=_("A zipped Obsidian vault, or Markdown files with their pictures."),
        widget=Upload(MAX_MEGABYTES, ".zip,.md,.markdown,.txt,image/*", multiple=True),
    )


@heavy(when=posted_to, takes_memory=True)
def import_(request: HttpRequest, campaign: str) -> HttpResponse:
    """The page keeps the files and sends them again to confirm, so the server keeps nothing."""
    seat, plan = gm_seat_at(request, campaign), None
    form = VaultForm(posted(request), request.FILES or None)
    if form.is_valid():
        with refusals_on(form, "notes"):
            vault = Vault(members_of((file.name, file) for file in form.cleaned_data["notes"]))
            plan = importing.Plan(seat, vault)
            if "confirmed" in request.POST:
                plan.carry_out()
                messages.success(
                    request, _("Pages imported: %(count)s.") % {"count": len(vault.notes)}
                )
                for warning in plan.late_warnings:
                    messages.error(request, warning.text)
                return go_to(request, f"{seat.campaign.get_absolute_url()}?notebook")
    template = page_or_part(request, "notebook/import.html", "preview")
    return render_at(request, seat, template, {"form": form, "plan": plan})


@heavy()
def export(request: HttpRequest, campaign: str) -> HttpResponseBase:
    seat = seat_at(request, campaign)
    return download(f"{seat.campaign.name} — {_('Notebook')}", "zip", vault_of(seat))
