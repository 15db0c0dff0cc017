"""What every request passes: the check that it is for this server, and the showing of refusals."""

import logging
from collections.abc import Callable
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.db import DataError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.http.request import split_domain_port
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import reswap, retarget

from dedrel_site.accounts.addresses import public_address
from dedrel_site.host import storage
from dedrel_site.server import probe
from dedrel_site.server.bridge import REFUSED
from dedrel_site.web.http import TooOften, explain, is_htmx, redirect_back
from rules import Refusal

GetResponse = Callable[[HttpRequest], HttpResponseBase]
STATUSES = {"upload_stalled": 408, "request_too_large": 413, "disk_full": 507}
# By this header the service worker tells Shirma's own errors from those of a tunnel in front of it.
OWN_ANSWER = "X-Shirma"


def front_door(get_response: GetResponse) -> GetResponse:
    def admit(request: HttpRequest) -> HttpResponseBase:
        if request.path == probe.PATH:
            return probe.reply(request)
        if not _is_for_us(request):
            context = {"host": request.META.get("HTTP_HOST", ""), "is_fixed": settings.PUBLIC_URL}
            with translation.override(translation.get_language_from_request(request)):
                return HttpResponse(render_to_string("wrong_host.html", context), status=400)
        if code := request.META.get(REFUSED):
            return _refused(request, code)
        response = get_response(request)
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    def answer(request: HttpRequest) -> HttpResponseBase:
        response = admit(request)
        response[OWN_ANSWER] = "1"
        return response

    return answer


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
    with translation.override(translation.get_language_from_request(request)):
        text, status = explain(Refusal(code)), STATUSES[code]
        if "HX-Request" in request.headers:
            return _notice(text, status)
        return HttpResponse(render_to_string("refused.html", {"text": text}), status=status)


def _notice(text: str, status: int) -> HttpResponse:
    html = render_to_string("components/notice.html", {"text": text, "level": "error"})
    return reswap(retarget(HttpResponse(html, status=status), "#notices"), "innerHTML")


class PageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """A refusal that no form took is shown as a notice on the page that the user is on."""
        if isinstance(exception, DataError):
            # PostgreSQL cannot even look for a text with a NUL in it.
            logging.getLogger(__name__).warning("The database refused a value", exc_info=exception)
            # Without the request, since the NUL may be in its session's key.
            return HttpResponse(render_to_string("400.html"), status=400)
        if storage.explains(exception):
            refusal, status = Refusal("disk_full"), 507
        elif isinstance(exception, MemoryError):
            refusal, status = Refusal("out_of_memory"), 503
        elif isinstance(exception, Refusal):
            refusal, status = exception, 429 if isinstance(exception, TooOften) else 200
        else:
            return None
        if is_htmx(request):
            return _notice(explain(refusal), status)
        if status != 200:
            return render(request, "refused.html", {"text": explain(refusal)}, status=status)
        messages.error(request, explain(refusal))
        return redirect_back(request)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        """Every page is one seat's own, and one address serves both page and fragment."""
        patch_vary_headers(response, ["HX-Request"])
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, private=True, no_cache=True)
        return response
