"""Writing a page, and going back to an earlier version of it."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from dedrel_site.campaigns.access import action_key, editing, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.notebook import pages, pictures
from dedrel_site.notebook.contents import GM_NOTES, Contents, page_at
from dedrel_site.notebook.forms import TextForm
from dedrel_site.notebook.models import Page
from dedrel_site.notebook.rendering import PageRenderer
from dedrel_site.notebook.views.pages import open_page
from dedrel_site.web.http import posted, refusals_on
from dedrel_site.web.text import fold


def _edited(seat: Seat, key: str) -> Page:
    page = page_at(seat, key)
    if not page.is_edited_by(seat):
        raise PermissionDenied
    return page


def _form(seat: Seat, page: Page, request: HttpRequest | None = None) -> TextForm:
    return TextForm(request and posted(request), initial={"text": pages.text_for(seat, page.text)})


def edit(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    """An autosave is answered with the text as it now stands, with others' changes in it."""
    seat = seat_at(request, campaign)
    with editing(request, seat):
        page = _edited(seat, key)
        form = _form(seat, page, request)
        if changes := form.changes():
            with refusals_on(form, "text"):
                pages.write_page(seat, action_key(request), key=key, **changes)
                page = page_at(seat, key)
    if "autosave" not in request.GET:
        if form.is_valid():
            return open_page(request, page.get_absolute_url())
        return render_at(request, seat, "notebook/editor.html", {"form": form, "page": page})
    context = {"form": form if form.errors else _form(seat, page), "page": page}
    preview = "preview" in request.GET and PageRenderer(seat, page, is_copy=True)
    return render_at(request, seat, "notebook/editor.html#saved", context | {"preview": preview})


def edit_gm_notes(request: HttpRequest, campaign: str) -> HttpResponse:
    gm_seat_at(request, campaign)
    return edit(request, campaign, GM_NOTES)


def completions(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    typed = fold(request.GET.get("typed", ""))
    is_for_picture = "picture" in request.GET
    found = (
        pictures.completions(seat, typed) if is_for_picture else Contents(seat).completions(typed)
    )
    return render_at(request, seat, "notebook/editor.html#completions", {"found": found})


def versions(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    page = _edited(seat, key)
    context = {"page": page, "versions": pages.versions_for(seat, page).defer("text")}
    return render_at(request, seat, "notebook/versions.html", context)


def version(request: HttpRequest, campaign: str, key: str, version: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    page = _edited(seat, key)
    found = get_object_or_404(pages.versions_for(seat, page), key=version)
    if request.method == "POST":
        pages.restore_version(seat, action_key(request), key=key, version=version)
        return open_page(request, page.get_absolute_url())
    page.text = found.text
    context = {"page": page, "version": found, "text": PageRenderer(seat, page, is_copy=True)}
    return render_at(request, seat, "notebook/versions.html", context)
