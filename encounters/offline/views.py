"""A seat's copy for the service worker and as a file, and the worker itself."""

import re
from collections.abc import Iterator

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.cache import get_conditional_response
from django.utils.http import http_date
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from dedrel_site import jobs
from dedrel_site.campaigns.access import seat_at
from dedrel_site.campaigns.models import Seat
from dedrel_site.notebook.models import PictureFile
from dedrel_site.web.downloads import download
from dedrel_site.web.keys import digest
from dedrel_site.web.tags import webp_uri
from encounters.offline import document

TEMPLATE = "encounters/offline/copy.html"
POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; base-uri 'none'"
PICTURE = re.compile(r'(?<=<img src=")[^"]*/(\w+)/(\w+)\.webp\?copy')
# The time is left out of a copy's tag, which says only whether anything that it shows has changed.
TIME = re.compile(r"<time .*?</time>")
TAG_SECONDS = 24 * 3600


def _html(request: HttpRequest, seat: Seat, **more: object) -> str:
    context = {
        "seat": seat,
        "campaign": seat.campaign,
        "copy": document.Copy(seat),
        "is_copy": True,
        "theme": request.COOKIES.get("shirma_theme", ""),
        "made_at": timezone.now(),
        "policy": POLICY,
        "most_pages": document.MOST_PAGES,
        "text_megabytes": document.TEXT_MEGABYTES,
        "picture_megabytes": document.PICTURE_MEGABYTES,
    }
    return render_to_string(TEMPLATE, context | more)


@jobs.in_background
@require_safe
def copy(request: HttpRequest, campaign: str) -> HttpResponseBase:
    """Its pictures are apart, so that a change of HP does not send them all again."""
    seat = seat_at(request, campaign)
    held = Seat.objects.filter(user=seat.user_id, is_active=True).exclude(pk=seat.pk)
    others = [*held.order_by("-pk").values_list("campaign__key", "campaign__name")]
    looks = get_language(), request.COOKIES.get("shirma_theme")
    # With the campaign as it was at the last asking, the tag is known without making the copy.
    state, kept_as = (seat.campaign.revision, others, looks), f"copy-{campaign}-{seat.pk}"
    known_state, tag = cache.get(kept_as, (None, ""))
    if known_state == state and (unchanged := get_conditional_response(request, etag=tag)):
        return unchanged
    html = _html(request, seat, others=others)
    tag = f'"{digest(TIME.sub("", html))}"'
    cache.set(kept_as, (state, tag), TAG_SECONDS)
    headers = {
        "ETag": tag,
        "Last-Modified": http_date(),
        "Cache-Control": "no-store",
        "Content-Security-Policy": POLICY,
    }
    return get_conditional_response(request, etag=tag) or HttpResponse(html, headers=headers)


@jobs.heavy()
@require_safe
def export_copy(request: HttpRequest, campaign: str) -> HttpResponseBase:
    seat = seat_at(request, campaign)
    name = f"{seat.campaign.name} — {seat.name} {timezone.localdate()}"
    return download(name, "html", _with_pictures(seat, _html(request, seat, is_file=True)))


def _with_pictures(seat: Seat, html: str) -> Iterator[str]:
    files, at = PictureFile.objects.filter(picture__campaign=seat.campaign), 0
    found = [*PICTURE.finditer(html)]
    for match in jobs.counted(found, len(found)):
        file = files.filter(picture__key=match[1], size=match[2]).first()
        yield html[at : match.start()]
        yield webp_uri(bytes(file.data) if file else b"")
        at = match.end()
    yield html[at:]


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A worker serves only addresses under its own, so it cannot be among the static files."""
    source = settings.ASSETS_DIR / "static" / "js" / "worker.js"
    return HttpResponse(source.read_bytes(), "text/javascript; charset=utf-8")
