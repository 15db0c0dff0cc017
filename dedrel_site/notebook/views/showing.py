"""Showing a picture, a page or a passage, and setting the scene and the look."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.http import require_POST

from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.facts import EVERYONE, GMS, gms_and
from dedrel_site.campaigns.forms import mood_of
from dedrel_site.campaigns.models import Seat
from dedrel_site.jobs import heavy
from dedrel_site.notebook import markup, pages, pictures, showing
from dedrel_site.notebook.contents import page_at
from dedrel_site.notebook.forms import LookForm, SceneForm, ShowForm
from dedrel_site.notebook.markup import Link
from dedrel_site.notebook.models import TITLE_LENGTH, Page
from dedrel_site.notebook.pictures import display_of
from dedrel_site.notebook.rendering import PageRenderer
from dedrel_site.web.http import done, posted, refusals_on


def show_page(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    """With `spot`s, only the lines from the first of them to the last."""
    seat = gm_seat_at(request, campaign)
    page = page_at(seat, key)
    spans = [pages.lines_at(seat, page, spot)[1] for spot in request.GET.getlist("spot")[:2]]
    if not spans:
        return _show(request, seat, page.title, markup.readable(page.text).strip("\n"))
    # The page's title may be a secret of its own.
    passage = markup.passage(page.text, range(spans[0].start, spans[-1].stop))
    return _show(request, seat, *markup.titled(passage, TITLE_LENGTH))


def show_picture(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    picture = get_object_or_404(seat.campaign.pictures, key=key)
    return _show(request, seat, "", str(Link(picture.name, is_embed=True)), picture=key)


def _show(
    request: HttpRequest, seat: Seat, title: str, text: str, picture: str = ""
) -> HttpResponse:
    form = ShowForm(posted(request), seat, title)
    if form.is_valid():
        once, title, to = action_key(request), form.cleaned_data["title"], form.cleaned_data["to"]
        with refusals_on(form):
            if to == "scene":
                showing.set_scene(seat, once, title=title, picture=picture)
            elif to == "cover":
                showing.set_look(seat, once, cover=picture)
            else:
                chosen = gms_and(*form.cleaned_data["players"])
                audience = {"all": EVERYONE, "screen": GMS, "chosen": chosen}[to]
                showing.show(
                    seat, once, title=title, text=text, to=audience, on_screen=to != "chosen"
                )
            return done(request, seat.campaign)
    preview = PageRenderer(Seat.onlooker(seat.campaign), Page(campaign=seat.campaign, text=text))
    context = {"form": form, "preview": preview, "picture": picture}
    return render_at(request, seat, "notebook/show.html", context)


def handout(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    """As it opens over a player's page."""
    seat = seat_at(request, campaign)
    page = page_at(seat, key)
    context = {"page": page, "text": PageRenderer(seat, page, is_copy=True)}
    return render_at(request, seat, "notebook/viewer.html#handout", context)


@require_POST
def take_back(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    showing.take_back(seat, action_key(request), key=key)
    return done(request, reverse("handouts", args=[campaign]))


@require_POST
def clear_screen(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    showing.clear_screen(seat, action_key(request))
    return done(request, seat.campaign)


def scene(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    display = display_of(seat.campaign)
    form = SceneForm(posted(request), initial={"title": display.title})
    if form.is_valid():
        title, picture = form.cleaned_data["title"], display.picture
        if "end" in request.POST:
            title = picture = ""
        showing.set_scene(seat, action_key(request), title=title, picture=picture)
        return done(request, seat.campaign)
    return render_at(request, seat, "notebook/scene.html", {"form": form, "display": display})


@heavy(when=lambda request: request.FILES, takes_memory=True)
def look(request: HttpRequest, campaign: str) -> HttpResponse:
    seat, once = gm_seat_at(request, campaign), action_key(request)
    display = display_of(seat.campaign)
    form = LookForm(posted(request), mood_of(seat.campaign), has_cover=bool(display.cover))
    if form.is_valid():
        with refusals_on(form, "cover"):
            cover = "" if form.cleaned_data.get("no_cover") else None
            if file := request.FILES.get("cover"):
                cover = pictures.add_upload(seat, once and f"{once}-cover", file).key
            showing.set_look(seat, once, mood=form.cleaned_data["mood"] or None, cover=cover)
            return done(request, seat.campaign)
    return render_at(request, seat, "notebook/look.html", {"form": form, "display": display})
