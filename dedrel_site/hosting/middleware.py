"""Turns away requests that are not for this server, or whose bodies it could not take."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.utils import translation
from django_htmx.http import reswap, retarget

from dedrel_site.hosting.addresses import public_address
from dedrel_site.hosting.bridge import REFUSED
from dedrel_site.refusals import explain
from rules import Refusal

GetResponse = Callable[[HttpRequest], HttpResponseBase]
STATUSES = {"upload_stalled": 408, "request_too_large": 413, "disk_full": 507}


def front_door(get_response: GetResponse) -> GetResponse:
    def admit(request: HttpRequest) -> HttpResponseBase:
        if not _is_for_us(request):
            context = {"host": request.META.get("HTTP_HOST", ""), "is_fixed": settings.PUBLIC_URL}
            return _page(request, 400, lambda: render_to_string("wrong_host.html", context))
        if code := request.META.get(REFUSED):
            return _refused(request, code)
        response = get_response(request)
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return admit


def _is_for_us(request: HttpRequest) -> bool:
    """A request to the public address is made to say so, whatever a proxy did to its headers."""
    host, origin = request.META.get("HTTP_HOST", "localhost"), request.META.get("HTTP_ORIGIN")
    name = split_domain_port(host)[0]
    is_local = name in settings.LOCAL_HOSTS
    if is_local and origin in (None, f"http://{host}"):
        return True
    address = public_address()
    public = urlsplit(address)
    if address and (
        name == split_domain_port(public.netloc)[0] or (is_local and origin == address)
    ):
        request.META |= {"HTTP_HOST": public.netloc, settings.SCHEME_KEY: public.scheme}
        return True
    return is_local


def _refused(request: HttpRequest, code: str) -> HttpResponse:
    is_htmx = "HX-Request" in request.headers
    template = "components/notice.html" if is_htmx else "refused.html"
    page = _page(
        request,
        STATUSES[code],
        lambda: render_to_string(template, {"text": explain(Refusal(code)), "level": "error"}),
    )
    return reswap(retarget(page, "#notices"), "innerHTML") if is_htmx else page


def _page(request: HttpRequest, status: int, render: Callable[[], str]) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        return HttpResponse(render(), status=status)
