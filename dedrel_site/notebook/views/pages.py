"""Reading pages, and keeping them in order. With htmx each answers into the notebook's pane."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_POST

from dedrel_site.campaigns.access import action_key, editing, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.notebook import dice_tables, index, markup, pages, renaming
from dedrel_site.notebook.contents import GM_NOTES, Contents, names_of, page_at
from dedrel_site.notebook.forms import FolderForm, NewPageForm, PlaceForm, SharingForm
from dedrel_site.notebook.kinds import page_key
from dedrel_site.notebook.models import Page
from dedrel_site.notebook.rendering import PageRenderer
from dedrel_site.web.http import done, is_htmx, posted, refusals_on
from dedrel_site.web.paging import Listed, Search
from dedrel_site.web.text import fold
from rules.dice import RandomDice


def contents(request: HttpRequest, campaign: str) -> HttpResponse:
    template = "notebook/contents.html" if is_htmx(request) else "notebook/alone.html"
    return render_at(request, seat_at(request, campaign), template)


def reading(seat: Seat, page: Page) -> dict[str, Any]:
    names = [] if page.is_handout else names_of(fold(page.path))
    linking = index.linking_to(seat, names, is_players=page.owner is not None)
    front_matter = seat.is_gm and markup.FRONT_MATTER.match(page.text)
    seats = seat.campaign.active_seats().values()
    return {
        "page": page,
        "text": PageRenderer(seat, page),
        "is_kept": page.is_kept_by(seat),
        "readers": [each.name for each in seats if not each.is_gm and page.audience.includes(each)],
        "properties": front_matter and front_matter["yaml"],
        "backlinks": [h for h in linking if h.pk != page.pk and not h.is_handout][
            : index.MOST_BACKLINKS
        ],
    }


def page(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    return render_at(request, seat, "notebook/page.html", reading(seat, page_at(seat, key)))


def gm_notes(request: HttpRequest, campaign: str) -> HttpResponse:
    gm_seat_at(request, campaign)
    return page(request, campaign, GM_NOTES)


def shelf(request: HttpRequest, campaign: str, name: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    headings = Contents(seat).handouts if name == "handouts" else Contents(seat).deleted
    listed = Search.of(request).page(Listed(each.key, each.title) for each in headings)
    shelved = seat.campaign.pages.filter(key__in=[each.key for each in listed.items])
    context = {"name": name, "listed": listed, "abouts": index.openings(seat, shelved)}
    return render_at(request, seat, "notebook/shelf.html", context)


def open_page(request: HttpRequest, url: str) -> HttpResponse:
    """Answer an action, and have the notebook go to that address."""
    return done(request, url, notebook=url)


def _kept(seat: Seat, key: str) -> Page:
    found = page_at(seat, key)
    if not found.is_kept_by(seat):
        raise PermissionDenied
    return found


def new(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    folder, _slash, title = request.GET.get("path", "").rpartition("/")
    form = NewPageForm(posted(request), initial={"title": title, "folder": folder})
    if form.is_valid():
        with refusals_on(form):
            entry = pages.create_page(seat, action_key(request), **form.cleaned_data)
            return open_page(request, reverse("edit_page", args=[campaign, page_key(entry)]))
    context = {"form": form, "folders": Contents(seat).folders}
    return render_at(request, seat, "notebook/place.html", context)


def rename(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    with editing(request, seat):
        found = _kept(seat, key)
        form = PlaceForm(posted(request), initial={"title": found.title, "folder": found.folder})
        if form.is_valid():
            with refusals_on(form):
                renaming.rename_page(seat, action_key(request), key=key, **form.changes())
                return done(request, found)
    context = {"form": form, "page": found, "folders": Contents(seat).folders}
    return render_at(request, seat, "notebook/place.html", context)


def rename_folder(request: HttpRequest, campaign: str) -> HttpResponse:
    seat, old = seat_at(request, campaign), request.GET.get("path", "")
    form = FolderForm(posted(request), initial={"folder": old})
    if form.is_valid():
        with refusals_on(form):
            new = form.cleaned_data["folder"]
            renaming.rename_folder(seat, action_key(request), old=old, new=new)
            return done(request, reverse("notebook", args=[campaign]))
    context = {"form": form, "is_folder": True, "folders": Contents(seat).folders}
    return render_at(request, seat, "notebook/place.html", context)


def share(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    with editing(request, seat):
        found = _kept(seat, key)
        form = SharingForm(posted(request), seat, found)
        if form.is_valid():
            with refusals_on(form):
                pages.share_page(seat, action_key(request), key=key, **form.sharing())
                return done(request, found)
    return render_at(request, seat, "notebook/share.html", {"form": form, "page": found})


@require_POST
def set_standing(request: HttpRequest, campaign: str, key: str, standing: str) -> HttpResponse:
    seat, once = seat_at(request, campaign), action_key(request)
    url = _kept(seat, key).get_absolute_url()
    if standing == "erased":
        pages.erase_page(seat, once, key=key)
        return open_page(request, reverse("deleted_pages", args=[campaign]))
    pages.set_deleted(seat, once, key=key, is_deleted=standing == "deleted")
    return done(request, url)


@require_POST
def toggle(request: HttpRequest, campaign: str, key: str, spot: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    url = page_at(seat, key).get_absolute_url()
    pages.toggle(seat, action_key(request), key=key, spot=spot)
    return done(request, url)


@require_POST
def roll_table(request: HttpRequest, campaign: str, key: str, spot: str) -> HttpResponse:
    seat = seat_at(request, campaign)
    page_at(seat, key)
    dice_tables.roll_table(seat, action_key(request), key=key, spot=spot, dice=RandomDice())
    return done(request, seat.campaign)


@require_POST
def show_result(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    dice_tables.show_result(seat, action_key(request), key=key)
    return done(request, seat.campaign)
