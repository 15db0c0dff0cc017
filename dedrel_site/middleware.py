from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils.cache import patch_cache_control, patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import reswap, retarget

from dedrel_site.http import is_htmx, redirect_back
from dedrel_site.refusals import explain
from dedrel_site.throttles import TooOften
from rules import Refusal


class PageMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        """A refusal that no form took is shown as a notice on the page that the user is on."""
        if not isinstance(exception, Refusal):
            return None
        if is_htmx(request):
            context = {"text": explain(exception), "level": "error"}
            status = 429 if isinstance(exception, TooOften) else 200
            response = render(request, "components/notice.html", context, status=status)
            return reswap(retarget(response, "#notices"), "innerHTML")
        if isinstance(exception, TooOften):
            return render(request, "refused.html", {"text": explain(exception)}, status=429)
        messages.error(request, explain(exception))
        return redirect_back(request)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        """Every page is one seat's own, and one address serves both page and fragment."""
        patch_vary_headers(response, ["HX-Request"])
        if not response.has_header("Cache-Control"):
            patch_cache_control(response, private=True, no_cache=True)
        return response
