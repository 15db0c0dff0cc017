import logging

from django.contrib import messages
from django.db import DataError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import reswap, retarget

from dedrel_site.hosting import disk
from dedrel_site.http import is_htmx, redirect_back
from dedrel_site.refusals import TooOften, explain
from rules import Refusal


class PageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """A refusal that no form took is shown as a notice on the page that the user is on."""
        if isinstance(exception, DataError):
            # PostgreSQL cannot even look for a text with a NUL in it.
            logging.getLogger(__name__).warning("The database refused a value", exc_info=exception)
            # Without the request, since the NUL may be in its session's key.
            return HttpResponse(render_to_string("400.html"), status=400)
        if disk.explains(exception):
            refusal, status = Refusal("disk_full"), 507
        elif isinstance(exception, MemoryError):
            refusal, status = Refusal("out_of_memory"), 503
        elif isinstance(exception, Refusal):
            refusal, status = exception, 429 if isinstance(exception, TooOften) else 200
        else:
            return None
        if is_htmx(request):
            context = {"text": explain(refusal), "level": "error"}
            response = render(request, "components/notice.html", context, status=status)
            return reswap(retarget(response, "#notices"), "innerHTML")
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
