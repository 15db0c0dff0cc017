"""Uploading pictures, serving them, and the GM's gallery."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.cache import get_conditional_response
from django.views.decorators.http import require_POST, require_safe

from dedrel_site.campaigns.access import action_key, gm_seat_at, render_at, seat_at
from dedrel_site.campaigns.models import Campaign, Seat
from dedrel_site.jobs import heavy
from dedrel_site.notebook import markup, pictures, showing
from dedrel_site.notebook.markup import Link
from dedrel_site.notebook.models import Picture
from dedrel_site.web.http import done
from dedrel_site.web.paging import Listed, Search
from rules import Refusal


@heavy(takes_memory=True)
@require_POST
def upload(request: HttpRequest, campaign: str) -> HttpResponse:
    """One picture. The page is told what to type to embed it."""
    seat, file = seat_at(request, campaign), request.FILES.get("picture")
    if file is None:
        raise Refusal("not_an_image")
    embed = Link(pictures.add_upload(seat, action_key(request), file).name, is_embed=True)
    return done(
        request,
        reverse("pictures" if seat.is_gm else "notebook", args=[campaign]),
        embed=str(embed),
    )


def _served(request: HttpRequest, picture: Picture, size: str) -> HttpResponseBase:
    """A browser asks each time, so that a picture that is taken back is gone."""
    tag = f'"{picture.key}-{size}"'
    if unchanged := get_conditional_response(request, etag=tag):
        return unchanged
    data = bytes(get_object_or_404(picture.files, size=size).data)
    return HttpResponse(data, "image/webp", headers={"ETag": tag})


@require_safe
def picture(request: HttpRequest, campaign: str, key: str, size: str) -> HttpResponseBase:
    seat = seat_at(request, campaign)
    found = get_object_or_404(seat.campaign.pictures, key=key)
    if not pictures.may_see(seat, found):
        raise Http404
    return _served(request, found, size)


@require_safe
def on_screen(request: HttpRequest, token: str, key: str, size: str) -> HttpResponseBase:
    """The screen's link opens only what is on the screen now."""
    campaign = get_object_or_404(Campaign, screen=token)
    found = get_object_or_404(campaign.pictures, key=key)
    handout = showing.on_screen(Seat.onlooker(campaign))
    is_shown = handout and found.folded in markup.pictures_in(markup.readable(handout.text))
    if not (is_shown or pictures.display_of(campaign).backdrop == key):
        raise Http404
    return _served(request, found, size)


@require_safe
def invite_cover(request: HttpRequest, invite: str) -> HttpResponseBase:
    campaign = get_object_or_404(Campaign, invite=invite)
    cover = get_object_or_404(campaign.pictures, key=pictures.display_of(campaign).cover)
    return _served(request, cover, "medium")


def gallery(request: HttpRequest, campaign: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    names = seat.campaign.pictures.order_by("-pk").values_list("key", "name")
    listed = Search.of(request).page(Listed(*each) for each in names)
    return render_at(request, seat, "notebook/gallery.html", {"listed": listed})


@require_POST
def delete(request: HttpRequest, campaign: str, key: str) -> HttpResponse:
    seat = gm_seat_at(request, campaign)
    get_object_or_404(seat.campaign.pictures, key=key)
    pictures.delete_picture(seat, action_key(request), key=key)
    return done(request, reverse("pictures", args=[campaign]))
